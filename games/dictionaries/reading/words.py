"""A table's rows as a dictionary's words: each is folded, then kept or skipped with a reason."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from games.dictionaries.reading import frequencies, names, tables
from games.dictionaries.reading.cells import (
    LONGEST_DEFINITION,
    cell_at,
    filled,
    one_line,
    parts,
    tidy,
    with_meaning,
)
from games.dictionaries.reading.results import (
    MOST_SHOWN,
    ROLES,
    Reading,
    Row,
    SkipReason,
    WordFileError,
)
from games.engine.rules import WORD_LENGTH

MOST_WORDS = 1_200_000
"""In a file, and in a dictionary. A real language has tens of thousands at most."""
MOST_UNTIDY = 2_000_000
"""Entries that hold more than letters, which take several times as long."""
_LONGEST_SPELLING = 20
_LONGEST_LIST_IN_A_CELL = 200_000
# A letter that an encoding lacked, or that was misread as two characters.
_LOST_LETTER = re.compile("\ufffd|[Â-Å][^\0-\x7f\xc0-\xff]")


class Collector:
    """Fills in a reading that has its outline."""

    def __init__(self, reading: Reading, table: tables.Table, language: str) -> None:
        self._reading, self._table = reading, table
        self._alphabet, self._uses = reading.alphabet, reading.outline.uses
        self._skip = reading.skipped.add
        self._false = names.fact("false", language)
        self._truth_values = {"FALSE", self._false.upper()} if self._false else set()
        self._roles: dict[str, str | None] = {}
        self._spellings: dict[str, str] = {}  # Only those that differ from their words.
        self._ranked: list[tuple[str, bool, str]] | None = [] if reading.outline.first else None
        self._totals_tried = 0
        self._undefined: defaultdict[str, list[int]] = defaultdict(list)  # Lines, by the reason.

    def collect(self, *, is_order_chosen: bool) -> None:
        untidy, is_plain = 0, not self._uses and self._ranked is None
        for count, (line, text, row) in enumerate(self._entries(), 1):
            if text in self._truth_values and not (text := self._word_for_false(line, text, row)):
                continue
            if not text.isalpha() and (untidy := untidy + 1) > MOST_UNTIDY:
                raise _past_limit("too-untidy", MOST_UNTIDY, "entries that are not plain words")
            if len(text) > WORD_LENGTH and text.isalpha():  # Folding never shortens letters.
                self._skip(line, text, SkipReason.WRONG_LENGTH)
                self._spare(self._cell(row, "spelling"))
            elif is_plain and self._alphabet.is_word(text):  # The usual case, fast.
                self._add(line, text, text, text, None, False)
            else:
                self._take(line, text, row)
            if len(self._roles) > MOST_WORDS:
                raise _past_limit("too-many-words", MOST_WORDS, "five-letter words")
            if count > tables.MOST_ENTRIES:
                raise tables.too_many_entries()
        if self._ranked is not None:
            ranking = frequencies.ranking(self._reading, self._ranked, is_chosen=is_order_chosen)
            self._reading.ranking = ranking
        for reason, lines in self._undefined.items():
            self._reading.notice(
                "definition-left-out",
                "Definitions that {reason} were left out, and their words were still read: "
                "{count:,}, the first on line {line}.",
                reason=reason,
                count=len(lines),
                line=lines[0],
            )

    def _rows(self) -> Iterator[Row]:
        return islice(self._table.rows(), self._reading.outline.start, None)

    def _entries(self) -> Iterator[tuple[int, str, list[str]]]:
        """The line, text and row of whatever should be a word."""
        column = self._uses.get("word")
        for line, row in self._rows():
            if column is not None:
                if (text := tidy(cell_at(row, column))) or any(map(tidy, filter(None, row))):
                    yield line, text, row
                continue
            for cell in filter(None, row):
                if cell.isalpha():
                    yield line, cell, row
                elif not cell.isspace():
                    yield from ((line, text, row) for text in _words_in(cell))

    def _cell(self, row: list[str], use: str) -> str:
        return tidy(cell_at(row, self._uses[use])) if use in self._uses else ""

    def _take(self, line: int, text: str, row: list[str]) -> None:
        fold = self._alphabet.fold
        word = fold(text) if len(text) <= MOST_SHOWN else text
        stated, marked, spelling = (self._cell(row, use) for use in ("role", "mark", "spelling"))
        role, mark = stated and names.role(stated), marked and names.mark(marked)
        if spelling == "FALSE" or spelling in self._truth_values:
            spelling = ""
        elif spelling and _LOST_LETTER.search(raw := row[self._uses["spelling"]]):
            spelling = _LOST_LETTER.sub("?", raw)  # Or "voilÃ" would pass for a spelling of VOILA.
        if not text:
            shown, reason = ", ".join(filled(row)), SkipReason.NO_WORD
            self._spare(" ".join(filled(row)))
        elif not self._alphabet.has(word):
            shown, reason = text, SkipReason.NOT_LETTERS
            if len(word) == WORD_LENGTH and word.isalpha():
                self._reading.foreign.append(text)
        elif len(word) != WORD_LENGTH:
            shown, reason = text, SkipReason.WRONG_LENGTH
        elif max(len(text), len(spelling)) > _LONGEST_SPELLING:  # A great many combining marks.
            shown, reason = text, SkipReason.NOT_LETTERS
        elif stated and not role:
            shown, reason = f"{text}, {stated}", SkipReason.UNKNOWN_ROLE
        elif marked and not mark:
            shown, reason = f"{text}, {marked}", SkipReason.UNKNOWN_MARK
        elif spelling and fold(spelling) != word:
            shown, reason = f"{text}, {spelling}", SkipReason.SPELLING_MISMATCH
        elif word == "total" and self._is_totals(line, row):
            self._skip(line, ", ".join(filled(row)), SkipReason.TOTALS)
            return
        else:
            # Composed first, or the dot of a decomposed İ would outlive its letter.
            true = unicodedata.normalize("NFC", spelling or text)
            true = true if spelling else self._alphabet.lower(true)
            self._add(line, text, word, true, role or None, bool(spelling))
            if mark:
                self._reading.marks.setdefault(word, mark)
            if "definition" in self._uses:
                self._define(line, word, cell_at(row, self._uses["definition"]))
            if self._ranked is not None:
                number = self._cell(row, "frequency") or self._cell(row, "rank")
                self._ranked.append((word, text != text.lower(), number))
            return
        self._skip(line, shown, reason)
        self._spare(text)
        self._spare(spelling)

    def _define(self, line: int, word: str, cell: str) -> None:
        text = one_line(cell)
        if len(text) > LONGEST_DEFINITION:
            self._undefined[f"are longer than {LONGEST_DEFINITION} characters"].append(line)
        elif _is_garbled(cell):
            self._undefined["have garbled letters"].append(line)
        elif text:
            self._reading.definitions.setdefault(word, text)

    def _add(
        self, line: int, text: str, word: str, spelling: str, role: str | None, is_stated: bool
    ) -> None:
        if word not in self._roles:
            self._roles[word] = role
            self._reading.entries.add(word, spelling, role, line, is_stated)
            if spelling != word:
                self._spellings[word] = spelling
            return
        merges, lower = self._reading.merges, self._alphabet.lower
        earlier = merges.get(word) or [self._spellings.get(word, word)]
        if len(earlier) < 10 and lower(spelling) not in map(lower, earlier):
            merges[word] = [*earlier, spelling]
        if role in (None, self._roles[word]):
            self._skip(line, text, SkipReason.DUPLICATE)
        else:
            self._skip(line, f"{text}, {role}", SkipReason.CONFLICTING_ROLE)

    def _spare(self, text: str) -> None:
        """Remember the word that a spoilt cell is about: "table*", "sh?jo", "table;answer"."""
        if len(text) < WORD_LENGTH - 1 or "'" in text[1:-1]:  # "can't" is not a spoilt "cant".
            return
        text = self._alphabet.fold(_LOST_LETTER.sub("?", text[:MOST_SHOWN]))
        runs = re.findall(r"(?:[^\W\d_]|\?)+", text.replace("never-suggested", ""))
        if runs and {*runs} <= {runs[0], *ROLES}:
            for word in (runs[0], runs[0].strip("?")):
                if len(word) == WORD_LENGTH and word.count("?") <= 2:
                    self._reading.skipped_words.add(word)

    def _word_for_false(self, line: int, text: str, row: list[str]) -> str:
        """A spreadsheet makes one truth value of FALSE or of FALSO, and Spanish has both words.

        A replacing import spares both. The result is empty if the line is skipped.
        """
        both = (self._false, "false")
        for word in both:
            self._reading.skipped_words.add(word)
        others = {cell.lower() for cell in self._falses if cell != text}
        left = [word for word in both if word not in others] or [text.lower()]
        could_demote = text == "FALSE" and names.role(self._cell(row, "role")) not in (
            None,
            "answer",
        )
        if left[1:] and (self._falses[text] > 1 or could_demote):
            self._skip(line, text, SkipReason.TRUTH_VALUE)
            return ""
        if left[0] != text.lower() and left[0] not in self._roles:
            template = "The truth value on line {line} was read as the word {word}."
            self._reading.notice("truth-value", template, line=line, word=left[0].upper())
        return left[0]

    @cached_property
    def _falses(self) -> Counter[str]:
        return Counter(text for _, text, _ in self._entries() if text.upper() in self._truth_values)

    def _is_totals(self, end: int, row: list[str]) -> bool:
        """TOTAL is a word, unless it stands beside the sum of the column above it."""
        totals = {at: n for at, n in enumerate(map(_amount, row[:20])) if n}
        self._totals_tried += 1  # Each try reads the file again.
        if not totals or "word" not in self._uses or self._totals_tried > 2:
            return False
        sums, count = dict.fromkeys(totals, 0.0), 0
        for line, above in self._rows():
            if line < end and any(above):
                sums = {at: sums[at] + _amount(cell_at(above, at)) for at in sums}
                count += 1
        # Three rows above are needed, because the ranks 1 and 2 add up to the rank 3.
        return count > 2 and any(abs(sums[at] - totals[at]) < 0.01 for at in totals)


def _is_garbled(text: str) -> bool:
    """Whether it is UTF-8 that was read as Windows-1252. True prose never reads both ways."""
    try:
        return "\ufffd" in text or text.encode("cp1252").decode() != text
    except UnicodeError:
        return False


def _amount(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return 0


def _words_in(cell: str) -> list[str]:
    if " " in (cell := tidy(cell)):
        cell = tidy(with_meaning(cell)[0])
    words = parts(cell) if len(cell) < _LONGEST_LIST_IN_A_CELL else [cell]
    # A sentence is not a list: a word between two of its commas is no entry.
    return [cell] if any(" " in word for word in words) else words


def _past_limit(code: str, limit: int, what: str) -> WordFileError:
    template = "The file has more than the limit of {limit:,} {what}. Check that it is a word list."
    return WordFileError(code, template, limit=limit, what=what)
