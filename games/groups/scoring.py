"""The rule of the standings, with no database.

A member's score is their mean number of guesses a word. A word that they have not finished counts
as its par: one more than the mean of those who have. A word that nobody has finished counts for
nobody, and a member's own words do not count for them.

Guesses are in hundredths, so that sums are exact and scores that look equal are equal.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

UNIT = 100
MISS_PENALTY = 1


class Tally(NamedTuple):
    """One round, summed so that adding it to others needs none of its results. It is JSON."""

    words: int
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
    total = 0
    for scores in by_word.values():
        par = _mean(UNIT * sum(score for _, score in scores), len(scores)) + UNIT * MISS_PENALTY
        total += par
        for member, score in scores:
            over_par[member] += UNIT * score - par
            finished[member] += 1
    return Tally(len(by_word), total, [*over_par], [*over_par.values()], [*finished.values()])


def places(rounds: Iterable[tuple[int | None, Tally]]) -> dict[int, Place]:
    """From each round's author and tally: all who have finished a word, best first."""
    words = par = 0
    own_words: dict[int | None, int] = defaultdict(int)
    own_par: dict[int | None, int] = defaultdict(int)
    over_par: dict[int, int] = defaultdict(int)
    finished: dict[int, int] = defaultdict(int)
    for author, each in rounds:
        words, par = words + each.words, par + each.par
        own_words[author] += each.words
        own_par[author] += each.par
        for member, over, count in zip(each.members, each.over_par, each.finished, strict=True):
            over_par[member] += over
            finished[member] += count
    scores = {
        member: _mean(par - own_par[member] + over, words - own_words[member])
        for member, over in over_par.items()
    }
    ranks: dict[int, int] = {}
    return {
        member: Place(ranks.setdefault(score, at), score, finished[member])
        for at, (score, member) in enumerate(sorted((s, m) for m, s in scores.items()), 1)
    }


def _mean(total: int, count: int) -> int:
    return (2 * total + count) // (2 * count)
