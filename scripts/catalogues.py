"""Extracts the strings that players see into each language's .po file, and compiles it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib  # type: ignore[import-untyped]

from scripts import colour_names

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("accounts", "games", "templates", "wordcode_site")
NEEDS_GETTEXT = "GNU gettext is missing. Install it: apt install gettext, or brew install gettext."


def has_gettext() -> bool:
    return all(map(shutil.which, ("xgettext", "msgmerge", "msgfmt")))


def paths() -> dict[str, Path]:
    return {path.parts[-3]: path for path in sorted(ROOT.glob("locale/*/LC_MESSAGES/django.po"))}


def extract(scratch: Path) -> Path:
    """Works on a copy, because makemessages writes a file beside each template as it goes."""
    for name in SOURCES:
        shutil.copytree(ROOT / name, scratch / name, ignore=shutil.ignore_patterns("__pycache__"))
    (scratch / "locale").mkdir()
    options = ["--locale=en", "--keep-pot", "--add-location=file", "--verbosity=0"]
    # With settings, the result would go to their LOCALE_PATHS.
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", *options]
    subprocess.run(command, cwd=scratch, env=env, check=True)
    return scratch / "locale" / "django.pot"


def update(path: Path, template: Path) -> polib.POFile:
    command = ["msgmerge", "--quiet", "--previous", str(path), str(template)]
    merged = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    catalogue = polib.pofile(merged.stdout, wrapwidth=0)
    catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
    catalogue.metadata.pop("POT-Creation-Date", None)
    catalogue.save(str(path))
    return catalogue


def compile_to_mo(path: Path) -> bool:
    command = ["msgfmt", "--check-format", "--output-file", str(path.with_suffix(".mo")), str(path)]
    return subprocess.run(command, check=False).returncode == 0


def main() -> int:
    if not has_gettext():
        sys.exit(NEEDS_GETTEXT)
    with tempfile.TemporaryDirectory() as scratch:
        template = extract(Path(scratch))
        complete = colour_names.compile_to_mo("en", colour_names.in_english(template))
        for language, path in paths().items():
            catalogue = update(path, template)
            missing = [entry for entry in catalogue if not entry.translated()]
            print(f"{language}: {len(catalogue) - len(missing)} of {len(catalogue)} translated")
            for entry in missing:
                print(f"  {'fuzzy' if entry.fuzzy else 'new'}: {entry.msgid}")
            complete &= compile_to_mo(path) and not missing
            complete &= colour_names.compile_to_mo(language, catalogue)
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
