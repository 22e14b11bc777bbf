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
from games.dictionaries.reading.frequencies import Tally
from games.dictionaries.reading.headers import Placement
from games.dictionaries.reading.results import MAX_SHOWN, MAX_SPELLING, ROLES, Reading, SkipReason
from games.engine.rules import WORD_LENGTH

_FOOTER_ROWS = 5
_SEPARATOR = re.compile(r"[,;\t\n]")
_REMARK = re.compile(r"\s\([^()]*\)$|\s[-–—]+\s.*")
# An encoding that lacks a letter writes a question mark for it.
_LETTERS = re.compile(r"(?:[^\W\d_]|\?)+")
_MOST_LOST_LETTERS = 2
_MOST_SPELLINGS = 10


class Collector:
    def __init__(
        self, reading: Reading, rows: Rows, placement: Placement, *, language: str
    ) -> None:
        self._reading = reading
        self._rows = rows
        self._placement = placement
        self._alphabet = reading.alphabet
        self._language = language
        self._keep = reading.entries.add
        self._skip = reading.skipped.add
        self._seen: dict[str, str | None] = {}
        self._spellings: dict[str, str] = {}  # Only those that differ from their words.
        self._meanings: dict[str, str | None] = {}
        self._tally = placement.measure and Tally(reading, placement.measure)
        self._measured = placement.measure.column if placement.measure else None

    def collect(self) -> None:
        if self._placement.word is None:
            self._every_cell()
        else:
            self._every_row()
        if self._tally:
            self._reading.ranking = self._tally.ranking()

    def _every_row(self) -> None:
        # The last few rows are held back until the end, to check them for a row of totals.
        last: deque[Row] = deque()
        for row in self._body():
            last.append(row)
            if len(last) > _FOOTER_ROWS:
                self._one_word(last.popleft())
        for row in last:
            if _is_totals(row, self._rows, self._placement):
                self._skip(row[0], ", ".join(filled(row[1])), SkipReason.TOTALS)
            else:
                self._one_word(row)

    def _body(self) -> Iterator[Row]:
        first_line = self._placement.first_line
        return (row for row in self._rows() if row[0] >= first_line)

    def _one_word(self, row: Row) -> None:
        line, cells = row
        text = cell_at(cells, self._placement.word)
        spelling = cell_at(cells, self._placement.spelling)
        if spreadsheets.is_false(text, spelling):
            if not (text := self._word_for_false(line, text)):
                return
        elif not text.isalpha():
            text = tidy(without_comment(text))
        if not text:
            if any(map(tidy, cells)):
                self._skip(line, ", ".join(filled(cells)), SkipReason.NO_WORD)
                self._note_skipped(spelling)
                self._note_skipped(" ".join(cells))
        elif word := self._fold(line, text):
            self._described(line, word, text, cells)
        elif spelling:
            self._note_skipped(spelling)

    def _every_cell(self) -> None:
        letters, lower = self._alphabet.letters, self._alphabet.lower
        for line, cells in self._body():
            for cell in cells:
                if type(cell) is TruthValue and cell == "false":
                    cell = self._word_for_false(line, cell)
                if len(cell) == WORD_LENGTH:  # The usual case, fast: at most its case is folded.
                    word = lower(cell) if cell.isupper() else cell
                    if not word.strip(letters):
                        self._add(line, cell, word, word, None)
                        continue
                for text in (cell,) if cell.isalpha() else _words_in(cell):
                    if folded := self._fold(line, text):
                        self._add(line, text, folded, self._plain_spelling(text), None)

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
                    word=self._alphabet.upper(meaning),
                )
        if word := self._meanings[cell]:
            return word
        self._skip(line, self._alphabet.upper(cell), SkipReason.TRUTH_VALUE)
        for word in words:
            self._reading.skipped_words.add(word)
        return ""

    def _words(self) -> Iterator[tuple[str, str]]:
        """Each cell that is read for a word, with its spelling."""
        word, spelling = self._placement.word, self._placement.spelling
        for _, cells in self._body():
            for cell in cells if word is None else [cell_at(cells, word)]:
                yield cell, cell_at(cells, spelling)

    def _note_skipped(self, text: str) -> None:
        """Remember the word that a spoilt cell is about: "table*", "sh?jo", "table;answer"."""
        if "'" in text[1:-1]:  # "can't" is a word of its own, and not a spoilt "cant".
            return
        text = self._alphabet.fold(spreadsheets.with_true_accents(text[:MAX_SHOWN]))
        runs = _LETTERS.findall(text.replace("\ufffd", "?").replace("never-suggested", ""))
        others = {run for run in runs[1:] if run != runs[0] and run not in ROLES}
        for word in {runs[0], runs[0].strip("?")} if runs and not others else ():
            if len(word) == WORD_LENGTH and word.count("?") <= _MOST_LOST_LETTERS:
                self._reading.skipped_words.add(word)

    def _fold(self, line: int, text: str) -> str | None:
        if len(text) > WORD_LENGTH and text.isalpha():  # folding never shortens letters
            self._skip(line, text, SkipReason.WRONG_LENGTH)
            return None
        word = self._alphabet.fold(text) if len(text) <= MAX_SHOWN else text
        if not self._alphabet.has(word):
            self._skip(line, text, SkipReason.NOT_LETTERS)
            if len(word) == WORD_LENGTH and word.isalpha():
                self._reading.foreign.append(text)
            self._note_skipped(text)
        elif len(word) != WORD_LENGTH:
            self._skip(line, text, SkipReason.WRONG_LENGTH)
        else:
            return word
        return None

    def _described(self, line: int, word: str, text: str, cells: list[str]) -> None:
        stated = tidy(cell_at(cells, self._placement.role))
        role = names.role(stated) if stated else None
        spelling = tidy(spreadsheets.with_true_accents(cell_at(cells, self._placement.spelling)))
        if isinstance(spelling, TruthValue) or spelling in spreadsheets.FALSE_AS_TEXT:
            spelling = ""
        marked = tidy(cell_at(cells, self._placement.mark))
        mark = names.mark(marked) if marked else None
        if stated and not role:
            self._skip(line, f"{text}, {stated}", SkipReason.UNKNOWN_ROLE)
        elif marked and not mark:
            self._skip(line, f"{text}, {marked}", SkipReason.UNKNOWN_MARK)
        elif spelling and (len(spelling) > MAX_SHOWN or self._alphabet.fold(spelling) != word):
            self._skip(line, f"{text}, {spelling}", SkipReason.SPELLING_MISMATCH)
        else:
            true = (
                unicodedata.normalize("NFC", spelling) if spelling else self._plain_spelling(text)
            )
            self._add(line, text, word, true, role, bool(spelling), cell_at(cells, self._measured))
            if mark:
                self._reading.marks.setdefault(word, mark)
            return
        # Either of the two may be the one that is mistyped.
        self._note_skipped(word)
        self._note_skipped(spelling)

    def _add(
        self,
        line: int,
        text: str,
        word: str,
        spelling: str,
        role: str | None,
        stated: bool = False,
        number: str = "",
    ) -> None:
        if len(spelling) > MAX_SPELLING:  # Five letters with a great many combining marks.
            self._skip(line, text, SkipReason.NOT_LETTERS)
            self._note_skipped(word)
            return
        if self._tally:
            self._tally.add(word, text, number)
        if word not in self._seen:
            self._seen[word] = role
            self._keep(word, spelling, role, line, stated)
            if spelling != word:
                self._spellings[word] = spelling
        else:
            self._note_merge(word, spelling)
            if role in (None, self._seen[word]):
                self._skip(line, text, SkipReason.DUPLICATE)
            else:
                self._skip(line, f"{text}, {role}", SkipReason.CONFLICTING_ROLE)

    def _note_merge(self, word: str, spelling: str) -> None:
        merges, lower = self._reading.merges, self._alphabet.lower
        earlier = merges.get(word) or [self._spellings.get(word, word)]
        if len(earlier) < _MOST_SPELLINGS and lower(spelling) not in map(lower, earlier):
            merges[word] = [*earlier, spelling]

    def _plain_spelling(self, text: str) -> str:
        # Composed first, or the dot of a decomposed İ would outlive its letter.
        return self._alphabet.lower(unicodedata.normalize("NFC", text))


def _is_totals(row: Row, rows: Rows, placement: Placement) -> bool:
    """TOTAL is a word, unless it stands beside the sum of a column."""
    end, cells = row
    if names.key(tidy(cell_at(cells, placement.word))) != "total":
        return False
    totals = {at: total for at, cell in enumerate(cells[:20]) if (total := _amount(cell))}
    sums = dict.fromkeys(totals, 0.0)
    count = 0
    for line, above in rows() if totals else ():
        if placement.first_line <= line < end:
            count += 1
            for at in sums:
                sums[at] += _amount(cell_at(above, at))
    # Three rows above are needed, because the ranks 1 and 2 add up to the rank 3.
    return count > 2 and any(abs(sums[at] - total) < 0.01 for at, total in totals.items())


def _amount(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return 0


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
