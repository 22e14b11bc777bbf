"""Locks between processes. One that has to wait says so, and a kill frees what it held."""

import fcntl
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from wordcode_site import databases
from wordcode_site.serving import faults

_SET_UP_LOCK = 0x574F5244  # Any number that no other user of the database locks.


@contextmanager
def _saying_if_slow(what: str) -> Iterator[None]:
    def say() -> None:
        print(f"Waiting for {what}", file=sys.stderr, flush=True)

    timer = threading.Timer(3, say)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def open_lock(path: Path) -> int:
    try:
        # A command run with sudo leaves a file that we may only read. Except on NFS, that will do.
        access = os.O_RDONLY if path.exists() and not os.access(path, os.W_OK) else os.O_RDWR
        return os.open(path, access | os.O_CREAT, 0o644)
    except (PermissionError, IsADirectoryError) as error:
        raise ImproperlyConfigured(
            f"cannot open {path}: {error.strerror}. It holds no data: delete it."
        ) from error


def take(descriptor: int) -> bool:
    """False if another process has the lock."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def file_lock(name: str) -> Iterator[None]:
    """Exclude the other processes that share this data folder."""
    path = settings.DATA_DIR / f".{name}.lock"
    descriptor = open_lock(path)
    try:
        with _saying_if_slow(f"another Word Code process, which holds {path}."):
            while not take(descriptor):
                time.sleep(0.1)  # A blocking call would keep the server from saying that it waits.
        yield
    finally:
        os.close(descriptor)


@contextmanager
def database_lock() -> Iterator[None]:
    """Exclude the other processes that share this database, on any machine."""
    if connection.vendor != "postgresql":
        faults.require_recent_sqlite()
        with file_lock("database"):
            yield
        return
    # A connection of its own, because the lock lasts only as long as its transaction.
    driver = connection.Database  # type: ignore[attr-defined]
    with connection.wrap_database_errors:
        holder = driver.connect(**connection.get_connection_params())
    with closing(holder):
        with connection.wrap_database_errors:
            _take_lock(holder)
        with _saying_if_slow("a second connection to Postgres. A pooler must allow at least two."):
            connection.cursor().execute("SELECT 1")
        yield


def _take_lock(holder: Any) -> None:
    """The lock lasts as long as a transaction, since a pooler keeps sessions open for others."""
    attempt = f"SELECT pg_try_advisory_xact_lock({_SET_UP_LOCK})"
    with _saying_if_slow(
        "another Word Code process to set up the database. If none is running, restart the "
        f"pooler, or end the session that holds Postgres's advisory lock {_SET_UP_LOCK}."
    ):
        while not holder.execute(attempt).fetchone()[0]:
            holder.rollback()  # The process that we wait for may need the pooler's connection.
            time.sleep(0.1)
    holder.execute(databases.LIFT_TIME_LIMITS)
