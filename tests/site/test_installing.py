"""The wheel, installed by the same script and run with the same settings as in the image."""

import json
import os
import re
import shutil
import subprocess
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

from tests.server import EVERY_LANGUAGE
from tests.site.remote import Remote
from wordcode_site.serving.server import GRACE_SECONDS

ROOT = Path(__file__).resolve().parents[2]


def files(folder):
    """Python may cache its bytecode; nothing else may change."""
    kept = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in kept if path.is_file()}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Built from only the files that .dockerignore lets into the image."""
    source, prefix = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wordcode")
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (source / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    if (ROOT / ".tools").exists():
        (source / ".tools").symlink_to(ROOT / ".tools")
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    subprocess.run([source / "scripts" / "install", prefix], env=environment, check=True)
    shutil.rmtree(source)
    return prefix


@pytest.mark.full
def test_the_wheel_plays_a_game_and_writes_only_to_its_data_folder(install, prefix, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    before = files(prefix)
    server = install(
        command=[prefix / "bin" / "wordcode"],
        WORDCODE_STATIC_DIR=str(prefix / "static"),
        HOME=str(home),
        PATH=str(prefix / "bin"),  # No gettext, and no uv.
        **EVERY_LANGUAGE,
    ).start()
    player = Remote(server)
    player.session.headers["Accept-Language"] = "de"

    assert "Sprache" in player.get("/").text
    game = player.take_up("Käse")
    for url in re.findall(r'"(/static/[^"#]+)', player.get(game).text):
        assert "immutable" in player.get(url).headers["Cache-Control"]
    assert "KÄSE" in player.guess(game, 1, "käse").text
    assert player.get(game + "review/").ok
    assert player.get("/credits/").ok
    assert "It may offend" in Remote(server).post("/groups/words/", {"words": "bastard\ncat"}).text

    account = {"email": "ada@example.org", "password1": "correct horse battery"}
    assert player.post("/accounts/signup/", account).ok
    player.post("/puzzles/rated/")
    code = "User.objects.update(is_staff=True); assert Puzzle.objects.count() > 100"
    assert server.run("shell", "-c", code).returncode == 0  # The starter puzzles came too.
    assert player.get("/admin/").text.count("/css/admin.") == 1

    dockerfile = (ROOT / "Dockerfile").read_text()
    health_check = json.loads(re.search(r"HEALTHCHECK.*\n *CMD (.*)", dockerfile)[1])
    assert subprocess.run(health_check, env=server.environment).returncode == 0
    server.kill()
    assert subprocess.run(health_check, env=server.environment, capture_output=True).returncode
    assert files(prefix) == before
    assert list(home.iterdir()) == []


@pytest.mark.full
def test_the_wheel_declares_and_carries_the_licences_of_its_word_lists(prefix):
    [folder] = prefix.glob("lib/*/site-packages/wordcode-*.dist-info")
    declared = PathDistribution(folder).metadata["License-Expression"]
    words = ROOT / "fixtures" / "words"
    stated = [
        licence
        for about in words.glob("*/about.toml")
        for licence in re.findall(r"^licences = (.*)", about.read_text(), re.MULTILINE)
    ]
    named = set(re.findall(r"[A-Z][\w-]*(?: BY[\w-]* |-)\d[\d.]*\b", " ".join(stated)))
    assert {"GPL-3.0", "MPL-2.0", "CC BY-SA 4.0"} <= named
    assert [name for name in named if name.replace(" ", "-") not in declared] == []
    for text in (*words.glob("licences/*"), *words.glob("*/notice-*")):
        assert (folder / "licenses" / text.relative_to(ROOT)).exists()


def test_the_lock_has_a_cryptography_that_an_intel_mac_need_not_build():
    packages = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
    [ours] = [each for each in packages if each["name"] == "wordcode"]
    [version] = [
        each["version"]
        for each in ours["dependencies"]
        if each["name"] == "cryptography" and "platform_machine == 'x86_64'" in each["marker"]
    ]
    [locked] = [p for p in packages if (p["name"], p["version"]) == ("cryptography", version)]
    assert any(re.search("macosx.*(x86_64|universal2)", each["url"]) for each in locked["wheels"])


def test_docker_waits_longer_for_a_stop_than_the_server_takes():
    [allowed] = re.findall(r"stop_grace_period: (\d+)s", (ROOT / "compose.yaml").read_text())
    assert int(allowed) >= GRACE_SECONDS + 5
