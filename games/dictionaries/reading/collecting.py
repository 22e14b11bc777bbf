"""Rows to entries: each word is folded and checked, then kept or skipped with a reason."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator

from games.dictionaries.reading import names, spreadsheets
from games.dictionaries.reading.cells import (
    Row,
    Rows,
    TruthValue,
    cell_at,
    filled,
    tidy,
    without_comment,
)
from games.dictionaries.reading.headers import Layout
from games.dictionaries.reading.results import MAX_SHOWN, MAX_SPELLING, ROLES, Reading, Reason
from games.engine.folding import fold
from games.engine.rules import WORD_LENGTH

_FOOTER_ROWS = 5
_SEPARATOR = re.compile(r"[,;\t\n]")
_REMARK = re.compile(r"\s\([^()]*\)$|\s[-–—]+\s.*")
# An encoding that lacks a letter writes a question mark for it.
_LETTERS = re.compile(r"(?:[^\W\d_]|\?)+")
_MOST_LOST_LETTERS = 2


class Collector:
    def __init__(
        self, reading: Reading, rows: Rows, layout: Layout, *, folding: str, language: str
    ) -> None:
        self._reading = reading
        self._rows = rows
        self._layout = layout
        self._folding = folding
        self._language = language
        self._keep = reading.entries.add
        self._skip = reading.skipped.add
        self._seen: dict[str, str | None] = {}
        self._meanings: dict[str, str | None] = {}

    def collect(self) -> None:
        if self._layout.word is None:
            self._every_cell()
            return
        # The last rows wait, because one of them may turn out to hold totals.
        last: deque[Row] = deque()
        for row in self._body():
            last.append(row)
            if len(last) > _FOOTER_ROWS:
                self._one_word(last.popleft())
        for row in last:
            if _is_totals(row, self._rows, self._layout):
                self._skip(row[0], ", ".join(filled(row[1])), Reason.TOTALS)
            else:
                self._one_word(row)

    def _body(self) -> Iterator[Row]:
        first_line = self._layout.first_line
        return (row for row in self._rows() if row[0] >= first_line)

    def _one_word(self, row: Row) -> None:
        line, cells = row
        text = cell_at(cells, self._layout.word)
        spelling = cell_at(cells, self._layout.spelling)
        if spreadsheets.is_false(text, spelling):
            if not (text := self._word_for_false(line, text)):
                return
        elif not text.isalpha():
            text = tidy(without_comment(text))
        if not text:
            if any(map(tidy, cells)):
                self._skip(line, ", ".join(filled(cells)), Reason.NO_WORD)
                self._note_skipped(spelling)
                self._note_skipped(" ".join(cells))
        elif word := self._fold(line, text):
            self._described(line, word, text, cells)
        elif spelling:
            self._note_skipped(spelling)

    def _every_cell(self) -> None:
        for line, cells in self._body():
            for cell in cells:
                if type(cell) is TruthValue and cell == "false":
                    cell = self._word_for_false(line, cell)
                letters = cell.isalpha()
                if letters and len(cell) == WORD_LENGTH and cell.isascii():  # the usual case, fast
                    plain = cell.lower()
                    self._add(line, cell, plain, plain, None)
                    continue
                for text in (cell,) if letters else _words_in(cell):
                    if word := self._fold(line, text):
                        self._add(line, text, word, _plain_spelling(text), None)

    def _word_for_false(self, line: int, cell: str) -> str:
        """Empty if the line is skipped."""
        words = spreadsheets.words_for_false(self._language)
        if cell not in self._meanings:
            meaning = spreadsheets.meaning_of_false(cell, self._words(), self._language)
            self._meanings[cell] = meaning
            if meaning and len(words) > 1 and isinstance(cell, TruthValue):
                self._reading.notice(
                    "truth-value",
                    "The truth value on line {line} was read as the word {word}.",
                    line=line,
                    word=meaning.upper(),
                )
        if word := self._meanings[cell]:
            return word
        self._skip(line, cell.upper(), Reason.TRUTH_VALUE)
        for word in words:
            self._reading.skipped_words.add(word)
        return ""

    def _words(self) -> Iterator[tuple[str, str]]:
        """Each cell that is read for a word, with its spelling."""
        word, spelling = self._layout.word, self._layout.spelling
        for _, cells in self._body():
            for cell in cells if word is None else [cell_at(cells, word)]:
                yield cell, cell_at(cells, spelling)

    def _note_skipped(self, text: str) -> None:
        """Remember the word that a spoilt cell is about: "table*", "sh?jo", "table;answer"."""
        if "'" in text[1:-1]:  # Another word, of which a full list has very many.
            return
        text = fold(spreadsheets.with_true_accents(text[:MAX_SHOWN]), self._folding)
        runs = _LETTERS.findall(text.replace("\ufffd", "?").replace("never-suggested", ""))
        others = {run for run in runs[1:] if run != runs[0] and run not in ROLES}
        for word in {runs[0], runs[0].strip("?")} if runs and not others else ():
            if len(word) == WORD_LENGTH and word.count("?") <= _MOST_LOST_LETTERS:
                self._reading.skipped_words.add(word)

    def _fold(self, line: int, text: str) -> str | None:
        if len(text) > WORD_LENGTH and text.isalpha():  # folding never shortens letters
            self._skip(line, text, Reason.WRONG_LENGTH)
            return None
        word = fold(text, self._folding) if len(text) <= MAX_SHOWN else text
        if not (word.isascii() and word.isalpha()):
            self._skip(line, text, Reason.NOT_LETTERS)
            self._note_skipped(text)
        elif len(word) != WORD_LENGTH:
            self._skip(line, text, Reason.WRONG_LENGTH)
        else:
            return word
        return None

    def _described(self, line: int, word: str, text: str, cells: list[str]) -> None:
        stated = tidy(cell_at(cells, self._layout.role))
        role = names.role(stated) if stated else None
        spelling = tidy(spreadsheets.with_true_accents(cell_at(cells, self._layout.spelling)))
        if isinstance(spelling, TruthValue) or spelling in spreadsheets.FALSE_AS_TEXT:
            spelling = ""
        if stated and not role:
            self._skip(line, f"{text}, {stated}", Reason.UNKNOWN_ROLE)
        elif spelling and (len(spelling) > MAX_SHOWN or fold(spelling, self._folding) != word):
            self._skip(line, f"{text}, {spelling}", Reason.SPELLING_MISMATCH)
        else:
            true = unicodedata.normalize("NFC", spelling) if spelling else _plain_spelling(text)
            self._add(line, text, word, true, role, stated=bool(spelling))
            return
        # Either of the two may be the one that is mistyped.
        self._note_skipped(word)
        self._note_skipped(spelling)

    def _add(
        self, line: int, text: str, word: str, spelling: str, role: str | None, stated: bool = False
    ) -> None:
        if len(spelling) > MAX_SPELLING:  # five letters under a pile of accents
            self._skip(line, text, Reason.NOT_LETTERS)
            self._note_skipped(word)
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
