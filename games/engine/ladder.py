"""How hard a puzzle is before anybody has played it, and making one for a rung of the ladder.

The weights are a model's judgement, on a scale like that of chess. Results then correct them.
"""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.engine import puzzles
from games.engine.alphabets import Alphabet
from games.engine.deduction import FactKind, reasons
from games.engine.deduction.steps import Deduction, Difficulty, merged
from games.engine.rules import Row
from games.engine.topics import Reasoning

LOWEST, HIGHEST = 400, 2600
GRADED = 750, 2400
"""The first ratings that choosing a grade deals. Below are the gentle, and above the hardest."""
RUNG = 100
RUNGS = range(LOWEST, HIGHEST, RUNG)
TYPICAL = {
    Difficulty.EASY: 950,
    Difficulty.MEDIUM: 1300,
    Difficulty.HARD: 1650,
    Difficulty.EXPERT: 2000,
}
USUAL_GRADE = {
    Reasoning.COUNTING: Difficulty.EASY,
    Reasoning.REPEATS: Difficulty.EASY,
    Reasoning.COMPARING: Difficulty.MEDIUM,
    Reasoning.EITHER_OR: Difficulty.MEDIUM,
    Reasoning.ADDING_UP: Difficulty.HARD,
    Reasoning.SUPPOSING: Difficulty.EXPERT,
}

_START_AND_SLOPE = {
    Difficulty.EASY: (620, 30),
    Difficulty.MEDIUM: (900, 26),
    Difficulty.HARD: (1220, 21),
    Difficulty.EXPERT: (1580, 12.5),
}
_GENTLE_START, _GENTLE_SLOPE = 330, 38
_FOR_EACH_THING_HELD = 0.15
_DENSE_FROM = 1700
_MOST_CHANGES = 30  # Of one row at a time, to make an Expert puzzle harder.


class Assessment(NamedTuple):
    rating: int
    reasoning: Reasoning


def assess(rows: Sequence[Row], steps: Sequence[Deduction]) -> Assessment:
    """The hardest step sets where the rating starts, and each step's effort adds to it."""
    steps = merged(steps)
    grade, effort = max(step.difficulty for step in steps), sum(map(_effort, steps))
    if grade is Difficulty.EASY and (shown := _most_greens(rows) - puzzles.MOST_GREENS) > 0:
        rating = _GENTLE_START + _GENTLE_SLOPE * effort / shown
    else:
        start, slope = _START_AND_SLOPE[grade]
        rating = start + slope * effort
    return Assessment(round(min(max(rating, LOWEST), HIGHEST)), _turning_point(steps, grade))


def rung(rating: float) -> int:
    """The lowest rating of the rung that holds this one, or of the nearest."""
    return min(max(int(rating) // RUNG * RUNG, RUNGS[0]), RUNGS[-1])


def is_graded(first_rating: float) -> bool:
    return GRADED[0] <= first_rating <= GRADED[1]


def attempt(
    words: Sequence[str], rating: float, chance: random.Random, *, alphabet: Alphabet
) -> puzzles.MadePuzzle | None:
    """One try, in the way that most often ends near the rating. It may end anywhere."""
    if len(words) < puzzles.LEAST_WORDS:
        return None
    if rating < GRADED[0]:
        made = puzzles.attempt_gentle(words, chance, alphabet=alphabet)
    elif rating < _DENSE_FROM:
        hardest = min(TYPICAL, key=lambda grade: abs(TYPICAL[grade] - rating))
        made = puzzles.attempt(words, hardest, chance, alphabet=alphabet)
    else:
        made = _climb(words, rating, chance, alphabet)
    if not made:
        return None
    # The four grades keep their own limits.
    is_plain = _most_greens(made.rows) <= puzzles.MOST_GREENS
    is_short = len(made.steps) <= puzzles.MOST_STEPS
    return made if (is_plain and is_short) or not is_graded(_rating(made)) else None


def _climb(
    words: Sequence[str], rating: float, chance: random.Random, alphabet: Alphabet
) -> puzzles.MadePuzzle | None:
    """The hardest seldom come by chance, so an Expert one is changed while that makes it harder."""
    made = puzzles.attempt_dense(words, chance, alphabet=alphabet)
    for _ in range(_MOST_CHANGES):
        if not made or made.grade < Difficulty.EXPERT or _rating(made) >= rung(rating):
            break
        other = puzzles.attempt_dense(words, chance, alphabet=alphabet, like=made)
        made = max(made, other or made, key=_rating)
    return made


def _rating(puzzle: puzzles.MadePuzzle) -> int:
    return assess(puzzle.rows, puzzle.steps).rating


def _most_greens(rows: Sequence[Row]) -> int:
    return max(map(puzzles.greens, rows))


def _effort(step: Deduction) -> float:
    """1 is a step from one row, with nothing to keep in mind."""
    if step.is_rule:
        return 0.5
    chain = len(step.reason.steps) if isinstance(step.reason, reasons.Supposing) else 0
    return step.difficulty + 2 * chain + _is_about_repeats(step) + _FOR_EACH_THING_HELD * step.held


def _is_about_repeats(step: Deduction) -> bool:
    counted = any(fact.kind in (FactKind.TWICE, FactKind.ONCE) for fact in step.facts)
    is_read = isinstance(step.reason, reasons.RowReason) and counted
    return is_read or isinstance(step.reason, reasons.TooFewOthers | reasons.TwoPlaces)


def _turning_point(steps: Sequence[Deduction], grade: Difficulty) -> Reasoning:
    """The kind that most of the hardest steps are of. Between equals, the first that is met."""
    if grade is Difficulty.EASY:
        return Reasoning.REPEATS if any(map(_is_about_repeats, steps)) else Reasoning.COUNTING
    if grade is Difficulty.MEDIUM and any(step.among for step in steps):
        return Reasoning.EITHER_OR
    kinds = Counter(_kind(step) for step in steps if step.difficulty is grade)
    return kinds.most_common(1)[0][0]


def _kind(step: Deduction) -> Reasoning:
    if isinstance(step.reason, reasons.Supposing):
        return Reasoning.SUPPOSING
    is_total = isinstance(step.reason, reasons.FiveBetweenThem)
    return Reasoning.ADDING_UP if is_total else Reasoning.COMPARING
