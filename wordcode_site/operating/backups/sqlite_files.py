"""Connections beside the usual one. Each lasts for a `with` block, in one thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite


@contextmanager
def opened(file: Path, alias: str) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file under an alias. Migrations can run only under the default one."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
    with _installed(SQLite(connection.settings_dict | config, alias)) as database:
        yield database


@contextmanager
def _installed(database: BaseDatabaseWrapper) -> Iterator[BaseDatabaseWrapper]:
    alias = database.alias
    usual = connections[alias] if alias == DEFAULT_DB_ALIAS else None
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        if usual:
            connections[alias] = usual
        else:
            del connections[alias]
