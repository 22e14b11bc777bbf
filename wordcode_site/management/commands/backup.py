import os
import shutil
import stat
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from wordcode_site.models import Chore
from wordcode_site.operating import chores, presence, this_database
from wordcode_site.operating.backups import archive, making, restoring


class Command(BaseCommand):
    help = "Write the database and the secret key to one file. It is safe while the server runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="replaced if it exists; - for stdout")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        report = self.stderr if file == "-" else self.stdout
        began = timezone.now()
        this_database.require_existing()
        report.write(this_database.announcement(), style_func=str)
        try:
            _require_the_servers_key()
            size = _to_stdout() if file == "-" else _to_file(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except DatabaseError as error:
            raise CommandError(f"The backup failed, and {file} is unchanged: {error}") from error
        where = "standard output" if file == "-" else file
        report.write(f"Backed up to {where}: {size / 1e6:,.1f} MB.", style_func=str)
        try:
            if this_database.has_table(Chore):
                chores.record(Chore.Name.BACKUP, at=began)
        except DatabaseError as error:  # A full or read-only database is still worth saving.
            self.stderr.write(f"The status page will not know of this backup: {error}")


def _require_the_servers_key() -> None:
    if not presence.key_is_the_servers():
        raise CommandError(
            "This command's secret key is not the server's, so no backup was made. Give it the "
            "server's SECRET_KEY or WORDCODE_DATA_DIR. If you have changed the key, start the "
            "server with the new one first."
        )


def _to_file(file: Path) -> int:
    file = file.expanduser().resolve()
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} is a folder or a device. Name a file, such as backup.zip.")
    if file in _own_files():
        raise CommandError(f"{file} is the site's own data. Name another file.")
    with archive.scratch(file.parent) as folder:
        archive.put_in_place(making.make(folder=folder), file)
    return file.stat().st_size


def _own_files() -> list[Path]:
    files = [restoring.key_file().resolve()]
    if database := this_database.sqlite_file():
        files += [Path(f"{database.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")]
    return files


def _to_stdout() -> int:
    if sys.stdout.isatty():
        raise CommandError("Standard output is a terminal. Redirect it, or name a file.")
    if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):  # A shell makes it readable by all.
        os.fchmod(sys.stdout.fileno(), 0o600)
    with archive.scratch(settings.DATA_DIR) as folder:
        file = making.make(folder=folder)
        with file.open("rb") as stream:
            shutil.copyfileobj(stream, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return file.stat().st_size
