"""Bringing a database up to date, under a lock, so that several servers can start at once."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.dictionaries import shipped
from games.models import Dictionary

_SET_UP_LOCK = 0x574F5244  # Any number that no other user of the database locks.


def upgrade() -> None:
    """Migrate, and load whichever word lists are new or corrected."""
    with database_lock():
        _migrate()
        shipped.load_changed()


def require_ready() -> None:
    """Set up an empty database, and leave any other as it is: servers may be running on it."""
    with database_lock():
        require_migrated()
        if not Dictionary.objects.exists():
            with transaction.atomic():
                shipped.load_changed()


def require_migrated() -> None:
    """Call this under the lock. Only an empty database is migrated: an operator backs up first."""
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        _migrate()
    elif _is_behind(executor):
        raise CommandError(
            "The database has migrations pending, so nothing was done. Back it up and stop any "
            "server of an earlier release, then run `wordcode migrate` or `wordcode serve`."
        )


def _migrate() -> None:
    if _is_behind(MigrationExecutor(connection)):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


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
