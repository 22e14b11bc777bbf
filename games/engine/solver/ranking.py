"""Judging every word by the next clue alone, to choose the few that the search looks into.

All scores are integers and ties go to the earlier word, so every machine ranks alike.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import Rules
from games.engine.solver.clues import ClueTable, Codes, Indices, winning_code

Scores = NDArray[np.int64]

SCALE = 1000  # scores are in thousandths of a guess
_BLOCK_CELLS = 1 << 19  # a block of codes this size stays in the processor's cache
_MOST_CELLS = 32_000_000  # past this, words are first sifted on a sample of the candidates
_SIFTED = 96  # how many words survive the sifting, at least


def likely_total(rules: Rules, size: int) -> float:
    """The guesses that it usually takes, in all, to find each of `size` candidates."""
    if size <= 2:
        return max(0, 2 * size - 1)
    return size * (1.15 + (0.27 if rules.shows_colours else 0.33) * math.log2(size))


@cache
def _weights(rules: Rules, bits: int) -> Scores:
    weights = np.array([round(SCALE * likely_total(rules, size)) for size in range(1 << bits)])
    # A pair is a shade worse than its three guesses, so that a clean split comes first.
    weights[2:3] += 1
    return weights


class Shortlist(NamedTuple):
    guesses: list[int]
    scores: list[int]
    codes: list[bytes]
    """For each guess, its code against each candidate."""
    work: int


class Ranker:
    def __init__(self, rules: Rules, table: ClueTable) -> None:
        self._rules = rules
        self._table = table
        self._kinds = winning_code(rules) + 1

    def shortlist(
        self, secrets: Indices, pool: Indices | None, length: int, *, most_groups: bool = False
    ) -> Shortlist:
        """The most promising guesses in `pool` (None is every word) that make progress.

        With `most_groups` the number of groups comes first: it is the number of games won when
        two guesses are left.
        """
        size = len(secrets)
        work = 0
        keep = max(_SIFTED, 2 * length)
        if pool is None or len(pool) > keep:
            pool, work = self._sift(secrets, pool, keep)
        codes = self._table.codes(secrets, pool)
        sizes = self._group_sizes(codes)
        scores = _weights(self._rules, size.bit_length()).take(sizes[:, :-1]).sum(axis=1)
        if most_groups:
            scores -= np.count_nonzero(sizes, axis=1) * size * SCALE
        order = np.lexsort((pool, scores))
        order = order[sizes.max(axis=1)[order] < max(size, 2)][:length]
        columns = codes.T[order].tobytes()
        return Shortlist(
            pool[order].tolist(),
            scores[order].tolist(),
            [columns[start : start + size] for start in range(0, len(columns), size)],
            work + 100_000 + 12 * codes.size,
        )

    def _sift(self, secrets: Indices, pool: Indices | None, keep: int) -> tuple[Indices, int]:
        """Cut the pool down by a measure that is quick to take for every word."""
        words = np.arange(self._table.width) if pool is None else pool
        sample = secrets[:: -(-len(secrets) * self._table.width // _MOST_CELLS)]
        size = len(sample)
        if size <= (128 if self._rules.shows_colours else 32):
            scores = _clashes(self._table.codes(sample, pool))
            work = size * (size + 10) * len(words) // 32
        else:
            scores = self._scores_in_blocks(sample, pool) // (SCALE // 4)
            work = size * len(words) * 2
        # A candidate may win at once, which the measures above do not see.
        scores[secrets if pool is None else np.searchsorted(pool, secrets)] -= 4
        if len(words) > keep:
            keys = scores * self._table.width + words
            words = np.partition(keys, keep)[:keep] % self._table.width
        return words, work

    def _scores_in_blocks(self, secrets: Indices, pool: Indices | None) -> Scores:
        width = self._table.width if pool is None else len(pool)
        weights = _weights(self._rules, len(secrets).bit_length())
        step = min(255, max(1, _BLOCK_CELLS // width))
        blocks = (
            self._table.codes(secrets[start : start + step], pool)
            for start in range(0, len(secrets), step)
        )
        scores = np.zeros(width, np.int64)
        if self._rules.shows_colours:
            codes = np.empty((len(secrets), width), np.uint8)
            for start, block in zip(range(0, len(secrets), step), blocks, strict=True):
                codes[start : start + step] = block
            for start in range(0, width, 128):
                sizes = self._group_sizes(codes[:, start : start + 128])
                scores[start : start + 128] = weights.take(sizes).sum(axis=1)
            return scores
        tallies = np.zeros((len(_COUNT_CODES), width), np.int32)
        for block in blocks:
            for tally, code in zip(tallies, _COUNT_CODES, strict=True):
                tally += np.add.reduce((block == code).view(np.uint8), axis=0, dtype=np.uint8)
        for tally in tallies:
            scores += weights.take(tally)
        return scores

    def _group_sizes(self, codes: Codes) -> Indices:
        """For each column, how often each code occurs."""
        bins = codes.shape[1] * self._kinds
        cells = codes + np.arange(0, bins, self._kinds)
        return np.bincount(cells.ravel(), minlength=bins).reshape(-1, self._kinds)


_COUNT_CODES = [green * 6 + yellow for green in range(5) for yellow in range(6 - green)][:-1]


def _clashes(codes: Codes) -> Scores:
    """For each column, roughly the quarter-guesses lost to candidates that share a clue."""
    earlier = np.zeros(codes.shape, np.uint8)
    for row in range(1, len(codes)):
        same = (codes[:row] == codes[row]).view(np.uint8)
        np.add.reduce(same, axis=0, dtype=np.uint8, out=earlier[row])
    repeats = np.add.reduce((earlier > 0).view(np.uint8), axis=0, dtype=np.uint8)
    crowding = np.add.reduce(earlier, axis=0, dtype=np.uint16)
    scores: Scores = (crowding + repeats * np.uint16(7)).astype(np.int64) >> 1
    return scores
