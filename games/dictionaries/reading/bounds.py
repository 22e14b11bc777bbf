"""Keeping a file's reading short: blank cells are passed over, and the rest are counted."""

import re
from collections.abc import Iterator
from itertools import islice

from games.dictionaries.reading.cells import BLANKS, Row, Rows
from games.dictionaries.reading.headers import Placement
from games.dictionaries.reading.results import Reading, WordFileError

MOST_WORDS = 1_200_000
"""In a file, and in a dictionary. A real language has tens of thousands at most."""
MOST_ENTRIES = 10_000_000
"""Lines, or cells that are read for a word. Debian's list of Polish has under half of this."""
MOST_UNTIDY = 2_000_000
"""Of those, the ones that hold more than letters, which take several times as long."""

_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_WORDLESS_LINE = re.compile(r"\n(?=#|//|(?:[^\w\n]|[\d_])*+\n)")
_CENSUS_AFTER = 50_000


def check_lines(text: str) -> None:
    lines = sum(text.count(end) for end in _LINE_ENDS if end in text)
    if lines > MOST_ENTRIES:
        raise _too_many_entries()
    if lines > MOST_UNTIDY and next(islice(_WORDLESS_LINE.finditer(text), MOST_UNTIDY, None), None):
        raise _too_untidy()


def without_blank_rows(rows: Rows) -> Rows:
    return lambda: (row for row in rows() if not _is_blank(row[1]))


def _is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip(BLANKS)


def bounded(rows: Rows, placement: Placement, reading: Reading) -> Rows:
    """The rows for `reading`, which raise WordFileError at a limit.

    A plain list needs no counting. Any other is counted in a quick pass, once it proves to be long.
    """
    is_counted = False

    def checked() -> Iterator[Row]:
        nonlocal is_counted
        unusual = 0
        for number, row in enumerate(rows()):
            cells = row[1]
            if len(cells) == 1 and cells[0].isalpha():
                yield row
                if not number % 1000:
                    check_words(reading)
            elif not _is_blank(cells):
                unusual += len(cells) + len(cells[0]) // 10
                if unusual > _CENSUS_AFTER and not is_counted:
                    _census(without_blank_rows(rows), placement)
                    is_counted = True
                yield row[0], _needed(cells, placement)
                check_words(reading)

    return checked


def check_words(reading: Reading) -> None:
    if len(reading.entries) > MOST_WORDS:
        raise WordFileError(
            "too-many-words",
            "The file has more than the limit of {limit:,} five-letter words, which is far more "
            "than any language has. Check that it is a list of real words.",
            limit=MOST_WORDS,
        )


def _needed(cells: list[str], placement: Placement) -> list[str]:
    """Without the empty cells whose places mean nothing."""
    if placement.word is None:
        return [*filter(None, cells)]
    width = 1 + max(placement.word, placement.role or 0, placement.spelling or 0)
    return cells if len(cells) <= width else [*cells[:width], *filter(None, cells[width:])]


def _census(rows: Rows, placement: Placement) -> None:
    entries = untidy = 0
    word = placement.word
    for _, cells in rows():
        if word is None or not (word < len(cells) and cells[word].isalpha()):
            read = [*filter(None, cells if word is None else cells[word : word + 1])]
            # A cell may itself be a list, and is then split.
            inner = sum(map("".join(read).count, ",;\t\n"))
            entries += len(read)
            untidy += max(len(read), 1) - sum(map(str.isalpha, read)) + inner
        if entries > MOST_ENTRIES:
            raise _too_many_entries()
        if untidy > MOST_UNTIDY:
            raise _too_untidy()


def _too_untidy() -> WordFileError:
    return WordFileError(
        "too-untidy",
        "The file has more than the limit of {limit:,} lines or entries that are not plain words. "
        "Put one word on each line, with nothing else.",
        limit=MOST_UNTIDY,
    )


def _too_many_entries() -> WordFileError:
    return WordFileError(
        "too-many-entries",
        "The file has more than the limit of {limit:,} lines or entries. Remove the empty ones "
        "and the words that are not five letters long.",
        limit=MOST_ENTRIES,
    )
