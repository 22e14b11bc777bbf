"""A visitor's turn with the solver."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from games import limits, pool
from games.play import players

T = TypeVar("T")


def take_turn(request: HttpRequest, job: Callable[[], T]) -> T:
    """Run the job in the pool. Raises TooMany if the visitor or the pool has had enough."""
    player_id = players.find(request)
    owner = player_id or limits.address(request)
    (limits.SOLVER if player_id else limits.SOLVER_BY_ADDRESS).spend(owner)
    return pool.run(job, owner=owner)
