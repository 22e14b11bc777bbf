"""Running slow work behind play. `games.engine.priority` says how it gives way."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connection
from django.http import HttpRequest, HttpResponse

from games.engine.priority import Rank, give_way, running

Handler = Callable[[HttpRequest], HttpResponse]

MOST_JOBS = 64

logger = logging.getLogger(__name__)

# The server sets this, so that slow work leaves its place among a worker's threads to play.
step_aside: Callable[[], AbstractContextManager[None]] = nullcontext

_jobs: dict[Hashable, Callable[[], object]] = {}  # In order. The first is being done.
_jobs_changed = threading.Condition()


def middleware(get_response: Handler) -> Handler:
    """Every request counts as play, except while it says otherwise."""

    def as_play(request: HttpRequest) -> HttpResponse:
        with running(Rank.PLAY):
            return get_response(request)

    return as_play


@contextmanager
def behind_play(rank: Rank = Rank.BACKGROUND) -> Iterator[None]:
    """For slow work that a request waits for. Use it outside any transaction."""
    release_connection()
    with step_aside(), running(rank):
        yield


def release_connection() -> None:
    """Hand a pooled connection back before a wait. The next query takes one again."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def submit(key: Hashable, job: Callable[[], object]) -> bool:
    """Do a job later, on this process's one background thread. A failure is logged.

    Returns False, and drops the job, if one with the same key is waiting or being done, or if the
    queue is full. Jobs end with the process, so submit only what can be asked for again.
    """
    with _jobs_changed:
        if key in _jobs or len(_jobs) >= MOST_JOBS:
            return False
        if not _jobs:
            threading.Thread(target=_work, name="background", daemon=True).start()
        _jobs[key] = job
    return True


def wait(seconds: float | None = None) -> bool:
    """Wait for every job to end. Returns False if the time runs out first."""
    with _jobs_changed:
        return _jobs_changed.wait_for(lambda: not _jobs, seconds)


def _work() -> None:
    while True:
        with _jobs_changed:
            key, job = next(iter(_jobs.items()))
        try:
            _do(job)
        except Exception:
            logger.exception("The background job %s failed.", key)
        with _jobs_changed:
            del _jobs[key]
            _jobs_changed.notify_all()
            if not _jobs:
                return


def _do(job: Callable[[], object]) -> None:
    try:
        with running(Rank.BACKGROUND):
            give_way()
            job()
    finally:
        connection.close()
