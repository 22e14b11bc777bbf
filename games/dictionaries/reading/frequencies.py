"""Putting a file's words in order, commonest first: by a column of numbers, or as they stand."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.dictionaries.reading import names
from games.dictionaries.reading.columns import Column, orders
from games.dictionaries.reading.outlines import Outline
from games.dictionaries.reading.results import Ranking, Reading, WordFileError, shorten

_FEWEST_TO_SHOW_ORDER = 12
_PADDING = re.compile(r"[\s'’\"%]|\.$")
# The mark of a number that cannot be grouping thousands: 0,125 and 12,5 and 1234,567 and 1.234,567.
_DECIMAL = re.compile(r"(?:^-?0?|\d{4}|[.](?=\d+,)\d+|,(?=\d+[.])\d+)([.,])\d|([.,])(?!\d{3}\b)\d")


class Measure(NamedTuple):
    first: int
    column: int | None  # None for the file's own order.
    is_rank: bool
    is_chosen: bool


def how_many(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text)):
        raise WordFileError(
            "bad-first",
            "“{first}” is not a number of answers. Give a whole number from 1, such as 1500.",
            first=shorten(text),
        )
    return int(text)


def find(columns: list[Column], outline: Outline) -> tuple[int | None, int | None]:
    """The column of frequencies, or else the one of ranks, or neither."""
    numeric = [each for each in columns if each.numeric and _numbers(each.cells)]

    def headed(known: frozenset[str]) -> list[Column]:
        return [each for each in numeric if names.is_among(outline.names[each.index], known)]

    ranks = headed(names.RANK)
    counts = [each for each in headed(names.FREQUENCY) if each not in ranks]
    if ranks and len(counts) != 1:
        return None, ranks[0].index
    # A column that only rises numbers the lines, and so agrees with the file's own order.
    counts = counts or [
        each for each in numeric if each not in headed(names.NO_MEASURE) and not _rises(each)
    ]
    if len(counts) > 1 and not all(map(_falls, counts)):
        raise WordFileError(
            "ambiguous-frequencies",
            "Columns {columns} could each say how common a word is. Choose the column of "
            "frequencies or of ranks, or none to keep the file's order.",
            columns=shorten(", ".join(outline.label(each.index) for each in counts)),
        )
    return (counts[0].index if counts else None), None


def _rises(column: Column) -> bool:
    return all(before < after for before, after in pairwise(_numbers(column.cells)))


def _falls(column: Column) -> bool:
    return all(before >= after for before, after in pairwise(_numbers(column.cells)))


def _numbers(cells: Sequence[str]) -> list[float]:
    return [number for number in numbers(cells) if number is not None]


def numbers(cells: Sequence[str]) -> list[float | None]:
    """A column's cells. 1,234 is above a thousand unless another cell shows a decimal comma."""
    bare = [cell if cell.isdecimal() else _PADDING.sub("", cell[:40]) for cell in cells]
    shown = (_DECIMAL.search(cell) for cell in bare if not cell.isdecimal())
    marks = [found[1] or found[2] for found in shown if found]
    decimal = max(",.", key=marks.count) if marks else ""
    plain = str.maketrans({",": "", ".": "", "−": "-"} | ({decimal: "."} if decimal else {}))
    return [_number(cell.translate(plain)) for cell in bare]


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


class Tally:
    """Every usable line, a word's repeats included: "Efter" may come before "efter"."""

    def __init__(self, reading: Reading, measure: Measure) -> None:
        self._reading, self._measure = reading, measure
        self._words: list[str] = []
        self._has_capital = bytearray()
        self._cells: list[str] = []

    def add(self, word: str, text: str, cell: str) -> None:
        self._words.append(word)
        self._has_capital.append(text != text.lower())
        self._cells.append(cell)

    def ranking(self) -> Ranking:
        """A word takes the place of its commonest line in lower case, if it has one."""
        words, has_capital = self._words, self._has_capital
        lower = {word for word, capital in zip(words, has_capital, strict=True) if not capital}
        lines = (at for at in self._in_order() if not (has_capital[at] and words[at] in lower))
        ranked = list(dict.fromkeys(words[at] for at in lines))
        if ranked and not lower:
            self._reading.notice(
                "all-capitalised",
                "Every word has a capital, so names cannot be told from the others.",
            )
        return Ranking(self._measure.first, ranked, set(ranked) - lower if lower else set())

    def _in_order(self) -> Sequence[int]:
        if self._measure.column is None:
            self._check_not_alphabetical()
            return range(len(self._words))
        values = numbers(self._cells)
        self._check_numbers([at for at, value in enumerate(values) if value is None])
        sign = 1 if self._measure.is_rank else -1
        keys = [math.inf if value is None else sign * value for value in values]
        return sorted(range(len(keys)), key=keys.__getitem__)

    def _check_not_alphabetical(self) -> None:
        words = self._words
        if self._measure.is_chosen or len(words) < _FEWEST_TO_SHOW_ORDER:
            return
        for key in orders(self._reading.alphabet):
            if sum(a <= b for a, b in pairwise(map(key, words))) > 0.9 * (len(words) - 1):
                outline = self._reading.outline
                outline.taken = outline.taken._replace(frequency="", rank="")
                raise self._refusal(
                    "alphabetical",
                    "The file is in alphabetical order and has no frequencies, so its first words "
                    "are not its commonest. Use a list with frequencies, or choose none for their "
                    "column to take the first words all the same.",
                )

    def _check_numbers(self, lacking: list[int]) -> None:
        assert self._measure.column is not None
        column = self._reading.outline.label(self._measure.column)
        if len(lacking) * 2 > len(self._words):
            raise self._refusal(
                "not-numbers",
                "Most words have no number in column {column}. Choose another, or none.",
                column=column,
            )
        if lacking:
            self._reading.notice(
                "no-number",
                "Words with no number in column {column} come last: {count:,}, such as {word}.",
                column=column,
                count=len(lacking),
                word=self._reading.alphabet.show(self._words[lacking[0]]),
            )

    def _refusal(self, code: str, template: str, **params: str) -> WordFileError:
        refusal = WordFileError(code, template, **params)
        refusal.outline = self._reading.outline
        return refusal
