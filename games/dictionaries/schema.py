"""Migrating the database. Call these under `database_lock`."""

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def migrate() -> None:
    if _is_behind(MigrationExecutor(connection)):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def require_current() -> None:
    """Only an empty database is migrated: an operator backs up before an upgrade."""
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        migrate()
    elif _is_behind(executor):
        raise CommandError(
            "The database has migrations pending, so nothing was done. Back it up and stop any "
            "server of an earlier release, then run `wordcode migrate` or `wordcode serve`."
        )


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
