"""Clues for many pairs of words at once, each as a one-byte code.

The colours of a guess's copies of one letter depend only on where that letter stands in the guess
and in the secret. A code is therefore a sum of at most five parts, one for each letter of the
secret. Adding up parts is so quick that no table of all pairs is ever kept.
"""

import copy
from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import cast

import numpy as np
from numpy.typing import NDArray

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.rules import GREEN, WORD_LENGTH, YELLOW, Clue, Counts, Rules

Codes = NDArray[np.uint8]
Indices = NDArray[np.intp]

_PLACINGS = 1 << WORD_LENGTH  # a placing has a bit for each position that holds a given letter
_DIGITS = {GREEN: 2, YELLOW: 1}
# Picking single cells costs about this many times as much as adding whole rows.
_PICKING_COST = 24
_MOST_HELD = 3_200_000  # codes, at a byte each
_BLOCK_CELLS = 1 << 17  # a block of codes this size stays in the processor's cache
_FEW = 12  # the plain rule scores this many words faster than NumPy does


@cache
def encode(clue: Clue) -> int:
    if isinstance(clue, Counts):
        return clue.green * (WORD_LENGTH + 1) + clue.yellow
    return sum(_DIGITS.get(colour, 0) * 3**place for place, colour in enumerate(clue))


@cache
def winning_code(rules: Rules) -> int:
    """The code of five greens, which is also the highest."""
    return encode(rules.clue("a" * WORD_LENGTH, "a" * WORD_LENGTH))


def _part_codes(rules: Rules) -> Codes:
    """One letter's share of a code, by its placing in the secret and then in the guess."""

    def spell(placing: int, filler: str) -> str:
        return "".join("a" if placing >> place & 1 else filler for place in range(WORD_LENGTH))

    secrets = [spell(placing, "b") for placing in range(_PLACINGS)]
    guesses = [spell(placing, "c") for placing in range(_PLACINGS)]
    return np.array([[encode(rules.clue(s, g)) for g in guesses] for s in secrets], np.uint8)


@cache
def _translations(rules: Rules) -> tuple[list[bytes], list[bytes]]:
    """The shares as tables for bytes.translate, which is far quicker than indexing by bytes.

    First a table for each placing in the secret, then one for each placing in the guess.
    """
    shares = _part_codes(rules)
    return (
        [row.tobytes().ljust(256) for row in shares],
        [column.tobytes().ljust(256) for column in shares.T],
    )


class WordList:
    """Words, held as the placing of each letter in each word."""

    def __init__(self, rules: Rules, words: Sequence[str], alphabet: Alphabet = A_TO_Z) -> None:
        self.rules, self.alphabet = rules, alphabet
        self.words = tuple(words)
        text = np.frombuffer(alphabet.numbered("".join(words)), np.uint8)
        self.letters = text.reshape(len(words), WORD_LENGTH)
        self.placings = np.zeros((len(alphabet.letters), len(words)), np.uint8)
        for place in range(WORD_LENGTH):
            self.placings[self.letters[:, place], np.arange(len(words))] |= 1 << place

    def for_game(self, rules: Rules) -> "WordList":
        """The same words under other rules, sharing the tables."""
        other = copy.copy(self)
        other.rules = rules
        return other

    def __len__(self) -> int:
        return len(self.words)

    def codes_for(self, guess: str, secrets: Sequence[int] | Indices | None = None) -> Codes:
        """What any five letters score against each of `secrets` (by default, every word)."""
        if secrets is not None and len(secrets) <= _FEW:
            clues = (self.rules.clue(self.words[secret], guess) for secret in secrets)
            return np.frombuffer(bytes(map(encode, clues)), np.uint8)
        placings = self.placings if secrets is None else self.placings.take(secrets, axis=1)
        _, by_guess = _translations(self.rules)
        letters = self.alphabet.numbered(guess)
        own = dict.fromkeys(letters, 0)
        for place, letter in enumerate(letters):
            own[letter] |= 1 << place
        codes = np.zeros(placings.shape[1], np.uint8)
        for letter, placing in own.items():
            shares = placings[letter].tobytes().translate(by_guess[placing])
            codes += np.frombuffer(shares, np.uint8)
        return codes


class ClueTable:
    """The code of every word as a guess, against some of the words as secrets."""

    def __init__(self, words: WordList, secrets: Sequence[int]) -> None:
        rows = np.array(secrets, np.intp)
        letters = words.letters[rows].astype(np.intp)
        placings = words.placings[letters, rows[:, None]]
        is_repeat = (placings & ((1 << np.arange(WORD_LENGTH)) - 1)) != 0
        # A letter's first copy carries its whole part. Later copies get key 0, which adds nothing.
        keys = np.where(is_repeat, 0, letters * _PLACINGS + placings)
        used = np.flatnonzero(np.bincount(keys.ravel()))
        by_secret, _ = _translations(words.rules)
        parts = b"".join(
            words.placings[key // _PLACINGS].tobytes().translate(by_secret[key % _PLACINGS])
            for key in used.tolist()
        )
        self._parts = np.frombuffer(parts, np.uint8).reshape(len(used), len(words))
        self._parts_of = np.zeros((WORD_LENGTH, len(words)), np.int16)
        self._parts_of[:, rows] = np.searchsorted(used, keys).T
        self.width = len(words)
        self._held = np.empty((0, self.width), np.uint8)
        self._row_of: dict[int, int] = {}

    def hold(self, secrets: Sequence[int]) -> None:
        """Add up these secrets' rows once, if they fit, for the many questions about their groups.

        They take the place of the rows that were held.
        """
        if len(secrets) * self.width > _MOST_HELD or all(map(self._row_of.__contains__, secrets)):
            return
        self._held = np.empty((len(secrets), self.width), np.uint8)
        step = max(1, _BLOCK_CELLS // self.width)
        for start in range(0, len(secrets), step):
            block = slice(start, start + step)
            self._held[block] = self._summed(np.array(secrets[block]), None)
        self._row_of = {secret: row for row, secret in enumerate(secrets)}

    def most_groups(self, secrets: Sequence[int]) -> int:
        """The most groups into which one of these few secrets, two or more, splits them all."""
        self.hold(secrets)
        column = itemgetter(*[self._row_of[secret] * self.width for secret in secrets])
        cells, most = self._held.ravel().data, 0
        for guess in secrets:
            most = max(most, len(set(column(cells[guess:]))))
            if most == len(secrets):
                break
        return most

    def codes(self, secrets: Indices, guesses: Indices | None = None) -> Codes:
        """A row for each secret and a column for each guess (by default, for every word)."""
        try:
            rows = [self._row_of[secret] for secret in secrets.tolist()]
        except KeyError:
            return self._summed(secrets, guesses)
        if guesses is not None and len(guesses) * _PICKING_COST < self.width:
            return cast(Codes, self._held.take(np.array(rows)[:, None] * self.width + guesses))
        codes = self._held.take(rows, axis=0)
        return codes if guesses is None else codes.take(guesses, axis=1)

    def _summed(self, secrets: Indices, guesses: Indices | None) -> Codes:
        parts = self._parts_of.take(secrets, axis=1).astype(np.intp)
        source = self._parts
        if guesses is not None and parts.size > len(source):
            source, guesses = source.take(guesses, axis=1), None
        if guesses is not None and len(guesses) * _PICKING_COST < self.width:
            cells = source.take(parts[:, :, None] * self.width + guesses)
            return cast(Codes, np.add.reduce(cells, axis=0, dtype=np.uint8))
        codes = cast(Codes, source.take(parts[0], axis=0))
        for more in parts[1:]:
            codes += source.take(more, axis=0)
        return codes if guesses is None else codes.take(guesses, axis=1)
