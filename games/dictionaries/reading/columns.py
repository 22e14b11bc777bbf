"""Which cells hold the words, judged by what the columns contain."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from games.dictionaries.reading import names
from games.dictionaries.reading.cells import Row, cell_at, filled, is_number
from games.engine.alphabets import Alphabet

MAX_COLUMNS = 60


@dataclass(frozen=True)
class Column:
    """The filled cells of one column, in a sample of rows."""

    index: int
    cells: list[str]
    alphabet: Alphabet

    def _share(self, matching: int) -> float:
        return matching / len(self.cells)

    @property
    def numeric(self) -> bool:
        known = [cell for cell in self.cells if cell.casefold() not in names.MISSING]
        return sum(map(is_number, known)) > 0.7 * len(known)

    @property
    def wordlike(self) -> bool:
        return self._share(sum(map(is_token, self.cells))) >= 0.5

    @property
    def usable(self) -> float:
        return self._share(
            sum(self.alphabet.is_word(self.alphabet.fold(cell)) for cell in self.cells)
        )

    @property
    def roles(self) -> bool:
        return all(map(names.role, self.cells))

    @property
    def labels(self) -> bool:
        """A few values over and over, such as parts of speech."""
        values = {cell.casefold() for cell in self.cells}
        if values <= names.LABEL | names.MISSING:
            return len(self.cells) > 1 or self.usable == 0
        enough = len(self.cells) >= (4 if self.usable == 1 else 3)
        return enough and self._share(len(values)) <= 0.7


def is_token(cell: str) -> bool:
    return cell.replace("'", "").replace("’", "").replace("-", "").isalpha()


def orders(alphabet: Alphabet) -> tuple[Callable[[str], str], ...]:
    """Sort keys for folded text. People sort a list by the alphabet, and programs by code point."""
    places = dict(zip(map(ord, alphabet.letters), sorted(alphabet.letters), strict=True))
    return (lambda text: text.translate(places)), str


def columns_of(rows: list[Row], alphabet: Alphabet) -> list[Column]:
    width = min(MAX_COLUMNS, max((len(cells) for _, cells in rows), default=0))
    found = [
        Column(index, filled([cell_at(cells, index) for _, cells in rows]), alphabet)
        for index in range(width)
    ]
    return [column for column in found if column.cells]


def word_columns(rows: list[Row], alphabet: Alphabet, *, spaced: bool) -> list[int] | None:
    """The columns that could hold the words, or None where every cell is a word.

    More than one column means that the file is ambiguous.
    """
    columns = columns_of(rows, alphabet)
    if len(columns) < 2 or (len(rows) == 1 and not _is_record(columns)):
        return None
    if _mixes_separators(rows, alphabet):
        return None
    wordlike = [column for column in columns if column.wordlike]
    varied = [column for column in wordlike if not column.labels] or wordlike
    if len(varied) < 2:
        return [column.index for column in varied] or None
    if _is_list_with_strays(rows) and not spaced:
        return None

    full = [column for column in varied if column.usable >= 0.9]
    mixed = [column for column in varied if column.usable <= 0.5]
    described = spaced or len(rows) >= 4 or len(varied) < len(columns)
    lone = len(full) == 1 and len(mixed) == len(varied) - 1
    if lone and described and len(full[0].cells) * 2 > len(rows):
        return [full[0].index]
    if _is_grid(rows, columns, varied, spaced=spaced):
        return None
    defined = spaced and full[:1] == columns[:1] and varied[1].usable < 0.9 and len(rows) > 2
    if defined:
        return [0]
    if len(varied) == 2 and is_spelling_of(*varied):
        return [varied[0].index]
    return [column.index for column in varied]


def _is_record(columns: list[Column]) -> bool:
    """A lone row is a line of words, unless it holds a number or a label."""
    others = [column for column in columns if column.numeric or column.labels]
    return len(others) == len(columns) - 1


def _mixes_separators(rows: list[Row], alphabet: Alphabet) -> bool:
    cells = [cell for _, row in rows for cell in filled(row)]
    parts = filled([part.strip() for cell in cells for part in re.split("[,;]", cell[:200])])
    return len(parts) > len(cells) and all(alphabet.is_word(alphabet.fold(part)) for part in parts)


def _is_list_with_strays(rows: list[Row]) -> bool:
    return sum(len(filled(cells)) == 1 for _, cells in rows) * 2 > len(rows)


def is_spelling_of(first: Column, second: Column) -> bool:
    return [first.alphabet.fold(cell) for cell in first.cells] == [
        first.alphabet.fold(cell) for cell in second.cells
    ]


def _is_grid(rows: list[Row], columns: list[Column], varied: list[Column], *, spaced: bool) -> bool:
    alphabet = columns[0].alphabet

    def size(some: list[Column]) -> int:
        return sum(len(column.cells) for column in some)

    if size(varied) < 0.8 * size(columns) and len(columns) < MAX_COLUMNS:
        return False
    if sum(column.usable * len(column.cells) for column in varied) >= 0.7 * size(varied):
        return True
    cells = [alphabet.fold(cell) for _, row in rows for cell in filled(row[:MAX_COLUMNS])]
    if any(cells == sorted(cells, key=key) for key in orders(alphabet)):
        return True
    widths = {len(filled(row)) for _, row in rows[:-1]}
    if spaced:  # sentences repeat their words, and a list does not
        return len(cells) >= 50 and len(set(cells)) > 0.9 * len(cells)
    return len(widths) > 1 or len(varied) >= 4
