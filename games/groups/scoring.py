"""The rule of the standings, with no database.

A member's score is their mean number of guesses a word. A word that they have not finished counts
as its par: one more than the mean of those who have. A word that nobody has finished counts for
nobody, and a member's own words do not count for them.

A round for practice is scored in points instead: one for the word, and one for each guess left.
A table that holds any such round counts all its rounds so.

Sums are exact. A score is rounded once, to hundredths, so scores that look equal are equal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import lcm
from typing import NamedTuple

from games.engine.rules import Rules

UNIT = 100
MISS_PENALTY = 1
FORMAT = 3  # Of a tally. Raise it to have the stored ones made again.


class Tally(NamedTuple):
    """One round, summed so that adding it to others needs none of its results. It is JSON."""

    words: int
    parts: int  # Of a guess: the unit in which each par is a whole number.
    par: int
    members: list[int]
    # For each of those members:
    over_par: list[int]
    finished: list[int]
    points: list[int]


class Place(NamedTuple):
    rank: int
    score: int  # Whole points, or else hundredths of a guess a word.
    finished: int
    in_points: bool = False


def points(score: int, rules: Rules) -> int:
    """Of a finished word, from the guesses that it counts as."""
    return max(0, rules.max_guesses + 1 - score)


def tally(results: Iterable[tuple[int, int, int]], rules: Rules) -> Tally:
    """Of the results that count: each is a member, a word's position and a score."""
    by_word = defaultdict(list)
    for member, position, score in results:
        by_word[position].append((member, score))
    over_par: dict[int, int] = defaultdict(int)
    finished: dict[int, int] = defaultdict(int)
    earned: dict[int, int] = defaultdict(int)
    total, parts = 0, lcm(*map(len, by_word.values()))
    for scores in by_word.values():
        par = parts * sum(score for _, score in scores) // len(scores) + parts * MISS_PENALTY
        total += par
        for member, score in scores:
            over_par[member] += parts * score - par
            finished[member] += 1
            earned[member] += points(score, rules)
    columns = ([*column.values()] for column in (over_par, finished, earned))
    return Tally(len(by_word), parts, total, [*over_par], *columns)


def places(
    rounds: Iterable[tuple[int | None, Tally]], *, in_points: bool = False
) -> dict[int, Place]:
    """From each round's author and tally: all who have finished a word, best first."""
    rounds = list(rounds)
    finished, earned = Counter[int](), Counter[int]()
    for _author, each in rounds:
        finished.update(dict(zip(each.members, each.finished, strict=True)))
        earned.update(dict(zip(each.members, each.points, strict=True)))
    scores = earned if in_points else _mean_guesses(rounds)
    order = sorted(scores, key=lambda pk: (-scores[pk] if in_points else scores[pk], pk))
    ranks: dict[int, int] = {}
    return {
        pk: Place(ranks.setdefault(scores[pk], at), scores[pk], finished[pk], in_points)
        for at, pk in enumerate(order, 1)
    }


def _mean_guesses(rounds: list[tuple[int | None, Tally]]) -> dict[int, int]:
    parts = lcm(*(each.parts for _author, each in rounds))
    words = par = 0
    own_words: dict[int | None, int] = defaultdict(int)
    own_par: dict[int | None, int] = defaultdict(int)
    over_par: dict[int, int] = defaultdict(int)
    for author, each in rounds:
        scale = parts // each.parts
        words, par = words + each.words, par + scale * each.par
        own_words[author] += each.words
        own_par[author] += scale * each.par
        for member, over in zip(each.members, each.over_par, strict=True):
            over_par[member] += scale * over
    return {
        member: _mean(UNIT * (par - own_par[member] + over), parts * (words - own_words[member]))
        for member, over in over_par.items()
    }


def _mean(total: int, count: int) -> int:
    return (2 * total + count) // (2 * count)
