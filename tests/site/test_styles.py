"""The styles keep to what iOS 17.0 can read."""

import re
from pathlib import Path

import pytest

SHEETS = sorted((Path(__file__).parents[2] / "static/css").glob("*.css"))


@pytest.fixture(params=SHEETS, ids=lambda path: path.name)
def css(request):
    return re.sub(r"(?s)/\*.*?\*/", "", request.param.read_text())


def test_a_themed_colour_is_a_whole_pair_of_fallbacks(css):
    assert "light-dark(" not in css, "Write var(--if-light, A) var(--if-dark, B) instead."
    assert "var(--if-" not in re.sub(r"var\(--if-light, [^;]+?\) var\(--if-dark, ", "", css)


def test_what_safari_knows_only_by_its_prefix_has_it(css):
    for name in ("text-size-adjust", "user-select"):
        assert css.count(f" {name}:") == css.count(f" -webkit-{name}:"), name
