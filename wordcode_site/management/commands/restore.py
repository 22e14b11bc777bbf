import shutil
import sqlite3
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from wordcode_site import environment
from wordcode_site.operating import this_database
from wordcode_site.operating.backups import archive, restoring


class Command(BaseCommand):
    help = "Bring back the database and the secret key from a backup. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="from `wordcode backup`; - for stdin")
        parser.add_argument(
            "--overwrite",
            "--force",
            action="store_true",
            help="replace a database that has players, and lose what it holds",
        )

    def handle(self, *args: Any, file: str, overwrite: bool, **options: Any) -> None:
        self.stdout.write(this_database.announcement())
        try:
            with archive.scratch(settings.DATA_DIR) as folder:
                source = _from_stdin(folder) if file == "-" else Path(file).expanduser()
                if not source.is_file():
                    raise CommandError(f"There is no file at {source}.")
                backup = restoring.restore(file=source, folder=folder, overwrite=overwrite)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore {file}: {error}") from error
        self.stdout.write(f"Restored the backup of {backup.made_at:%Y-%m-%d %H:%M} UTC.")
        if environment.text("SECRET_KEY") not in {"", backup.key}:
            self.stderr.write(
                "Warning: SECRET_KEY is not the backup's, so every account will be signed out. "
                f"To avoid that, set it to the key in {restoring.key_file()} before you start."
            )


def _from_stdin(folder: Path) -> Path:
    if sys.stdin.isatty():
        raise CommandError("Standard input is a terminal. Redirect it, or name a file.")
    file = folder / "backup.zip"
    with file.open("wb") as stream:
        shutil.copyfileobj(sys.stdin.buffer, stream)
    return file
