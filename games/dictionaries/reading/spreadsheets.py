"""Undoing what a spreadsheet does to the words of a file that it opens and saves."""

import contextlib
from collections.abc import Iterable

from games.dictionaries.reading.cells import TruthValue

# A spreadsheet takes the word for "false" in its own language for a truth value. In these
# languages that word has five letters, and the word for "true" has not.
_FALSE = {
    "en": "false",
    **dict.fromkeys(("es", "it", "pt"), "falso"),
    **dict.fromkeys(("nb", "nn", "no"), "usann"),
    "da": "falsk",
    "hu": "hamis",
    "pl": "fałsz",
}
# How it writes that value in a text file.
FALSE_AS_TEXT = frozenset(word.upper() for word in _FALSE.values())


def is_false(word_cell: str, spelling_cell: str = "") -> bool:
    """In text, only capitals in the spelling column tell the truth value from the word."""
    if isinstance(word_cell, TruthValue):
        return word_cell == "false"
    return word_cell in FALSE_AS_TEXT and word_cell == spelling_cell


def words_for_false(language: str) -> list[str]:
    """The language's own word first. Any list may be edited in an English spreadsheet."""
    return list(dict.fromkeys([_FALSE.get(language.partition("-")[0], "false"), "false"]))


def meaning_of_false(cell: str, cells: Iterable[tuple[str, str]], language: str) -> str | None:
    """The word that became this truth value, or None if that cannot be told.

    `cells` are the file's words, each with its spelling. Spanish has both FALSE and FALSO.
    """
    words = words_for_false(language)
    alike, as_text = 0, set()
    for word, spelling in cells:
        if word == cell and is_false(word, spelling):
            alike += 1
        elif word.casefold() in words:
            as_text.add(word.casefold())
    # A word that the file still has as text is not the one that this spreadsheet converts.
    left = [word for word in words if word not in as_text] or words[:1]
    if alike > 1 and len(left) > 1:
        return None
    return left[0] if isinstance(cell, TruthValue) else cell.casefold()


def with_true_accents(cell: str) -> str:
    """Excel opens UTF-8 without a byte-order mark as Windows-1252, so Käse becomes KÃ¤se."""
    if not cell.isascii():
        with contextlib.suppress(UnicodeError):
            return cell.encode("cp1252").decode()
    return cell
