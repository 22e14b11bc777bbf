"""The rule of the standings, with no database.

A member's score is their mean number of guesses a word. A word that they have not finished counts
as its par: one more than the mean of those who have. A word that nobody has finished counts for
nobody, and a member's own words do not count for them.

Sums are exact. A score is rounded once, to hundredths, so scores that look equal are equal.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import lcm
from typing import NamedTuple

UNIT = 100
MISS_PENALTY = 1
FORMAT = 2  # Of a tally. Raise it to have the stored ones made again.


class Tally(NamedTuple):
    """One round, summed so that adding it to others needs none of its results. It is JSON."""

    words: int
    parts: int  # Of a guess: the unit in which each par is a whole number.
    par: int
    members: list[int]
    # For each of those members:
    over_par: list[int]
    finished: list[int]


class Place(NamedTuple):
    rank: int
    score: int
    finished: int


def tally(results: Iterable[tuple[int, int, int]]) -> Tally:
    """Of the results that count: each is a member, a word's position and a score."""
    by_word = defaultdict(list)
    for member, position, score in results:
        by_word[position].append((member, score))
    over_par: dict[int, int] = defaultdict(int)
    finished: dict[int, int] = defaultdict(int)
    total, parts = 0, lcm(*map(len, by_word.values()))
    for scores in by_word.values():
        par = parts * sum(score for _, score in scores) // len(scores) + parts * MISS_PENALTY
        total += par
        for member, score in scores:
            over_par[member] += parts * score - par
            finished[member] += 1
    return Tally(
        len(by_word), parts, total, [*over_par], [*over_par.values()], [*finished.values()]
    )


def places(rounds: Iterable[tuple[int | None, Tally]]) -> dict[int, Place]:
    """From each round's author and tally: all who have finished a word, best first."""
    rounds = list(rounds)
    parts = lcm(*(each.parts for _author, each in rounds))
    words = par = 0
    own_words: dict[int | None, int] = defaultdict(int)
    own_par: dict[int | None, int] = defaultdict(int)
    over_par: dict[int, int] = defaultdict(int)
    finished: dict[int, int] = defaultdict(int)
    for author, each in rounds:
        scale = parts // each.parts
        words, par = words + each.words, par + scale * each.par
        own_words[author] += each.words
        own_par[author] += scale * each.par
        for member, over, count in zip(each.members, each.over_par, each.finished, strict=True):
            over_par[member] += scale * over
            finished[member] += count
    scores = {
        member: _mean(UNIT * (par - own_par[member] + over), parts * (words - own_words[member]))
        for member, over in over_par.items()
    }
    ranks: dict[int, int] = {}
    return {
        member: Place(ranks.setdefault(score, at), score, finished[member])
        for at, (score, member) in enumerate(sorted((s, m) for m, s in scores.items()), 1)
    }


def _mean(total: int, count: int) -> int:
    return (2 * total + count) // (2 * count)
