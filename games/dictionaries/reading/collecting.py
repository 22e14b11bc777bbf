"""Rows to entries: each word is folded and checked, then kept or skipped with a reason."""

import re
import unicodedata
from collections.abc import Iterable

from games.dictionaries.reading import names
from games.dictionaries.reading.cells import Row, Rows, cell_at, filled, tidy, without_comment
from games.dictionaries.reading.headers import Layout
from games.dictionaries.reading.results import MAX_SHOWN, Reading, Reason
from games.engine.folding import fold
from games.engine.rules import WORD_LENGTH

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
        self._totals_line: int | None = None

    def collect(self, rows: Rows, layout: Layout) -> None:
        body = (row for row in rows() if row[0] >= layout.first_line)
        if layout.word is None:
            self._every_cell(body)
            return
        for line, cells in body:
            text = cell_at(cells, layout.word)
            if not text.isalpha():
                text = tidy(without_comment(text))
            if not text:
                if any(map(tidy, cells)):
                    self._skip(line, ", ".join(filled(cells)), Reason.NO_WORD)
            elif self._is_totals(text, line, rows, layout):
                self._skip(line, ", ".join(filled(cells)), Reason.TOTALS)
            elif word := self._fold(line, text):
                self._described(line, word, text, cells, layout)

    def _every_cell(self, rows: Iterable[Row]) -> None:
        for line, cells in rows:
            for cell in cells:
                for text in (cell,) if cell.isalpha() else _words_in(cell):
                    if word := self._fold(line, text):
                        self._add(line, text, word, _plain_spelling(text), None)

    def _fold(self, line: int, text: str) -> str | None:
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
            self._add(line, text, word, unicodedata.normalize("NFC", spelling), role)
        else:
            self._add(line, text, word, _plain_spelling(text), role)

    def _add(self, line: int, text: str, word: str, spelling: str, role: str | None) -> None:
        if word not in self._seen:
            self._seen[word] = role
            self._keep(word, spelling, role, line)
        elif role in (None, self._seen[word]):
            self._skip(line, text, Reason.DUPLICATE)
        else:
            self._skip(line, f"{text}, {role}", Reason.CONFLICTING_ROLE)

    def _is_totals(self, text: str, line: int, rows: Rows, layout: Layout) -> bool:
        """TOTAL is a word, unless it ends the table beside the sum of a column."""
        if len(text) != WORD_LENGTH or text.lower() != "total" or layout.role is not None:
            return False
        if self._totals_line is None:
            self._totals_line = _totals_line(rows, layout)
        return line == self._totals_line


def _totals_line(rows: Rows, layout: Layout) -> int:
    last: Row = (0, [])
    for row in rows():
        if cell_at(row[1], layout.word).strip():
            last = row
    if tidy(cell_at(last[1], layout.word)).lower() != "total":
        return 0
    totals = {at: total for at, cell in enumerate(last[1][:20]) if (total := _amount(cell))}
    for column, total in totals.items():
        above = (cells for line, cells in rows() if layout.first_line <= line < last[0])
        amounts = [_amount(cell_at(cells, column)) for cells in above]
        if len(amounts) > 1 and abs(sum(amounts) - total) < 0.01:
            return last[0]
    return 0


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
    parts = filled([tidy(part) for part in _SEPARATOR.split(cell)])
    # A sentence is not a list: a word between two of its commas is no entry.
    return [cell] if len(parts) > 1 and any(" " in part for part in parts) else parts
