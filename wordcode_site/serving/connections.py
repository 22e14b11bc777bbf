"""How the server's many requests share the database. A command has one plain connection."""

import itertools
import sqlite3
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse

from games import waiting
from wordcode_site.middleware import Handler

MOST_TO_POSTGRES = 8  # For each worker.
_PATIENCE_IN_ADMIN = 12  # An editor may wait for the lock that an import holds.


def prepare() -> None:
    """Call it once, before the workers are forked."""
    connection.close()
    config = connection.settings_dict
    if connection.vendor == "postgresql":
        config["CONN_HEALTH_CHECKS"] = True
        config["OPTIONS"]["pool"] = {
            "min_size": 2,
            "max_size": MOST_TO_POSTGRES,
            # Its pauses double, so a long series would be slow to notice that Postgres is back.
            "reconnect_timeout": 3,
        }
    else:
        # SQLite's own wait for its lock would stop the whole worker.
        config["OPTIONS"]["init_command"] += "; PRAGMA busy_timeout=0"


def middleware(get_response: Handler) -> Handler:
    def limited(request: HttpRequest) -> HttpResponse:
        patience = _PATIENCE_IN_ADMIN if request.path.startswith("/admin/") else 1
        with waiting.database_limit(settings.DATABASE_TIMEOUT * patience):
            return get_response(request)

    return limited


def wait_for_sqlite(connection: Any, **signal: Any) -> None:
    """For the signal `connection_created`."""
    if connection.vendor == "sqlite" and _when_unlocked not in connection.execute_wrappers:
        connection.execute_wrappers.append(_when_unlocked)


def _when_unlocked(execute: Callable[..., Any], *statement: Any) -> Any:
    """A transaction takes the lock as it begins, so a statement that was refused has done nothing.

    The request's time limit ends the tries.
    """
    for attempt in itertools.count(1):
        try:
            return execute(*statement)
        except OperationalError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        time.sleep(min(attempt, 50) / 1000)
    raise AssertionError
