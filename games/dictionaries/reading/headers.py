"""Telling titles and a header from words, and settling where the words are."""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from games.dictionaries.reading import names
from games.dictionaries.reading.cells import Row, Rows, cell_at, filled, is_number, tidy
from games.dictionaries.reading.columns import Column, columns_of, is_token, orders, word_columns
from games.dictionaries.reading.frequencies import Measure
from games.dictionaries.reading.results import Heading, Reading, shorten
from games.engine.alphabets import Alphabet

_SAMPLE_ROWS = 300
_SAMPLE_CELLS = 200
_MAX_TITLES = 20
_RULE = re.compile(r"[-=_*~:+ ]{3,}")


@dataclass(frozen=True)
class Placement:
    """Where the words are. Without a `word` column, every cell is a word."""

    first_line: int = 0
    word: int | None = None
    role: int | None = None
    spelling: int | None = None
    rivals: tuple[int, ...] = ()  # Other columns that are as likely to hold the words.
    mark: int | None = None
    measure: Measure | None = None  # Set if only the commonest words are to be answers.


def sample_of(rows: Rows) -> list[Row]:
    """The first rows that are not blank, tidied."""
    tidied = ((line, [tidy(cell) for cell in cells[:_SAMPLE_CELLS]]) for line, cells in rows())
    return list(islice((row for row in tidied if any(row[1])), _SAMPLE_ROWS))


def find_placement(
    sample: list[Row],
    reading: Reading,
    alphabet: Alphabet,
    *,
    spaced: bool,
    sheet: bool,
    header: int | None,
) -> Placement:
    """Notes titles, header and doubts on `reading`. `sheet` says that a header is customary.

    `header` is the header's line where the editor has chosen it, and 0 for none.
    """
    survey = _Survey(sample, reading, alphabet, spaced, sheet)
    return survey.placement() if header is None else survey.placement_below(header)


def _heading(row: Row, joint: str = ", ") -> Heading:
    return Heading(row[0], shorten(joint.join(filled(row[1]))))


def _is_rule(row: Row) -> bool:
    return all(_RULE.fullmatch(cell) for cell in filled(row[1]))


def _case(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isupper()


@dataclass
class _Survey:
    rows: list[Row]
    reading: Reading
    alphabet: Alphabet
    spaced: bool
    sheet: bool

    def placement(self) -> Placement:
        top = list(enumerate(self.rows[:_MAX_TITLES]))
        # If some row is certainly the header, all the rows above it are titles.
        start = next((index for index, row in top if self._is_plain_header(row)), 0)
        for index, row in top[start:]:
            body = [each for each in self.rows[index + 1 :] if not _is_rule(each)]
            if self._is_header(row, body):
                self._take_titles(index)
                return self._headed(row, body)
            if self._is_data(row, body):
                break
        return self._headless()

    def placement_below(self, header: int) -> Placement:
        if not header:
            return self._by_contents()
        self._take_titles([line for line, _ in self.rows].index(header))
        if len(columns_of(self.rows, self.alphabet)) < 2:
            self.reading.header = _heading(self.rows[0])
            return Placement(header + 1)
        return self._headed(self.rows[0], [row for row in self.rows[1:] if not _is_rule(row)])

    def _is_usable(self, cell: str) -> bool:
        return self.alphabet.is_word(self.alphabet.fold(cell))

    def _is_in_order(self, cells: list[str]) -> bool:
        in_order = any(cells == sorted(cells, key=key) for key in orders(self.alphabet))
        return in_order and all(map(self.alphabet.is_word, cells))

    def _is_plain_header(self, row: Row) -> bool:
        cells = filled(row[1])
        named = any(names.word_rank(cell) == 3 and not self._is_usable(cell) for cell in cells)
        known = all(map(names.is_column_name, cells))
        return named and known and len(cells) > 1 and not self.spaced and row != self.rows[-1]

    def _take_titles(self, count: int) -> None:
        joint = " " if self.spaced else ", "
        self.reading.titles += [_heading(row, joint) for row in self.rows[:count]]
        self.rows = self.rows[count:]

    def _is_data(self, row: Row, body: list[Row]) -> bool:
        """A row of words, or one shaped like the next two, ends the search for a header."""
        shapes = [[(is_token(c), is_number(c)) for c in cells] for _, cells in [row, *body[:2]]]
        usable = [self._is_usable(cell) for cell in filled(row[1])]
        if len(usable) > 1 and all(usable) and not self.spaced:
            return True
        return any(usable) and all(shape == shapes[0] for shape in shapes)

    def _is_header(self, row: Row, body: list[Row]) -> bool:
        """For a header of several columns. `_is_lone_title` judges a one-column header."""
        cells = filled(row[1])
        if len(cells) < 2 or any(map(is_number, cells)):
            return False
        named = any(map(names.word_rank, cells))
        known = sum(map(names.is_column_name, cells))
        if not body:
            return named and known == len(cells)
        columns = columns_of(body, self.alphabet)
        widest = max(len(each) for _, each in body)
        if len(cells) > widest and (self.spaced or known < len(cells)):
            return False
        if any(self._fits(cell_at(row[1], column.index), column) for column in columns):
            return False
        if len(filled(body[0][1])) > 1 and all(map(names.is_column_name, filled(body[0][1]))):
            below = body[0][1]
            if any(names.word_rank(cell) == 3 and not self._is_usable(cell) for cell in below):
                return known == len(cells) and "role" in map(names.key, cells)
        if known == len(cells) and (named or not all(map(self._is_usable, cells))):
            return True
        if any(self._tops_numbers(cell_at(row[1], column.index), column) for column in columns):
            if not known and any(map(self._is_usable, cells)):
                # "plant,#DIV/0!" is a word whose number is spoiled.
                return all(map(is_token, cells)) and any(map(is_number, body[0][1]))
            return any(map(is_number, body[0][1])) or (named and known > 1)
        return self._names_a_column(row, body, known)

    def _names_a_column(self, row: Row, body: list[Row], known: int) -> bool:
        found = [cell for cell in row[1] if names.word_rank(cell)]
        if not found:
            return False
        plain = any(not self._is_usable(cell) and names.word_rank(cell) != 2 for cell in found)
        if word_columns(body, self.alphabet, spaced=self.spaced) is not None:
            return plain or known > 1
        # Every cell below is a five-letter word, so a name of another length is a heading.
        columns = columns_of(body, self.alphabet)
        return plain and len(columns) > 1 and all(column.usable >= 0.9 for column in columns)

    @staticmethod
    def _fits(cell: str, column: Column) -> bool:
        if column.roles:
            return names.role(cell) is not None
        return column.labels and cell in column.cells and len(column.cells) > 1

    @staticmethod
    def _tops_numbers(cell: str, column: Column) -> bool:
        return bool(cell) and cell.casefold() not in names.MISSING and column.numeric

    def _headed(self, header: Row, body: list[Row]) -> Placement:
        line, cells = header
        self.reading.header = _heading(header)
        keys = [names.key(cell) for cell in cells]
        role = keys.index("role") if "role" in keys else None
        spelling = keys.index("spelling") if "spelling" in keys else None
        columns = columns_of(body, self.alphabet)
        numeric = {column.index for column in columns if column.numeric}
        ranks = [0 if at in numeric else names.word_rank(cell) for at, cell in enumerate(cells)]
        found: list[int] | None = [at for at, rank in enumerate(ranks) if rank == max(ranks)]
        if not max(ranks):
            found = word_columns(body, self.alphabet, spaced=self.spaced)
            found = found or [column.index for column in columns if column.wordlike]
        if not found:
            return Placement(line + 1, None, role, spelling)
        return Placement(line + 1, found[0], role, spelling, tuple(found[1:]))

    def _headless(self) -> Placement:
        while len(self.reading.titles) < _MAX_TITLES and len(self.rows) > 1 and self._has_title():
            self._take_titles(1)
        titles = self.reading.titles
        if titles and names.word_rank(titles[-1].text) in (1, 3):
            self.reading.header = titles.pop()
        return self._by_contents()

    def _by_contents(self) -> Placement:
        line = self.rows[0][0] if self.rows else 0
        found = word_columns(self.rows, self.alphabet, spaced=self.spaced)
        if not found:
            return Placement(line)
        word, *rivals = found
        others = [each for each in columns_of(self.rows, self.alphabet) if each.index != word]
        role = next((each.index for each in others if each.roles), None)
        return Placement(line, word, role, rivals=tuple(rivals))

    def _has_title(self) -> bool:
        row, *body = self.rows
        cells = filled(row[1])
        if row[0] == body[0][0]:  # two pieces of one long line
            return False
        if _is_rule(row) or (_is_rule(body[0]) and not any(map(_is_rule, body[1:]))):
            return True
        if len(cells) == 1:
            return self._is_lone_title(row, body)
        usable = sum(map(self._is_usable, cells))
        if all(len(filled(each)) == 1 for _, each in body) and len(body) > 1:
            return usable < len(cells) and (usable < 2 or any(map(names.is_list_name, cells)))
        if self.spaced:
            return self._is_spaced_title(cells, body)
        return not any(map(is_token, cells)) or (" " in cells[0] and self._is_unlike(row, body))

    def _is_unlike(self, row: Row, body: list[Row]) -> bool:
        columns = columns_of(body, self.alphabet)
        return columns[0].wordlike and sum(map(self._is_usable, row[1])) < 2 if columns else False

    def _is_spaced_title(self, cells: list[str], body: list[Row]) -> bool:
        later = body[len(body) // 2 :]
        columns = columns_of(later, self.alphabet)
        if any(column.numeric for column in columns):
            widths = {len(each) for _, each in later}
            return not any(map(is_number, cells)) or (len(widths) == 1 and len(cells) not in widths)
        if all(column.usable >= 0.9 for column in columns):
            usable = sum(map(self._is_usable, cells))
            return usable < len(cells) and (
                usable * 2 <= len(cells) or any(map(names.is_list_name, cells))
            )
        return any(map(names.word_rank, cells)) and len(cells) != len(later[0][1])

    def _is_lone_title(self, row: Row, body: list[Row]) -> bool:
        text = filled(row[1])[0]
        if not is_token(text):
            return " " in text or text.endswith(":") or names.is_list_name(text)
        words = [next(filter(is_token, cells), "") for _, cells in body]
        if not any(words):
            return names.is_column_name(text)
        gaps = [after[0] - before[0] > 1 for before, after in pairwise([row, *body])]
        set_apart = gaps[0] and not any(gaps[2:]) and len(body) > 1
        rest = filled(words[1:] if names.word_rank(words[0]) else words)
        cases = set(map(_case, rest))
        other_case = len(cases) == 1 and _case(text) not in cases
        if not names.is_list_name(text):
            stands_out = not self._is_usable(words[0]) or _case(words[0]) not in cases
            above_header = names.word_rank(words[0]) == 3 and stands_out
            return set_apart + (other_case and len(rest) > 1) + above_header >= 2
        if self.reading.titles and names.word_rank(self.reading.titles[-1].text) == 3:
            return False  # the header is past, so this is the first word
        if not self._is_usable(text) or set_apart or other_case:
            return True
        above_header = names.word_rank(words[0]) == 3 and not names.word_rank(text)
        if above_header and self._is_in_order([text, *words]):
            return False  # TITLE and WOORD, as an export would list them
        if above_header or all(len(filled(cells)) > 1 for _, cells in body):
            return True
        return self._is_title_by_order(row[0], text, [self.alphabet.fold(word) for word in rest])

    def _is_title_by_order(self, line: int, text: str, rest: list[str]) -> bool:
        """WORDS or TITLE at the top, written just like the words below it."""
        followed = [key for key in orders(self.alphabet) if rest == sorted(rest, key=key)]
        if len(rest) >= 3 and followed:
            return all(key(self.alphabet.fold(text)) > key(rest[0]) for key in followed)
        if names.word_rank(text) == 3 and (self.sheet or self.reading.titles):
            self.reading.skipped_words.add(self.alphabet.fold(text))
            self.reading.notice(
                "taken-for-header",
                "“{text}” on line {line} was taken for a header. If it is a word, "
                "put the header “word” above it.",
                text=text,
                line=line,
            )
            return True
        self.reading.notice(
            "taken-for-word",
            "“{text}” on line {line} could be a header, but nothing shows it, so it was read as "
            "a word. If it is a header, remove it or put # before it.",
            text=text,
            line=line,
        )
        return False
