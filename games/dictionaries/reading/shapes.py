"""The shapes that a host's list can have, and cutting its lines into rows in each."""

import csv
import re
from collections.abc import Iterable
from enum import StrEnum

from games.dictionaries.reading import cells, names
from games.dictionaries.reading.cells import OUTSIDE_BRACKETS, filled, share
from games.dictionaries.reading.lines import ListLine

MOST_COLUMNS = 12
# In order of trust: a dash with no space beside it may be part of the word.
_DASHES = [
    re.compile(rf"(?:{marks}){OUTSIDE_BRACKETS}")
    for marks in (r"[:=→⇒]+>?|->|\s[-–—/]+(?:\s|$)|\.{4,}", r"\s[-–—]+|[-–—]\s", "[–—]")
]
BETWEEN = re.compile(rf"\t|(?:[,;|،、•·]|\s/\s){OUTSIDE_BRACKETS}")
# What a glossary puts beside a word: (noun), [qch], /kæt/, or a plural as in "Hund, -e".
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?<=\s)/[^/]+/|,\s*[-–¨\"]+\w{0,3}$|\s[a-z]{1,3}\.$")


class Shape(StrEnum):
    LINES = "lines"
    DASH = "dash"
    TABS = "tabs"
    SEMICOLONS = "semicolons"
    BARS = "bars"
    COMMAS = "commas"
    FIRST_WORD = "first-word"  # The rest of the line is its meaning.
    STACKED = "stacked"  # A cell on each line, as LibreOffice Writer copies a table.
    RUN = "run"  # No meanings: every cell is a word.
    SPACED_RUN = "spaced-run"


SEPARATORS = {Shape.TABS: "\t", Shape.SEMICOLONS: ";", Shape.BARS: "|", Shape.COMMAS: ","}


Rows = dict[int, list[list[str]]]
"""By the number of their line."""


def bare(cell: str) -> str:
    """A word without what people write around it."""
    word = " ".join(_ASIDE.sub(" ", cell[:300]).split())
    return cells.tidy(cells.tidy(word).strip("*_¿¡").rstrip(".,;:!?…*_ -–"))


def _style(text: str) -> tuple[bool, int]:
    """Its case and, roughly, its script. Two languages side by side often differ in one."""
    return text[:1].isupper(), max(ord(text[:1] or " ") >> 8, 1)


def differ(these: Iterable[str], those: Iterable[str]) -> bool:
    return {*map(_style, these)}.isdisjoint(map(_style, those))


def is_short(cell: str) -> bool:
    return len(bare(cell).split()) < 3


def tight_mark(texts: list[str]) -> str:
    """A bare hyphen or slash that parts every word from its meaning, as that of x-ray does not."""
    for mark in "-/" if texts[2:] else "":
        heads, _, tails = zip(*(text.partition(mark) for text in texts), strict=True)
        is_told = share(lambda tail: " " in tail, tails) > 0.5 or differ(heads, tails)
        if all(tails) and (is_told or mark == "/"):
            return mark
    return ""


def rows_of(body: list[ListLine], shape: Shape) -> Rows:
    if shape in SEPARATORS:
        return _table(body, SEPARATORS[shape])
    if shape == Shape.DASH:
        if len(body) == 1:  # It may be the whole list: "sun - a star; moon - a rock".
            for mark in ";,":
                each = [*map(described, filled(re.split(mark + OUTSIDE_BRACKETS, body[0].text)))]
                if each[1:] and all(row[1:] for row in each):
                    return {body[0].number: each}
        if any(described(line.text)[1:] for line in body):
            return {line.number: [described(line.text)] for line in body}
    if shape in (Shape.DASH, Shape.FIRST_WORD):
        tight = tight_mark([line.text for line in body]) or "-"
        at = tight if shape == Shape.DASH else None
        return {line.number: [line.text.split(at, 1)] for line in body}
    if shape == Shape.LINES:
        return {line.number: [[line.text]] for line in body}
    rows = {}
    for line in body:
        label, colon, rest = line.text.rpartition(": ")
        parts = BETWEEN.split(rest)
        if shape == Shape.SPACED_RUN:
            parts = [word for part in parts for word in part.split()]
        words = filled([label + colon.strip(), *map(str.strip, parts)])
        rows[line.number] = [[word] for word in words]
    return rows


def dashed(text: str) -> list[str]:
    found = next(filter(None, (dash.search(text, 1, 300) for dash in _DASHES)), None)
    return [text[: found.start()].strip(), text[found.end() :].strip()] if found else [text]


def described(text: str) -> list[str]:
    """Both parts of "cat - it purrs" or "cat (it purrs)", or else just the text."""
    if (parts := dashed(text))[1:]:
        return parts
    word, bracket, told = text.strip().removesuffix(".").partition(" (")
    is_told = bracket and told.endswith(")") and names.key(told.strip(".)")) not in names.LABEL
    return [word, told[:-1]] if is_told else [text]


def split(text: str, separator: str) -> list[str]:
    """Spaces stay, so that cells can be joined again."""
    if re.search(rf'(?:^|[{separator}] ?)"', text):
        try:
            return next(csv.reader([text], delimiter=separator, strict=True, skipinitialspace=True))
        except csv.Error:  # LibreOffice Calc copies a cell's own quotes as they are.
            pass
    return re.split(f"[{separator}]" + OUTSIDE_BRACKETS * (separator != "\t"), text)


def _table(body: list[ListLine], separator: str) -> Rows:
    rows = [split(line.text, separator) for line in body]
    if body[1:] and body[1].is_marked and not body[0].is_marked and len(rows[0]) > len(rows[1]):
        del rows[0][0]  # The heading of the numbers.
    width = MOST_COLUMNS
    if separator in ",;" and has_header(rows):
        width = len(rows[0])
    elif separator in ",;":  # In a typed list, later ones belong to the meaning.
        is_typed = all(cell.startswith(" ") for row in rows for cell in row[1:])
        width = 2 if is_typed else min((len(row) for row in rows if row[1:]), default=2)
    joined = ([*row[: width - 1], separator.join(row[width - 1 :])] for row in rows)
    return {
        line.number: [[cell.strip() for cell in row]]
        for line, row in zip(body, joined, strict=True)
    }


def stacked_rows(body: list[ListLine], width: int) -> Rows:
    """An empty line is an empty cell, unless one follows every line."""
    stack: list[ListLine | None] = []
    is_spaced = all(line.gap for line in body[:-1])
    for line in body:
        stack.append(line)
        if not is_spaced:
            stack += [None] * min(line.gap, -len(stack) % width)
    rows = (stack[at : at + width] for at in range(0, len(stack), width))
    return {row[0].number: [[c.text if c else "" for c in row]] for row in rows if row[0]}


def is_header(row: list[str]) -> bool:
    named = filled([cell.strip() for cell in row])
    known = share(names.is_column_name, named)
    is_sure = any(names.word_rank(cell) > 1 or names.key(cell) in names.LANGUAGE for cell in named)
    is_likely = any(names.word_rank(cell) or names.is_among(cell, names.MEANING) for cell in named)
    return (len(named) > 1 or is_sure) and (
        (known == 1 and is_likely) or (known >= 0.5 and is_sure)
    )


def has_header(rows: list[list[str]]) -> bool:
    """A list of languages has no header, though each of its rows could be one."""
    if len(rows) < 2:
        return any(is_header(row) and names.key(row[-1]) in names.MEANING for row in rows)
    top, below = (" ".join(filled(row)) for row in rows[:2])
    if names.key(top) in names.MEANING and (" " in below or (top.istitle() and below.islower())):
        return True
    return is_header(rows[0]) and not (rows[2:] and is_header(rows[1]))
