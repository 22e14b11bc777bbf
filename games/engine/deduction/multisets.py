"""Sets of five-letter multisets, held as the bits of an integer.

Of 26 letters there are 142,506, against twelve million strings. Letters are numbers here, and
multisets are ordered by their highest letter, so a game that has used few letters has short sets.
"""

from collections.abc import Iterable
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from games.engine.alphabets import MOST_LETTERS
from games.engine.rules import WORD_LENGTH

# Tables grow with the fifth power of the letters, so the larger are made only when a game needs
# them. Each begins with the one before.
_TABLE_SIZES = (26, 34, 42, MOST_LETTERS)


@cache
def _table(letters: int) -> NDArray[np.uint8]:
    """A column for each multiset, with its letters in rising order."""
    table = np.arange(letters, dtype=np.uint8)[None]
    for size in range(1, WORD_LENGTH):
        widths = [comb(highest + size, size) for highest in range(letters)]
        lower = np.hstack([table[:, :width] for width in widths])
        table = np.vstack([lower, np.arange(letters, dtype=np.uint8).repeat(widths)])
    return table


def _table_size(letters: int) -> int:
    return next(size for size in _TABLE_SIZES if size >= letters)


def holding(letter: int, letters: int) -> tuple[int, ...]:
    """For each number of copies from 0 to 6, the multisets with at least so many of `letter`."""
    return _holding(letter, _table_size(letters))


@cache
def _holding(letter: int, table_size: int) -> tuple[int, ...]:
    copies = (_table(table_size) == letter).sum(axis=0, dtype=np.uint8)
    packed = (np.packbits(copies >= n, bitorder="little") for n in range(1, WORD_LENGTH + 2))
    return (-1, *(int.from_bytes(bits.tobytes(), "little") for bits in packed))


def everything(letters: int) -> int:
    """All multisets of the first `letters` letters."""
    return (1 << comb(letters + WORD_LENGTH - 1, WORD_LENGTH)) - 1


def pick(multisets: int, letters: int) -> bytes:
    """The letters of one member of a set that is not empty."""
    return _table(_table_size(letters))[:, multisets.bit_length() - 1].tobytes()


def in_exactly(number: int, sets: Iterable[int], among: int) -> int:
    """The members of `among` that belong to exactly `number` of `sets`."""
    tally = [among] + [0] * number
    for members in sets:
        fewer = [0, *tally[:-1]]
        tally = [same ^ ((same ^ less) & members) for same, less in zip(tally, fewer, strict=True)]
    return tally[number]
