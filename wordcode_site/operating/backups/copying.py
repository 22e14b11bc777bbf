"""Copying every table between SQLite and Postgres, a few rows at a time.

Unlike dumpdata, this keeps every id, and every time to the microsecond.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from wordcode_site.databases import LIFT_TIME_LIMITS

MOST_ROWS_AT_ONCE = 2000
_SAME_IN_BOTH = {str, int, bool, type(None)}


@contextmanager
def snapshot(database: Database) -> Iterator[None]:
    """Every read within sees the database as the first one did, and holds up no write."""
    with transaction.atomic(database.alias):
        if database.vendor == "postgresql":
            _run(database, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _run(database, LIFT_TIME_LIMITS)
        yield


def copy_everything(apps: Apps, *, source: Database, target: Database) -> int:
    """Replace the target's rows with the source's, in one transaction. Returns their number."""
    every_model = apps.get_models(include_auto_created=True)
    models = [model for model in every_model if model._meta.managed and not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias):
        if target.vendor == "postgresql":
            _run(target, LIFT_TIME_LIMITS)
        for statement in target.ops.sql_flush(no_style(), tables):
            _run(target, statement)
        copied = 0
        for model in models:
            copied += _write(target, model, _read(source, model, target))
            if model._meta.auto_field:
                _skip_ids(target, model, up_to=_last_id(source, model))
    return copied


def _fields(model: type[Model]) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _read(source: Database, model: type[Model], target: Database) -> Iterator[list[Any]]:
    """Each row, as the target stores it. JSON goes as text, which keeps `null` apart from NULL."""
    fields = _fields(model)
    columns: list[Any] = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields
    ]
    rows = model._base_manager.using(source.alias).order_by().values_list(*columns)
    # The tables whose rows can be megabytes, editions and uploads, are short.
    at_once = min(1 + rows.count() // 1000, MOST_ROWS_AT_ONCE)
    # The setting is for PgBouncer, which allows such a cursor within a transaction.
    source.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
    for row in rows.iterator(chunk_size=at_once):
        yield [
            value if type(value) in _SAME_IN_BOTH else field.get_db_prep_save(value, target)
            for field, value in zip(fields, row, strict=True)
        ]


def _write(target: Database, model: type[Model], rows: Iterable[list[Any]]) -> int:
    quote = target.ops.quote_name
    columns = [quote(str(field.column)) for field in _fields(model)]
    table = f"{quote(model._meta.db_table)} ({', '.join(columns)})"
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "sqlite":
            # Django's own executemany would keep every row in memory.
            statement = f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})"
            return int(target.connection.executemany(statement, rows).rowcount)
        with cursor.copy(f"COPY {table} FROM STDIN") as stream:
            for row in rows:
                stream.write_row(row)
        return int(cursor.rowcount)


def _last_id(database: Database, model: type[Model]) -> int:
    """The highest id ever given out. A session may still name a player who has been deleted."""
    if database.vendor == "sqlite":
        query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
        return _run(database, query, model._meta.db_table) or 0
    query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
    return _run(database, query, model._meta.db_table, model._meta.pk.column) or 0


def _skip_ids(database: Database, model: type[Model], *, up_to: int) -> None:
    """Only ever forwards, since Postgres does not roll a sequence back."""
    if up_to <= _last_id(database, model):
        return
    table = model._meta.db_table
    if database.vendor == "sqlite":
        _run(database, "DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run(database, "INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, up_to)
    else:
        statement = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
        _run(database, statement, table, model._meta.pk.column, up_to)


def _run(database: Database, statement: str, *values: Any) -> Any:
    """Returns the first value of the answer, if there is one."""
    with database.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchone()[0] if cursor.description else None
