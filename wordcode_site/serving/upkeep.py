"""What each worker does in the background, at intervals."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

import gevent
from django.conf import settings
from django.db import Error, connection

from games import waiting
from wordcode_site.operating import access_mode, chores, presence, this_database
from wordcode_site.serving import checkpoints

logger = logging.getLogger(__name__)

_kept_open: list[sqlite3.Connection] = []


def start() -> None:
    """Call this in a worker: nothing that it starts survives a fork."""
    _repeat("Chores", chores.do_what_is_due, chores.LOOK_EVERY)
    _repeat("Access", access_mode.read, access_mode.READ_EVERY)
    if not (file := this_database.sqlite_file()):
        _repeat("Postgres", _tend_postgres, presence.BEAT_EVERY)
        return
    # The last connection to close folds the log in and deletes it. That must not be a request's.
    _kept_open.append(sqlite3.connect(file))
    _kept_open[0].execute("PRAGMA schema_version").fetchall()
    if checkpoints.can_race():
        in_a_thread = partial(gevent.get_hub().threadpool.apply, checkpoints.make, [file])
        _repeat("Checkpoints", waiting.away_from_database()(in_a_thread), checkpoints.EVERY)


def _tend_postgres() -> None:
    # Left to itself, the pool would pause for longer and longer over each connection that died.
    connection.pool.open()  # type: ignore[attr-defined]
    connection.pool.check()  # type: ignore[attr-defined]
    presence.beat()


def _repeat(name: str, job: Callable[[], object], every: timedelta) -> None:
    """The log gets a line when a job begins to fail, and one when it works again."""

    def run() -> None:
        is_failing = False
        while True:
            try:
                with waiting.database_limit(settings.DATABASE_TIMEOUT):
                    job()
            except (Error, sqlite3.Error) as error:
                if not is_failing:
                    logger.error("%s: cannot use the database: %s", name, error)
                is_failing = True
            else:
                if is_failing:
                    logger.warning("%s: the database works again.", name)
                is_failing = False
            time.sleep(every.total_seconds())

    threading.Thread(target=run, daemon=True).start()
