from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from wordcode_site.operating import access_mode, presence, set_up, this_database
from wordcode_site.operating.backups import restoring, sqlite_files


class Command(BaseCommand):
    help = "Copy everything from a SQLite file into the empty Postgres database at DATABASE_URL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="wordcode.sqlite3, from the data folder")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the Postgres database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        self.stdout.write(this_database.announcement())
        with set_up.database_lock():
            presence.require_no_server()
            set_up.require_migrated()
            _require_same_release(file)
            if restoring.has_players():
                raise CommandError("That Postgres database already has players. Use an empty one.")
            closed = access_mode.must_stay_closed()
            with transaction.atomic():
                copied = restoring.into_postgres(file)
                if closed:
                    access_mode.close()
            self.stdout.write(f"Copied {copied:,} rows.")


def _require_same_release(file: Path) -> None:
    try:
        with sqlite_files.opened(file, "source") as source:
            theirs = set(MigrationRecorder(source).applied_migrations())
    except DatabaseError as error:
        raise CommandError(f"{file} is not a SQLite database: {error}.") from error
    if theirs != set(MigrationRecorder(connection).applied_migrations()):
        raise CommandError(
            f"{file} is not a database of this release. Start this release on it once, then copy."
        )
