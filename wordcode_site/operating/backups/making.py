"""Making a backup, of this release's database or of an earlier one's, while it is in use."""

from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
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
    # The models as Postgres has them, which before an upgrade are not this release's.
    apps = loader.project_state(applied).apps
    with sqlite_files.opened(file, "backup") as sqlite:
        # Running the migrations would give the same tables, and take seconds.
        with sqlite.schema_editor() as editor:
            for model in apps.get_models():
                if model._meta.can_migrate(sqlite):
                    editor.create_model(model)
            recorder = MigrationRecorder(sqlite)
            editor.create_model(recorder.Migration)
            recorder.migration_qs.bulk_create(MigrationRecorder(postgres).migration_qs.all())
        with copying.snapshot(postgres):
            copying.copy_everything(apps, source=postgres, target=sqlite)


def is_ahead(loader: MigrationLoader) -> bool:
    """Whether the loader's database has a migration that this release has never heard of."""
    squashed = {node for each in loader.disk_migrations.values() for node in each.replaces}
    return bool({*loader.applied_migrations} - {*loader.disk_migrations} - squashed)
