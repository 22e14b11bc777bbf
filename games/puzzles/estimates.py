"""The arithmetic of ratings: Weng and Lin's Bradley-Terry model, on Elo's scale. No clock."""

from math import exp, log, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

LOWEST = 100.0
SCALE = 400 / log(10)
"""A lead of 400 points is odds of ten to one."""
AIM_BELOW = 240
"""Three solves in four would be 191 points, were both ratings exact and no player careless."""
DRIFT = 10.0
"""Added to the doubt at each puzzle, so that a rating can follow a player who improves."""


def _in_full(*_: object) -> float:
    """The library's default damping is for many rivals. With one, doubt would hardly shrink."""
    return 1.0


_MODEL = BradleyTerryFull(beta=SCALE / sqrt(2), tau=DRIFT, gamma=_in_full)


class Estimate(NamedTuple):
    value: float
    deviation: float


def chance(player: Estimate, puzzle: Estimate) -> float:
    """Of a solve. The library's own prediction is by another curve than its updates."""
    spread = sqrt(SCALE**2 + player.deviation**2 + puzzle.deviation**2)
    return 1 / (1 + exp((puzzle.value - player.value) / spread))


def after(player: Estimate, puzzle: Estimate, *, is_solve: bool) -> tuple[Estimate, Estimate]:
    """Both of them. The player's moves by at least a point, so that every result shows."""
    sides = [[_MODEL.rating(*side)] for side in (player, puzzle)]
    [[mine], [its]] = _MODEL.rate(sides, scores=[float(is_solve), float(not is_solve)])
    value = max(mine.mu, player.value + 1) if is_solve else min(mine.mu, player.value - 1)
    return Estimate(max(value, LOWEST), mine.sigma), Estimate(its.mu, its.sigma)
