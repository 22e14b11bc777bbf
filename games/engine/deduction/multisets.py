"""Sets of five-letter multisets, held as the bits of an integer.

There are 142,506 multisets, against twelve million strings. Letters are numbers here, and
multisets are ordered by their highest letter, so a game that has used few letters has short sets.
"""

from collections.abc import Iterable
from functools import cache
from itertools import chain, combinations_with_replacement
from math import comb
from string import ascii_lowercase

import numpy as np

from games.engine.rules import WORD_LENGTH

LETTERS = len(ascii_lowercase)


@cache
def _table() -> bytes:
    descending = combinations_with_replacement(reversed(range(LETTERS)), WORD_LENGTH)
    return bytes(chain.from_iterable(descending))[::-1]


@cache
def holding(letter: int) -> tuple[int, ...]:
    """For each number of copies from 0 to 6, the multisets with at least so many of `letter`."""
    matches = np.frombuffer(_table(), np.uint8) == letter
    copies = sum(matches[position::WORD_LENGTH].view(np.uint8) for position in range(WORD_LENGTH))
    packed = (np.packbits(copies >= n, bitorder="little") for n in range(1, WORD_LENGTH + 2))
    return (-1, *(int.from_bytes(bits.tobytes(), "little") for bits in packed))


def everything(letters: int) -> int:
    """All multisets of the first `letters` letters."""
    return (1 << comb(letters + WORD_LENGTH - 1, WORD_LENGTH)) - 1


def pick(multisets: int) -> bytes:
    """The letters of one member of a set that is not empty."""
    end = multisets.bit_length() * WORD_LENGTH
    return _table()[end - WORD_LENGTH : end]


def in_exactly(number: int, sets: Iterable[int], among: int) -> int:
    """The members of `among` that belong to exactly `number` of `sets`."""
    tally = [among] + [0] * number
    for members in sets:
        fewer = [0, *tally[:-1]]
        tally = [same ^ ((same ^ less) & members) for same, less in zip(tally, fewer, strict=True)]
    return tally[number]
