"""Failures of the database and the disk, in words that an operator can act on."""

import errno
import logging
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection

from games.waiting import DatabaseTimeout

OLDEST_SQLITE = (3, 35)  # For RETURNING.

_FULL = "the disk is full, or a quota is used up"
_READ_ONLY = "the database is read-only"
# By SQLite's error name, or Postgres's SQLSTATE.
_CAUSES = {
    "SQLITE_FULL": _FULL,
    "53100": _FULL,
    "SQLITE_IOERR": "the disk is full or failing",
    "SQLITE_READONLY": _READ_ONLY,
    "25006": _READ_ONLY,
    "42501": "the database's user lacks a permission",
    "SQLITE_BUSY": "the database is locked by another process",
    "SQLITE_CORRUPT": "the database is damaged",
    "SQLITE_NOTADB": "the database is damaged",
}


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def cause(error: BaseException) -> str:
    """A known cause, or nothing. It names no file or host, so anybody may be shown it."""
    for each in _chain(error):
        if isinstance(each, OSError) and each.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}:
            return _FULL
        code = getattr(each, "sqlite_errorname", None) or getattr(each, "sqlstate", None) or ""
        if known := _CAUSES.get("_".join(code.split("_")[:2])):
            return known
    return ""


def explained(error: Error | OSError) -> str:
    known = cause(error)
    if isinstance(error, OSError):
        return f"{known}: {error}" if known else str(error)
    where = (
        f"Check the file {connection.settings_dict['NAME']} and its disk."
        if connection.vendor == "sqlite"
        else "Check DATABASE_URL and that its server is running."
    )
    return f"cannot use the database: {f'{known} ({error})' if known else error}\n{where}"


def is_news(record: logging.LogRecord) -> bool:
    """A log filter. A wait that timed out gets no traceback: an outage would log thousands."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, DatabaseTimeout):
        record.exc_info = None
    return not (record.name == "gunicorn.error" and isinstance(error, TimeoutError))


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Word Code needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer. Use a newer Python, or set "
            "DATABASE_URL to a Postgres database."
        )


def require_writable_sqlite() -> None:
    """SQLite opens a file that it may not write to without a word, and fails at the first guess."""
    name = settings.DATABASES["default"]["NAME"]
    for path in (Path(name).parent, *(Path(f"{name}{end}") for end in ("", "-wal", "-shm"))):
        if os.path.exists(path) and not os.access(path, os.R_OK | os.W_OK):  # noqa: PTH110
            raise ImproperlyConfigured(
                f"cannot write to {path}. It belongs to user {path.stat().st_uid}, and this is "
                f"user {os.getuid()}. Correct that with chown or chmod."
            )
