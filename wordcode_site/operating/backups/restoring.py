"""Restoring a backup. It is checked and upgraded as a copy, before the site's data is touched."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from games.models import Player
from wordcode_site.models import Chore
from wordcode_site.operating import access_mode, chores, presence, set_up, this_database
from wordcode_site.operating.backups import archive, copying, sqlite_files
from wordcode_site.operating.backups.making import is_ahead


def key_file() -> Path:
    return Path(settings.DATA_DIR) / archive.KEY


def restore(*, file: Path, folder: Path, overwrite: bool) -> archive.Backup:
    """`folder` is for drafts, and must be on the data folder's disk."""
    backup = archive.unpack(file, folder)
    key = folder / archive.KEY
    key.write_text(backup.key)
    with set_up.database_lock():
        presence.require_no_server()
        if not overwrite:
            _require_no_players()
        _prepare(backup, closed=access_mode.must_stay_closed())
        if target := this_database.sqlite_file():
            _replace_sqlite(target, backup.database)
        else:
            _require_usable_postgres()
            into_postgres(backup.database)
        archive.put_in_place(key, key_file())
    return backup


def _prepare(backup: archive.Backup, *, closed: bool) -> None:
    with sqlite_files.opened(backup.database, DEFAULT_DB_ALIAS) as copy:
        try:
            with copy.cursor() as cursor:
                [verdict] = cursor.execute("PRAGMA quick_check(1)").fetchone()
            executor = MigrationExecutor(copy)
        except DatabaseError as error:
            raise archive.Damaged(error) from error
        if verdict != "ok" or not executor.loader.applied_migrations:
            raise archive.Damaged("the database in it is not whole")
        if is_ahead(executor.loader):
            raise archive.TooNew(backup.release)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        if closed:
            access_mode.close()
        chores.record(Chore.Name.BACKUP, at=backup.made_at)
        Chore.objects.filter(name=Chore.Name.SERVE).update(done_at=None)


def has_players() -> bool:
    return Player.objects.exists() or User.objects.exists()


def _require_no_players() -> None:
    remedy = "Nothing was changed. To replace it with the backup, add --overwrite."
    try:
        if this_database.is_set_up() and has_players():
            raise CommandError(f"That database already has players. {remedy}")
    except DatabaseError as error:
        raise CommandError(f"That database cannot be read: {error}. {remedy}") from error


def _replace_sqlite(target: Path, source: Path) -> None:
    connection.close()
    try:
        _copy_pages(target, source)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in {sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT}:
            raise
        for suffix in ("-wal", "-shm", ""):
            Path(f"{target}{suffix}").unlink(missing_ok=True)
        _copy_pages(target, source)


def _copy_pages(target: Path, source: Path) -> None:
    """In one transaction. Renaming a file into place would pair it with the old one's log."""
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _require_usable_postgres() -> None:
    if is_ahead(MigrationLoader(connection)):
        raise CommandError("A newer release has migrated that database. Restore into an empty one.")
    set_up.require_migrated()


def into_postgres(file: Path) -> int:
    """Replace every row with those of a SQLite file of this release. Returns their number."""
    with sqlite_files.opened(file, "source") as source, copying.snapshot(source):
        return copying.copy_everything(apps, source=source, target=connections[DEFAULT_DB_ALIAS])
