"""Locks that let several servers start at once."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

_SET_UP_LOCK = 0x574F5244  # Any number that no other user of the database locks.


@contextmanager
def file_lock(name: str) -> Iterator[None]:
    """Exclude the other processes that share this data folder."""
    with (settings.DATA_DIR / f".{name}.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def database_lock() -> Iterator[None]:
    """Exclude the other processes that share this database, on any machine."""
    if connection.vendor != "postgresql":
        with file_lock("database"):
            yield
        return
    # Outside the pool, so that closing it frees the lock and a failure names its true cause.
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        holder = driver.connect(**connection.get_connection_params(), autocommit=True)
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
        yield
