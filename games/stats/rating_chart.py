"""The chart of a player's puzzle rating."""

from typing import NamedTuple

from games.coach import chart
from games.puzzles import progress

_ROUND = 100
_LEAST_SPAN = 200  # So that a small change looks small.


class RatingChart(NamedTuple):
    values: list[int]
    """Oldest first: the rating before the first puzzle, then after each."""
    bottom: int
    top: int

    @property
    def puzzles(self) -> int:
        return len(self.values) - 1

    @property
    def paths(self) -> chart.SkillChart:
        span = self.top - self.bottom
        heights = [round(100 * (value - self.bottom) / span) for value in self.values]
        return chart.of_skill(heights, None)


def of(player_id: int | None) -> RatingChart | None:
    values = progress.history(player_id)
    if not values:
        return None
    bottom = min(values) // _ROUND * _ROUND
    top = -(-max(values) // _ROUND) * _ROUND
    return RatingChart(values, bottom, max(top, bottom + _LEAST_SPAN))
