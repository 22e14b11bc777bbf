"""The manual's links lead somewhere, and so does every mention of one of its pages."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
SOURCES = "accounts benchmarks games locale scripts static templates tests wordcode_site"


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_the_code_names_only_pages_that_exist():
    files = [*ROOT.glob("*")]
    files += [file for name in SOURCES.split() for file in (ROOT / name).rglob("*")]
    mentions = {
        (str(file.relative_to(ROOT)), link)
        for file in files
        if file.suffix in {".py", ".html", ".js", ".css", ".po", ".toml", ".yaml"}
        for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", file.read_text("utf-8"))
    }
    assert mentions
    assert [each for each in mentions if not resolves(each[1], ROOT / "README.md")] == []
