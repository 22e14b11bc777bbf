"""Slow work runs in processes of low priority, so that the operating system puts play first.

Each worker of the server has a process for each lane, started when it is first needed.
"""

import logging
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar, cast

import django
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _

from games import waiting
from games.refusals import TooMany, Unavailable

T = TypeVar("T")

RETRY_SECONDS = 2
MOST_AHEAD = 64

logger = logging.getLogger(__name__)


@dataclass
class Lane:
    niceness: int
    seconds: int
    """The longest that a job may wait for its turn, and then run."""
    most_jobs: int
    most_of_one_owner: int
    rests_after: float | None = None
    """Seconds without work after which its process ends, to give its memory back."""
    owners: list[Hashable] = field(default_factory=list)
    turn: threading.Lock = field(default_factory=threading.Lock)
    process: ProcessPoolExecutor | None = None
    rest: threading.Timer | None = None


# At the lowest priority, 19, a job would all but stand still on a machine that is full.
QUICK = Lane(niceness=10, seconds=30, most_jobs=32, most_of_one_owner=4)
"""For what a player waits for in the middle of a game: hints, reviews, the solver."""
LONG = Lane(niceness=14, seconds=600, most_jobs=8, most_of_one_owner=2, rests_after=30)
"""For downloads, imports and work done ahead, which must not stand in front of a hint."""

_ahead: dict[Hashable, Callable[[], bool]] = {}


def run(job: Callable[[], T], *, owner: Hashable, lane: Lane = QUICK) -> T:
    """The job's result or exception. It runs in the caller's language. Call it in no transaction.

    The job and its result are pickled. Reading either blocks the worker, so pass anything over
    100 KB by file or by id. Raises TooMany if the lane is full or `owner` has their share of it,
    and Unavailable if the process is killed or takes too long.
    """
    if len(lane.owners) >= lane.most_jobs or lane.owners.count(owner) >= lane.most_of_one_owner:
        raise _busy()
    lane.owners.append(owner)
    try:
        if not waiting.is_serving():  # Tests run it here, and still learn whether it can travel.
            return _copy(_copy(job)())
        with waiting.away_from_database():
            return _in_turn(job, lane)
    finally:
        lane.owners.remove(owner)


def run_ahead(key: Hashable, step: Callable[[], bool]) -> None:
    """Repeat a short step until it returns False, whenever nobody waits for the long lane.

    It is dropped if the key has one already, if there are too many, or outside the server.
    """
    if waiting.is_serving() and key not in _ahead and len(_ahead) < MOST_AHEAD:
        _ahead[key] = step
        if len(_ahead) == 1:
            threading.Thread(target=_work_ahead, daemon=True).start()


def stop() -> None:
    """For a worker that is ending, which would otherwise wait for the jobs under way."""
    for process in multiprocessing.active_children():
        process.kill()


def _work_ahead() -> None:
    while _ahead:
        while LONG.owners:
            time.sleep(0.1)
        key, step = next(iter(_ahead.items()))
        try:
            has_more = _in_turn(step, LONG)
        except Exception:
            logger.exception("The work ahead on %s failed.", key)
            has_more = False
        del _ahead[key]
        if has_more:
            _ahead[key] = step  # Behind the others.


def _in_turn(job: Callable[[], T], lane: Lane) -> T:
    """A process is given one job at a time, so that its death costs only that one."""
    if not lane.turn.acquire(timeout=lane.seconds):
        raise _busy()
    if lane.rest:
        lane.rest.cancel()
    try:
        return _submit(job, lane).result()
    except BrokenExecutor:
        logger.error("A process for slow work was killed, or ran for over %d s.", lane.seconds)
        _end_process(lane)
        raise Unavailable(_("That took too long or was interrupted. Please try again.")) from None
    finally:
        if lane.rests_after:
            lane.rest = threading.Timer(lane.rests_after, _end_process, [lane])
            lane.rest.daemon = True
            lane.rest.start()
        lane.turn.release()


def _submit(job: Callable[[], T], lane: Lane) -> Future[T]:
    # Spawned, because a fork would hold the worker's clients and connections open.
    lane.process = lane.process or ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), initializer=_begin, initargs=(lane.niceness,)
    )
    try:
        return lane.process.submit(_do, job, translation.get_language(), lane.seconds)
    except BrokenExecutor:  # It died while it was idle, which need cost nobody anything.
        _end_process(lane)
        return _submit(job, lane)


def _end_process(lane: Lane) -> None:
    if process := lane.process:
        lane.process = None
        process.shutdown(wait=False)


def _busy() -> TooMany:
    message = _("The server is busy with other players. Try again in a few seconds.")
    return TooMany(message, seconds=RETRY_SECONDS)


def _copy(value: T) -> T:
    return cast(T, pickle.loads(pickle.dumps(value)))


# The rest runs in the lane's process.


def _begin(niceness: int) -> None:
    os.nice(niceness)
    # A terminal and systemd signal the whole group. The worker still wants its answer.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
    django.setup()


def _end_with_the_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(0)


def _do(job: Callable[[], T], language: str, seconds: int) -> T:
    signal.alarm(seconds)  # Nothing handles it, so it ends the process even inside NumPy.
    try:
        with translation.override(language):
            return job()
    finally:
        connection.close()
        signal.alarm(0)
