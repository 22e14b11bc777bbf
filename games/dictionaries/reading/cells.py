"""What one cell holds, and tidying it."""

import re
import unicodedata
from collections.abc import Callable, Iterable

LONGEST_DEFINITION = 200
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# An export puts an apostrophe before whatever a spreadsheet would run.
_FORMULA_GUARD = re.compile(r"""(^|;)'(?=[ "]{0,200}[-=+@])""")
_SINGLE_QUOTES = "'‘’‚‹›`"
BULLET = re.compile(
    r"\s*(?:[-*–—]+\s|[•·◦▪‣●☐➢\uf0b7]|[(#]?\d{1,7}(?:[.):]+|\s?[–-]\s)|\(?[a-zA-Z][.)]\s)"
    r" *(?=[\"“„«'‘]?[^\W\d])"
)
_NUMBER = re.compile(r"[-+−(<$€£#]*\s?[.,]?\d[\d\s.,'’:/-]*(?:[eE][-+]?\d+)?\s?[%)$€£]?")
_MARK = r"(?:\s*(?:[:=—–→]|->)+|\s+-+|-+\s)"
_DESCRIBED = re.compile(
    rf"([^\t;|,()]{{1,80}}?)(?:(?:\s*\([^()]{{1,20}}\))?{_MARK}\s*(\S.*)|\s*\((.*)\)\.?)"
)
# Not inside brackets. The repeat is bounded, or a long line of commas would take seconds.
OUTSIDE_BRACKETS = r"(?![^()]{0,200}+\))"
_BETWEEN = re.compile(rf"[,;|\t\n،、]{OUTSIDE_BRACKETS}")


def tidy(cell: str) -> str:
    """The cell without the spaces, quotes, bullet and invisible characters around its text."""
    if cell.isalnum():
        return cell
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    cell = without_bullet(cell).strip().strip('"“”„«»').strip()
    # A lone apostrophe belongs to the word: GIRLS' and 'TWERE are not five letters.
    if len(cell) > 1 and cell[0] in _SINGLE_QUOTES and cell[-1] in _SINGLE_QUOTES:
        return cell[1:-1].strip()
    return cell


def one_line(text: str) -> str:
    """A definition as it is stored. Joiners stay, because some scripts are spelt with them."""
    text = _UNPRINTABLE.sub(" ", _FORMULA_GUARD.sub(r"\1", text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


def with_meaning(text: str) -> list[str]:
    """Both parts of "cat - it purrs" or "cat (it purrs)", or else just the text."""
    found = _DESCRIBED.fullmatch(text.strip())
    return [found[1], found[2] or found[3] or ""] if found else [text]


def parts(cell: str) -> list[str]:
    """A cell may itself be a list, as where commas and semicolons are mixed."""
    return filled([part and tidy(part) for part in _BETWEEN.split(cell)])


def is_number(cell: str) -> bool:
    return len(cell) < 40 and _NUMBER.fullmatch(cell) is not None


def is_token(cell: str) -> bool:
    return cell.replace("'", "").replace("’", "").replace("-", "").isalpha()


def cell_at(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def filled(cells: list[str]) -> list[str]:
    return [*filter(None, cells)]


def share(test: Callable[[str], object], texts: Iterable[str]) -> float:
    results = [bool(test(text)) for text in texts]
    return sum(results) / (len(results) or 1)
