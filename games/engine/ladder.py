"""How hard a puzzle is before anybody has played it, and the reasoning that it turns on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.deduction import reasons
from games.engine.deduction.steps import Deduction, Difficulty, merged
from games.engine.rules import Row
from games.engine.topics import Reasoning

LOWEST, HIGHEST = 400, 2600
_BASE = {
    Difficulty.EASY: 650,
    Difficulty.MEDIUM: 900,
    Difficulty.HARD: 1200,
    Difficulty.EXPERT: 1400,
}


class Assessment(NamedTuple):
    rating: int
    reasoning: Reasoning


def assess(rows: Sequence[Row], steps: Sequence[Deduction]) -> Assessment:
    steps = merged(steps)
    grade = max(step.difficulty for step in steps)
    rating = _BASE[grade] + sum(20 * step.difficulty + 3 * step.held for step in steps)
    kinds = Counter(_kind(step) for step in steps if step.difficulty is grade)
    return Assessment(min(rating, HIGHEST), kinds.most_common(1)[0][0])


def _kind(step: Deduction) -> Reasoning:
    match step.reason:
        case reasons.Supposing():
            return Reasoning.SUPPOSING
        case reasons.FiveBetweenThem():
            return Reasoning.ADDING_UP
        case reasons.PairReason():
            return Reasoning.COMPARING
    return Reasoning.EITHER_OR if step.difficulty is Difficulty.MEDIUM else Reasoning.COUNTING
