"""Rows of cells, which every format is turned into, and the tidying of one cell."""

import re
import unicodedata
from collections.abc import Callable, Iterator

Row = tuple[int, list[str]]
"""A line number and that line's cells."""
Rows = Callable[[], Iterator[Row]]
"""Starts again from the top at each call, so that no file is held as a list of rows."""


class TruthValue(str):
    """A workbook's TRUE or FALSE, which does not say in which language it was typed."""


_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_DOUBLE_QUOTES = '"“”„«»'
_SINGLE_QUOTES = "'‘’‚‹›`"
BLANKS = (
    f" \t\n\xa0\u3000\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff{_DOUBLE_QUOTES}"
    + "".join(map(chr, [*range(0x2000, 0x200B), *range(0x202A, 0x2030)]))
)
"""A cell of nothing but these is empty once it is tidied."""
_BULLET = re.compile(r"(?:[-*–]\s|•|\d{1,7}[.)])\s*(?=[^\W\d])")
_NUMBER = re.compile(r"[-+−(<$€£]*\s?[.,]?\d[\d\s.,'’:/-]*(?:[eE][-+]?\d+)?\s?[%)$€£]?")
# Not every # begins a comment: "#" heads a column of ranks, and #3 and #N/A are cells.
COMMENT_MARK = r"""#(?!"?[,;|\t]|\d+(?:[,;|\t]|$)|N/A|[A-Z/0]{3,6}[!?])"""
_COMMENT = re.compile(rf"(?:^|\s|(?<=[^\W\d]{{2}})){COMMENT_MARK}|(?:^|\s)//")


def tidy(cell: str) -> str:
    """The cell without the spaces, quotes, bullet and invisible characters around its text."""
    if cell.isalpha():
        return cell
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = cell.strip().strip(_DOUBLE_QUOTES).strip()
    if cell.isalpha():
        return cell
    # A lone apostrophe belongs to the word: GIRLS' and 'TWERE are not five letters.
    if len(cell) > 1 and cell[0] in _SINGLE_QUOTES and cell[-1] in _SINGLE_QUOTES:
        return cell[1:-1].strip()
    bullet = _BULLET.match(cell)
    return cell[bullet.end() :] if bullet else cell


def without_comment(text: str) -> str:
    found = _COMMENT.search(text) if "#" in text or "//" in text else None
    return text[: found.start()] if found else text


def is_comment(cell: str) -> bool:
    return cell[:1] == "#" and len(cell) > 1 and _COMMENT.match(cell) is not None


def is_number(cell: str) -> bool:
    return len(cell) < 40 and _NUMBER.fullmatch(cell) is not None


def cell_at(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]
