"""Where the marks go in the charts: candidates left after each guess, and skill by game.

Places are percentages, so the chart fills any width while its text keeps its size. They are
strings, because a template would write a number with the language's decimal comma.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from games.engine.trend import Trend

_LEFT, _RIGHT, _TOP, _BOTTOM = 3, 94, 10, 84


class Point(NamedTuple):
    x: str
    y: str
    value: int
    label_below: bool = False


class Series(NamedTuple):
    points: list[Point]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


class Chart(NamedTuple):
    player: Series
    solver: Series
    guesses: list[Point]
    """The ticks along the bottom."""
    levels: list[Point]
    """A grid line at each power of ten: a good guess divides the candidates, so the scale does."""


def of(player: Sequence[int], solver: Sequence[int]) -> Chart:
    """Each series holds the number of candidates at the start, then after each guess."""
    steps = max(len(player), len(solver), 2) - 1
    height = math.log10(max(*player, *solver, 2))

    def point(guess: int, candidates: int, value: int) -> Point:
        x = _LEFT + (_RIGHT - _LEFT) * guess / steps
        y = _BOTTOM - (_BOTTOM - _TOP) * math.log10(candidates) / height
        return Point(f"{x:.1f}%", f"{y:.1f}%", value)

    def labelled(guess: int, left: int) -> Point:
        """The label keeps clear of the solver's line, and of the ticks."""
        below = guess < len(solver) and solver[guess] > left > 2
        return point(guess, left, left)._replace(label_below=below)

    return Chart(
        Series([labelled(guess, left) for guess, left in enumerate(player)]),
        Series([point(guess, left, left) for guess, left in enumerate(solver)]),
        guesses=[point(guess, 1, guess) for guess in range(1, steps + 1)],
        levels=[point(0, 10**power, 10**power) for power in range(int(height) + 1)],
    )


class SkillChart(NamedTuple):
    """SVG paths in a box of 100 by 100. A template would be slow to write each mark."""

    line: str
    dots: str
    trend: str


def of_skill(scores: Sequence[int], trend: Trend | None) -> SkillChart:
    """Oldest first. The scale is always 0 to 100, so that a small change looks small."""
    last = len(scores) - 1

    def point(game: int, score: int) -> str:
        return f"{12 + 85 * (game / last if last > 0 else 0.5):.1f} {100 - score}"

    points = [point(game, score) for game, score in enumerate(scores)]
    return SkillChart(
        line="M" + "L".join(points),
        dots="".join(f"M{each}h.01" for each in points),
        trend=f"M{point(0, trend.start)}L{point(last, trend.end)}" if trend else "",
    )
