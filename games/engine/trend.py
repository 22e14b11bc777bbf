"""Whether a run of scores is rising or falling, by more than chance would make it."""

import math
from collections.abc import Sequence
from statistics import linear_regression
from typing import Literal, NamedTuple

FEWEST_SCORES = 5
LEAST_CHANGE = 3
STANDARD_ERRORS = 2


class Trend(NamedTuple):
    """The straight line that fits best, by its ends."""

    start: int
    end: int
    direction: Literal["rising", "falling", "level"]


def of(scores: Sequence[int]) -> Trend | None:
    """Scores run from 0 to 100, oldest first."""
    count = len(scores)
    if count < FEWEST_SCORES:
        return None
    slope, first = linear_regression(range(count), scores)
    start, end = (min(100, max(0, round(first + slope * n))) for n in (0, count - 1))
    scatter = sum((score - first - slope * n) ** 2 for n, score in enumerate(scores)) / (count - 2)
    error = math.sqrt(scatter * 12 / (count**3 - count))
    if abs(end - start) < LEAST_CHANGE or abs(slope) < STANDARD_ERRORS * error:
        return Trend(start, end, "level")
    return Trend(start, end, "rising" if slope > 0 else "falling")
