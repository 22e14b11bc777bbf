"""Letting play go first among the threads of one process.

Python runs one thread at a time. A request gives the interpreter up at every trip to the database,
and beside a thread that only computes it waits up to 5 ms to get it back, dozens of times over.
So long work calls `give_way` every millisecond or so, and stands still while a request runs.
"""

import math
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

# A request that has run for longer is waiting for something else, such as a mail server.
PATIENCE = 0.25
# However busy play is, other work gets a slice after each pause. A rank shares a tenth of the time.
LONGEST_PAUSE, SLICE = 0.045, 0.005
# With more requests than this running, on average over about a second, the gaps between them are
# not free either: the database and the other workers need the processor. One client stays below it.
_CROWD = 1.0
# How soon a request gets the interpreter from work that is between two calls of `give_way`.
_QUICK_SWITCH = 0.0005
_USUAL_SWITCH = sys.getswitchinterval()


class Rank(IntEnum):
    """Each gives way to those before it."""

    PLAY = 0
    COACH = 1
    BACKGROUND = 2


class _Task(NamedTuple):
    rank: Rank
    began: float


class _Own(threading.local):
    rank = Rank.PLAY
    slice_ends = 0.0


class _Load:
    """Seconds spent in play, each fading by a factor of e a second."""

    def __init__(self) -> None:
        self._level, self._at = 0.0, time.monotonic()

    def add(self, seconds: float) -> float:
        now = time.monotonic()
        self._level, self._at = self._level * math.exp(self._at - now) + seconds, now
        return self._level


_load = _Load()
_own = _Own()
_tasks: dict[int, _Task] = {}  # By thread.
_changed = threading.Condition()


@contextmanager
def running(rank: Rank) -> Iterator[None]:
    """Run this thread's work at a rank. Blocks may be nested."""
    outer = _tasks.get(threading.get_ident())
    _register(_Task(rank, time.monotonic()))
    try:
        yield
    finally:
        _register(outer and _Task(outer.rank, time.monotonic()))


def give_way() -> None:
    """Pause while more urgent work runs. It does nothing in play, or outside `running`.

    Do not call it while holding a lock or a transaction that play may need.
    """
    if _own.rank is Rank.PLAY or time.monotonic() < _own.slice_ends:
        return
    with _changed:
        sharing = sum(task.rank is _own.rank for task in _tasks.values())
        if not _changed.wait_for(_is_clear, LONGEST_PAUSE * sharing):
            _own.slice_ends = time.monotonic() + SLICE


def others_playing() -> int:
    """How many requests of play are running beside this thread's."""
    with _changed:
        return _other_ranks().count(Rank.PLAY)


def is_crowded() -> bool:
    with _changed:
        return _load.add(0) > _CROWD


def _is_clear() -> bool:
    return not is_crowded() and all(rank >= _own.rank for rank in _other_ranks())


def _other_ranks() -> list[Rank]:
    """Of the other threads' work that is still worth waiting for."""
    recently, me = time.monotonic() - PATIENCE, threading.get_ident()
    return [rank for thread, (rank, began) in _tasks.items() if thread != me and began > recently]


def _register(task: _Task | None) -> None:
    _own.rank = task.rank if task else Rank.PLAY
    with _changed:
        if (ended := _tasks.get(threading.get_ident())) and ended.rank is Rank.PLAY:
            _load.add(min(time.monotonic() - ended.began, PATIENCE))
        if task:
            _tasks[threading.get_ident()] = task
        else:
            del _tasks[threading.get_ident()]
        is_computing = any(rank is not Rank.PLAY for rank, _ in _tasks.values())
        sys.setswitchinterval(_QUICK_SWITCH if is_computing else _USUAL_SWITCH)
        _changed.notify_all()
