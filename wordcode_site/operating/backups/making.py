"""Making a backup, of this release's database or of an earlier one's, while it is in use."""

from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from wordcode_site.operating.backups import archive, copying, sqlite_files


def make(*, folder: Path) -> Path:
    """Returns the backup file, which is in `folder`."""
    copy, file = folder / archive.DATABASE, folder / "backup.zip"
    backup = archive.Backup(copy, settings.SECRET_KEY, version("wordcode"), timezone.now())
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(copy)])
    else:
        _copy_postgres(copy)
    archive.pack(backup, file)
    return file


def _copy_postgres(file: Path) -> None:
    postgres = connections[DEFAULT_DB_ALIAS]
    loader = MigrationLoader(postgres)
    if is_ahead(loader):
        raise CommandError("A newer release has migrated this database. Back up with that release.")
    applied = [node for node in loader.applied_migrations if node in loader.graph.nodes]
    with sqlite_files.opened(file, DEFAULT_DB_ALIAS) as sqlite:
        executor = MigrationExecutor(sqlite)
        needed = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        plan = [step for step in needed if (step[0].app_label, step[0].name) in applied]
        # The models as Postgres has them, which before an upgrade are not this release's.
        apps = executor.migrate(applied, plan).apps
    with sqlite_files.opened(file, "backup") as sqlite, copying.snapshot(postgres):
        copying.copy_everything(apps, source=postgres, target=sqlite)


def is_ahead(loader: MigrationLoader) -> bool:
    """Whether the loader's database has a migration that this release has never heard of."""
    squashed = {node for each in loader.disk_migrations.values() for node in each.replaces}
    return bool({*loader.applied_migrations} - {*loader.disk_migrations} - squashed)
