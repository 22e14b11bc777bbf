"""How a request waits. One worker runs many, and each gives way to the others when it waits.

A request has a time limit, which ends a wait for a database that has frozen. Every other wait
belongs in `away_from_database`. Outside the server, none of this does anything.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import gevent
from django.db import OperationalError, connection
from gevent import monkey


class DatabaseTimeout(OperationalError):
    """An ordinary exception: psycopg's pool loses a connection to a waiter that `gevent.Timeout`
    has ended."""


class _Limit:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._timer: Any = None

    @property
    def is_running(self) -> bool:
        return self._timer is not None

    def start(self) -> None:
        request = gevent.getcurrent()
        error = DatabaseTimeout(f"no answer in {self._seconds} seconds")
        # It repeats, because the pool takes the error for one bad connection and tries the next.
        self._timer = gevent.get_hub().loop.timer(self._seconds, 0.25)
        self._timer.start(request.throw, error, update=True)

    def stop(self) -> None:
        self._timer.close()
        self._timer = None


_limit: ContextVar[_Limit | None] = ContextVar("limit", default=None)


def is_serving() -> bool:
    return bool(monkey.is_module_patched("socket"))


@contextmanager
def database_limit(seconds: float) -> Iterator[None]:
    """After that time, any wait raises DatabaseTimeout. The end gives the connection back."""
    if not is_serving():
        yield
        return
    limit = _Limit(seconds)
    token = _limit.set(limit)
    limit.start()
    try:
        yield
    finally:
        limit.stop()
        _limit.reset(token)
        connection.close()


@contextmanager
def away_from_database() -> Iterator[None]:
    """For a wait on a client, the pool, news or another server. The time limit starts anew after.

    It gives the connection back, so use it outside a transaction, and make no query within it.
    """
    limit = _limit.get()
    if limit is None or not limit.is_running:
        yield
        return
    if not connection.in_atomic_block:
        connection.close()
    limit.stop()
    try:
        yield
    finally:
        limit.start()
