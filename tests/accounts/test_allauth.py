"""How much of allauth the game leans on."""

import re
import tomllib
from importlib.metadata import version
from pathlib import Path

import allauth

ROOT = Path(__file__).parents[2]


def test_private_names_are_used_in_one_module():
    library = Path(allauth.__file__).parent
    parts = ("account", "core", "mfa", "socialaccount/internal")
    source = "".join(p.read_text("utf-8") for part in parts for p in (library / part).rglob("*.py"))
    private = set(re.findall(r"(?:def |self\.|request\.)(_[a-z]\w+)", source))
    using = {
        path.name
        for package in ("accounts", "games", "wordcode_site")
        for path in (ROOT / package).rglob("*.py")
        if "allauth" in (text := path.read_text("utf-8"))
        and (
            re.search(r"allauth[\w.]*(\.| import )(internal|_)", text)
            or private & set(re.findall(r"(?:    def |\.)(_\w+)", text))
        )
    }
    assert using == {"allauth_private.py"}


def test_only_the_tested_minor_version_may_be_installed():
    major, minor = map(int, version("django-allauth").split(".")[:2])
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    [allowed] = [need for need in needs if need.startswith("django-allauth")]
    assert re.search(rf">={major}\.{minor}(\.\d+)?,<{major}\.{minor + 1}$", allowed)
