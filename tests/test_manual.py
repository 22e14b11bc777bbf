"""The manual's links lead somewhere, and so does every mention of one of its pages."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
SOURCES = "accounts benchmarks games locale scripts static templates tests wordcode_site"


def prose(doc):
    return re.sub(r"(?ms)^```.*?^```", "", doc.read_text("utf-8"))


def anchors(doc):
    headings = re.findall(r"(?m)^#+ (.*)", prose(doc))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, doc):
    name, _, anchor = link.partition("#")
    target = doc.parent / name if name else doc
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_every_link_and_anchor_resolves(doc):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(doc))
    assert [link for link in links if not resolves(link, doc)] == []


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
