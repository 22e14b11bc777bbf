"""Rationing the solver, so that it cannot starve players of a worker's threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import background, limits, players
from games.engine.priority import Rank, is_crowded, others_playing
from games.refusals import TooMany

RETRY_SECONDS = 2

# Requests that wait for the solver count against the limit, so that none waits for long.
seats = threading.BoundedSemaphore(settings.THREADS // 2)
# Two searches at once would end no sooner, and would leave players less of the interpreter.
_solving = threading.Lock()


def require_room() -> None:
    """Call this before any query. While play crowds the worker, a hint gets only its gaps."""
    if is_crowded() and (_solving.locked() or others_playing()):
        raise _busy()


@contextmanager
def turn(request: HttpRequest) -> Iterator[None]:
    """Wait for the solver, or raise TooMany if the visitor or the worker has had enough."""
    if not seats.acquire(blocking=False):
        raise _busy()
    try:
        # After the seat, so that turning a request away costs no write.
        if (player_id := players.find(request)) is None:
            limits.SOLVER_BY_ADDRESS.spend(limits.address(request))
        else:
            limits.SOLVER.spend(player_id)
        with background.behind_play(Rank.COACH), _solving:
            yield
    finally:
        seats.release()


def _busy() -> TooMany:
    message = _("The solver is busy with other players. Try again in a few seconds.")
    return TooMany(message, seconds=RETRY_SECONDS)
