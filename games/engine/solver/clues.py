"""Clues for many pairs of words at once, each as a one-byte code.

The colours of a guess's copies of one letter depend only on where that letter stands in the guess
and in the secret. A code is therefore a sum of at most five parts, one for each letter of the
secret. Adding up parts is so quick that no table of all pairs is ever kept.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import GREEN, WORD_LENGTH, YELLOW, Clue, Counts, Rules

Codes = NDArray[np.uint8]
Indices = NDArray[np.intp]

_LETTERS = 26
_PLACINGS = 1 << WORD_LENGTH  # a placing has a bit for each position that holds a given letter
_DIGITS = {GREEN: 2, YELLOW: 1}
# Picking single cells costs about this many times as much as adding whole rows.
_PICKING_COST = 24


def encode(clue: Clue) -> int:
    if isinstance(clue, Counts):
        return clue.green * (WORD_LENGTH + 1) + clue.yellow
    return sum(_DIGITS.get(colour, 0) * 3**place for place, colour in enumerate(clue))


def winning_code(rules: Rules) -> int:
    """The code of five greens, which is also the highest."""
    return encode(rules.clue("a" * WORD_LENGTH, "a" * WORD_LENGTH))


@cache
def _part_codes(rules: Rules) -> Codes:
    """One letter's share of a code, by its placing in the secret and then in the guess."""

    def spell(placing: int, filler: str) -> str:
        return "".join("a" if placing >> place & 1 else filler for place in range(WORD_LENGTH))

    secrets = [spell(placing, "b") for placing in range(_PLACINGS)]
    guesses = [spell(placing, "c") for placing in range(_PLACINGS)]
    return np.array([[encode(rules.clue(s, g)) for g in guesses] for s in secrets], np.uint8)


def _look_up(table: Codes, placings: Codes) -> Codes:
    # bytes.translate is several times as fast as NumPy's indexing by bytes.
    return np.frombuffer(placings.tobytes().translate(table.tobytes().ljust(256)), np.uint8)


class WordList:
    """Words, held as the placing of each letter in each word."""

    def __init__(self, rules: Rules, words: Sequence[str]) -> None:
        self.rules = rules
        self.words = tuple(words)
        text = np.frombuffer("".join(words).encode("ascii"), np.uint8)
        self.letters = text.reshape(len(words), WORD_LENGTH) - np.uint8(ord("a"))
        self.placings = np.zeros((_LETTERS, len(words)), np.uint8)
        for place in range(WORD_LENGTH):
            self.placings[self.letters[:, place], np.arange(len(words))] |= 1 << place

    def __len__(self) -> int:
        return len(self.words)

    def codes_for(self, guess: str) -> Codes:
        """What `guess`, which may be any five letters, scores against each word as the secret."""
        codes = np.zeros(len(self), np.uint8)
        for letter in set(guess):
            placing = sum(1 << place for place, other in enumerate(guess) if other == letter)
            shares = _part_codes(self.rules)[:, placing]
            codes += _look_up(shares, self.placings[ord(letter) - ord("a")])
        return codes


class ClueTable:
    """The code of every word as a guess, against some of the words as secrets."""

    def __init__(self, words: WordList, secrets: Sequence[int]) -> None:
        rows = np.array(secrets, np.intp)
        letters = words.letters[rows].astype(np.intp)
        placings = words.placings[letters, rows[:, None]]
        is_repeat = (placings & ((1 << np.arange(WORD_LENGTH)) - 1)) != 0
        # A letter counts at its first copy. Later copies get the empty placing, worth nothing.
        keys = np.where(is_repeat, 0, letters * _PLACINGS + placings)
        used = np.flatnonzero(np.bincount(keys.ravel()))
        shares = _part_codes(words.rules)
        self._parts = np.empty((len(used), len(words)), np.uint8)
        for part, key in zip(self._parts, used.tolist(), strict=True):
            part[:] = _look_up(shares[key % _PLACINGS], words.placings[key // _PLACINGS])
        self._parts_of = np.zeros((WORD_LENGTH, len(words)), np.intp)
        self._parts_of[:, rows] = np.searchsorted(used, keys).T
        self.width = len(words)

    def codes(self, secrets: Indices, guesses: Indices | None = None) -> Codes:
        """A row for each secret and a column for each guess (by default, for every word)."""
        parts = self._parts_of.take(secrets, axis=1)
        codes: Codes
        if guesses is not None and len(guesses) * _PICKING_COST < self.width:
            cells = self._parts.take(parts[:, :, None] * self.width + guesses)
            codes = np.add.reduce(cells, axis=0, dtype=np.uint8)
            return codes
        codes = self._parts.take(parts[0], axis=0)
        for more in parts[1:]:
            codes += self._parts.take(more, axis=0)
        return codes if guesses is None else codes.take(guesses, axis=1)
