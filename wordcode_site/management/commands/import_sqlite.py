from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from accounts.models import User
from games.models import Player
from wordcode_site import setting_up

SOURCE = "source"


class Command(BaseCommand):
    help = "Copy everything from a SQLite file into the empty Postgres database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="wordcode.sqlite3, from the data folder")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the Postgres database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        source = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {}}
        connections.settings[SOURCE] = connection.settings_dict | source
        with setting_up.database_lock():
            setting_up.require_migrated()
            _require_same_release(file)
            if Player.objects.exists() or User.objects.exists():
                raise CommandError("That Postgres database already has players. Use an empty one.")
            self.stdout.write(f"Copied {_copy_everything():,} rows.")


def _require_same_release(file: Path) -> None:
    try:
        theirs = set(MigrationRecorder(connections[SOURCE]).applied_migrations())
    except DatabaseError as error:
        raise CommandError(f"{file} is not a SQLite database: {error}.") from error
    if theirs != set(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            f"{file} is not a database of this release. Start this release on it once, then copy."
        )


@transaction.atomic
def _copy_everything() -> int:
    """Unlike dumpdata, this keeps every id, and every time to the microsecond."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    flush = connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models])
    with transaction.atomic(SOURCE), connection.cursor() as cursor:
        for statement in flush:
            cursor.execute(statement)
        copied = sum(map(_copy, models))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return copied


def _copy(model: type[Model]) -> int:
    fields = model._meta.concrete_fields
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    copied = 0
    with (
        connection.cursor() as cursor,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as stream,
    ):
        for row in rows.iterator():
            pairs = zip(fields, row, strict=True)
            stream.write_row([field.get_db_prep_save(v, connection) for field, v in pairs])
            copied += 1
    return copied
