"""Rows to entries: each word is folded and checked, then kept or skipped with a reason."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable

from games.dictionaries.reading import names
from games.dictionaries.reading.cells import Row, Rows, cell_at, filled, tidy, without_comment
from games.dictionaries.reading.headers import Layout
from games.dictionaries.reading.results import MAX_SHOWN, MAX_SPELLING, Reading, Reason
from games.engine.folding import fold
from games.engine.rules import WORD_LENGTH

_FOOTER_ROWS = 5
_SEPARATOR = re.compile(r"[,;\t\n]")
_REMARK = re.compile(r"\s\([^()]*\)$|\s[-–—]+\s.*")
# A spreadsheet takes these words for a truth value and writes them back in capitals.
_TRUTH_VALUES = ("FALSE", "FALSO")


class Collector:
    def __init__(self, reading: Reading, folding: str) -> None:
        self._keep = reading.entries.add
        self._skip = reading.skipped.add
        self._folding = folding
        self._seen: dict[str, str | None] = {}

    def collect(self, rows: Rows, layout: Layout) -> None:
        body = (row for row in rows() if row[0] >= layout.first_line)
        if layout.word is None:
            self._every_cell(body)
            return
        # The last rows wait, because one of them may turn out to hold totals.
        last: deque[Row] = deque()
        for row in body:
            last.append(row)
            if len(last) > _FOOTER_ROWS:
                self._one_word(last.popleft(), layout)
        for row in last:
            if _is_totals(row, rows, layout):
                self._skip(row[0], ", ".join(filled(row[1])), Reason.TOTALS)
            else:
                self._one_word(row, layout)

    def _one_word(self, row: Row, layout: Layout) -> None:
        line, cells = row
        text = cell_at(cells, layout.word)
        if not text.isalpha():
            text = tidy(without_comment(text))
        if not text:
            if any(map(tidy, cells)):
                self._skip(line, ", ".join(filled(cells)), Reason.NO_WORD)
        elif word := self._fold(line, text):
            self._described(line, word, text, cells, layout)

    def _every_cell(self, rows: Iterable[Row]) -> None:
        for line, cells in rows:
            for cell in cells:
                letters = cell.isalpha()
                if letters and len(cell) == WORD_LENGTH and cell.isascii():  # the usual case, fast
                    plain = cell.lower()
                    self._add(line, cell, plain, plain, None)
                    continue
                for text in (cell,) if letters else _words_in(cell):
                    if word := self._fold(line, text):
                        self._add(line, text, word, _plain_spelling(text), None)

    def _fold(self, line: int, text: str) -> str | None:
        if len(text) > WORD_LENGTH and text.isalpha():  # folding never shortens letters
            self._skip(line, text, Reason.WRONG_LENGTH)
            return None
        word = fold(text, self._folding) if len(text) <= MAX_SHOWN else text
        if not (word.isascii() and word.isalpha()):
            self._skip(line, text, Reason.NOT_LETTERS)
        elif len(word) != WORD_LENGTH:
            self._skip(line, text, Reason.WRONG_LENGTH)
        else:
            return word
        return None

    def _described(self, line: int, word: str, text: str, cells: list[str], layout: Layout) -> None:
        stated = tidy(cell_at(cells, layout.role))
        role = names.role(stated) if stated else None
        spelling = tidy(cell_at(cells, layout.spelling))
        if stated and not role:
            self._skip(line, f"{text}, {stated}", Reason.UNKNOWN_ROLE)
        elif spelling and (len(spelling) > MAX_SHOWN or fold(spelling, self._folding) != word):
            self._skip(line, f"{text}, {spelling}", Reason.SPELLING_MISMATCH)
        elif spelling and spelling not in _TRUTH_VALUES:
            self._add(line, text, word, unicodedata.normalize("NFC", spelling), role, stated=True)
        else:
            self._add(line, text, word, _plain_spelling(text), role)

    def _add(
        self, line: int, text: str, word: str, spelling: str, role: str | None, stated: bool = False
    ) -> None:
        if len(spelling) > MAX_SPELLING:  # five letters under a pile of accents
            self._skip(line, text, Reason.NOT_LETTERS)
        elif word not in self._seen:
            self._seen[word] = role
            self._keep(word, spelling, role, line, stated)
        elif role in (None, self._seen[word]):
            self._skip(line, text, Reason.DUPLICATE)
        else:
            self._skip(line, f"{text}, {role}", Reason.CONFLICTING_ROLE)


def _is_totals(row: Row, rows: Rows, layout: Layout) -> bool:
    """TOTAL is a word, unless it stands beside the sum of a column."""
    end, cells = row
    if tidy(cell_at(cells, layout.word)).lower() != "total":
        return False
    totals = {at: total for at, cell in enumerate(cells[:20]) if (total := _amount(cell))}
    sums = dict.fromkeys(totals, 0.0)
    count = 0
    for line, above in rows() if totals else ():
        if layout.first_line <= line < end:
            count += 1
            for at in sums:
                sums[at] += _amount(cell_at(above, at))
    # Two rows prove nothing: the ranks 1, 2, 3 add up too.
    return count > 2 and any(abs(sums[at] - total) < 0.01 for at, total in totals.items())


def _amount(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return 0


def _plain_spelling(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.lower())


def _words_in(cell: str) -> list[str]:
    """A cell may hold several words, as in a list that mixes commas and semicolons."""
    cell = tidy(without_comment(cell))
    if cell.isalpha():
        return [cell]
    if " " in cell and len(cell) < 1_000:
        cell = _REMARK.sub("", cell)
        label, colon, rest = cell.partition(": ")
        if colon and names.word_rank(label) == 3 and rest.strip().isalpha():
            return [rest.strip()]
    parts = filled([tidy(part) for part in _SEPARATOR.split(cell)])
    # A sentence is not a list: a word between two of its commas is no entry.
    return [cell] if len(parts) > 1 and any(" " in part for part in parts) else parts
