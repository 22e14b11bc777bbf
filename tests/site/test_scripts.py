"""Rules that hold the scripts and the templates together."""

import re
from pathlib import Path

import pytest

from games.pages.web_app import service_worker

ROOT = Path(__file__).parents[2]
STATIC, TEMPLATES = ROOT / "static", ROOT / "templates"
NAMED = re.compile(r"(src|href|data-module)=\"{% static '(js/[^']+)' %}")


def imports_of(name):
    path = STATIC / name
    found = re.findall(r'(?m)^import [^"]*"(.+)";$', path.read_text())
    return {(path.parent / each).resolve().relative_to(STATIC).as_posix() for each in found}


def with_parents(template):
    """A template that extends its own name extends a library's."""
    if not (TEMPLATES / template).exists():
        return ""
    text = (TEMPLATES / template).read_text()
    parents = set(re.findall(r'{% extends "(.+?)" %}', text)) - {template}
    return text + "".join(map(with_parents, parents))


# A part of a page counts on what the page has loaded.
PAGE_OF = {
    "coach/hint_panel.html": "games/game.html",
    "games/board/notebook.html": "games/game.html",
    "games/board/report.html": "games/game.html",
    "games/board/shared.html": "games/game.html",
    "downloads.html": "frame.html",
    "groups/room/script.html": "frame.html",
    "puzzles/keeping.html": "frame.html",
    "puzzles/board.html": "puzzles/keeping.html",
}
WITH_SCRIPTS = sorted(
    path.relative_to(TEMPLATES).as_posix()
    for path in TEMPLATES.rglob("*.html")
    if NAMED.search(path.read_text())
)


@pytest.mark.parametrize("template", WITH_SCRIPTS)
def test_a_page_names_every_module_that_its_scripts_import(template):
    """One that it left out would cost a round trip, and would be missing with no connection."""
    text = (TEMPLATES / template).read_text()
    named = NAMED.findall(with_parents(template) + with_parents(PAGE_OF.get(template, template)))
    loaded = {name for attribute, name in named if attribute != "data-module"}
    imported = {each for _, name in NAMED.findall(text) for each in imports_of(name)}
    assert imported - loaded == set()


def test_the_service_worker_keeps_what_the_offline_page_preloads(rf):
    script = service_worker(rf.get("/")).text
    files = re.search(r"FILES=\[(.*?)\]", script)[1]
    for name in ("js/site.js", *imports_of("js/site.js"), *imports_of("js/offline/pages.js")):
        assert name in files


def test_only_the_request_helper_calls_fetch():
    scripts = (STATIC / "js").rglob("*.js")
    callers = [path.name for path in scripts if re.search(r"\bfetch\(", path.read_text())]
    assert callers == ["request.js"]
