"""Judging every word by the next clue alone, to choose the few that the search looks into.

All scores are integers and ties go to the earlier word, so every machine ranks alike.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.engine.estimates import likely_total
from games.engine.rules import WORD_LENGTH, Counts, Rules
from games.engine.solver.clues import ClueTable, Codes, Indices, WordList, encode, winning_code

Scores = NDArray[np.int64]
Eighths = NDArray[np.int32]
"""Rough scores, in eighths of a guess. The samples keep them under 2**14."""

_GUESS = 1 << 20  # one guess, as a score
_SIFTED = 64  # how many words survive the sifting, at least
_OVERHEAD = 70_000  # the fixed work of any ranking
_MOST_CELLS = 600_000  # each takes some 24 bytes while it is scored
_LEAST_PROBES = 400
_FEW = 32  # up to here, comparing all pairs of candidates is quicker than tallying clues
_PAIRS_SAMPLE = 80
_TALLY_SAMPLE = 510
_PLACE_BITS = 17  # enough for `sampling.MOST_WORDS`
_BLOCK_CELLS = 1 << 19  # a block of codes this size stays in the processor's cache
_COUNT_CODES = [
    encode(Counts(green, yellow, WORD_LENGTH - green - yellow))
    for green in range(WORD_LENGTH)
    for yellow in range(WORD_LENGTH + 1 - green)
    if (green, yellow) != (WORD_LENGTH - 1, 1)
]


@cache
def _weights(rules: Rules, bits: int) -> Scores:
    """The score of a group, by its size."""
    weights = np.array([round(_GUESS * likely_total(rules, size)) for size in range(1 << bits)])
    # A pair costs a little extra, so that a guess that tells all candidates apart ranks first.
    weights[2:3] += _GUESS // 1000
    return weights


@cache
def _shares(rules: Rules, bits: int, most_groups: bool) -> Scores:
    """Each candidate's share of its group's score, by the group's size."""
    bonus = _GUESS << bits if most_groups else 0
    shares: Scores = (_weights(rules, bits) - bonus) // np.arange(1 << bits).clip(1)
    return shares


class Ranker:
    """Ranks the words of a table. A pool is some of them, in order; None is all of them."""

    def __init__(self, rules: Rules, table: ClueTable) -> None:
        self._rules = rules
        self._table = table
        self._win = winning_code(rules)
        self._everything = np.arange(table.width, dtype=np.int32)
        self.work = 0

    def shortlist(
        self, secrets: Indices, pool: Indices | None, length: int, *, most_groups: bool = False
    ) -> list[tuple[int, bytes]]:
        """The most promising guesses that make progress, each with its code for each candidate.

        With `most_groups` the number of groups comes first: it is the number of games won when
        two guesses are left.
        """
        size = len(secrets)
        # Sifting is less accurate with more candidates, so more words are kept.
        spare = min(size, 400, _MOST_CELLS // size)
        guesses = self.sift(secrets, pool, max(_SIFTED, 3 * length) + spare)
        codes = self._table.codes(secrets, guesses)
        kinds = self._win + 1
        cells = codes + np.arange(0, len(guesses) * kinds, kinds)
        sizes = np.bincount(cells.ravel(), minlength=len(guesses) * kinds)
        shares = _shares(self._rules, size.bit_length(), most_groups)
        # The same sum either way: by clue or by candidate, whichever are fewer.
        if kinds < size:
            scores = (shares.take(sizes) * sizes).reshape(-1, kinds).sum(axis=1)
        else:
            scores = shares.take(sizes.take(cells)).sum(axis=0)
        scores -= sizes[self._win :: kinds] * _GUESS
        order = np.lexsort((guesses, scores))
        order = order[sizes.take(cells[0]).take(order) < max(size, 2)][:length]
        self.work += _OVERHEAD + 8 * codes.size
        columns = codes.T[order].tobytes()
        return [
            (guess, columns[place * size : (place + 1) * size])
            for place, guess in enumerate(guesses.take(order).tolist())
        ]

    def sift(self, secrets: Indices, pool: Indices | None, keep: int) -> Indices:
        """The best `keep` of the pool, in no order, by a measure that is quick to take."""
        words = self._everything if pool is None else pool
        if len(words) <= keep:
            return words.astype(np.intp)
        if self._rules.shows_colours or len(secrets) <= _FEW:
            sample = _sample(secrets, _PAIRS_SAMPLE)
            scores = _clashes(self._table.codes(sample, pool))
            self.work += len(sample) * (2500 + (len(sample) + 14) * len(words) // 32)
        else:
            sample = _sample(secrets, _TALLY_SAMPLE)
            scores = self._tally(sample, pool, len(words))
            self.work += (len(sample) * 3 // 2 + 40) * len(words)
        # Neither measure counts the guess that a candidate saves by winning at once.
        if pool is None:
            scores[sample] -= 8
        else:
            is_candidate = np.zeros(self._table.width, np.bool_)
            is_candidate[sample] = True
            scores[is_candidate.take(pool)] -= 8
        # The word's place goes in the low bits to break ties, so every machine keeps the same.
        scores <<= _PLACE_BITS
        scores += words
        scores.partition(keep)
        return (scores[:keep] & (1 << _PLACE_BITS) - 1).astype(np.intp)

    def _tally(self, secrets: Indices, pool: Indices | None, width: int) -> Eighths:
        """Word Code has so few clues that each is counted."""
        step = min(255, max(16, _BLOCK_CELLS // width))
        tallies = np.zeros((len(_COUNT_CODES), width), np.uint16)
        for start in range(0, len(secrets), step):
            block = self._table.codes(secrets[start : start + step], pool)
            for tally, code in zip(tallies, _COUNT_CODES, strict=True):
                tally += np.add.reduce((block == code).view(np.uint8), axis=0, dtype=np.uint8)
        weights = _weights(self._rules, len(secrets).bit_length())
        # The tallies omit the winning clue. Add its guess, which `sift` takes off again.
        scores = (tallies.sum(axis=0, dtype=np.uint16) < len(secrets)) * _GUESS
        for tally in tallies:
            scores += weights.take(tally)
        eighths: Eighths = (scores // (_GUESS // 8)).astype(np.int32)
        return eighths


def thin(
    words: WordList, secrets: Sequence[int], pool: Indices | None, width: int
) -> tuple[WordList, list[int], Indices | None]:
    """The same position in a shorter list, of about `width` words if the candidates allow.

    It keeps the best next guesses of all the words, and an even spread of others for later probes.
    """
    ranker = Ranker(words.rules, ClueTable(words, secrets))
    best = ranker.sift(np.array(secrets), pool, _LEAST_PROBES)
    allowed = np.arange(len(words)) if pool is None else pool
    spread = allowed[:: 1 + len(allowed) // max(_LEAST_PROBES, width - len(secrets))]
    kept = np.array(sorted({*secrets, *best.tolist(), *spread.tolist()}))
    shorter = WordList(words.rules, [words.words[word] for word in kept.tolist()], words.alphabet)
    places = np.searchsorted(kept, secrets).tolist()
    return shorter, places, None if pool is None else np.arange(len(kept))


def _sample(secrets: Indices, most: int) -> Indices:
    return secrets if len(secrets) <= most else secrets[np.arange(most) * len(secrets) // most]


def _clashes(codes: Codes) -> Eighths:
    """For each column, roughly the eighths of a guess lost to candidates that share a clue."""
    # For each candidate after the first, how many earlier ones share its clue.
    earlier = (codes[1:] == codes[:-1]).view(np.uint8)
    for gap in range(2, len(codes)):
        later = earlier[gap - 1 :]
        later += (codes[gap:] == codes[:-gap]).view(np.uint8)
    repeats = np.add.reduce((earlier > 0).view(np.uint8), axis=0, dtype=np.uint8)
    pairs = np.add.reduce(earlier, axis=0, dtype=np.uint8 if len(codes) < 23 else np.uint16)
    scores: Eighths = (pairs + repeats * np.uint16(7)).astype(np.int32)
    return scores
