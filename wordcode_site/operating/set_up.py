"""Bringing a database up to date, under a lock, so that several servers can start at once."""

from typing import Any

from django.apps import apps
from django.contrib.auth import get_permission_codename
from django.contrib.auth.models import Permission
from django.core.management import CommandError
from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

from games.dictionaries import shipped
from games.models import Dictionary
from wordcode_site.operating import access_mode
from wordcode_site.operating.locks import database_lock as database_lock
from wordcode_site.operating.locks import file_lock as file_lock


def upgrade() -> None:
    """Migrate, close or open the site, and load whichever word lists are new or corrected."""
    with database_lock():
        _migrate()
        access_mode.store_setting()
        shipped.load_changed()


def require_ready() -> None:
    """Set up an empty database, and leave any other as it is: servers may be running on it."""
    with database_lock():
        require_migrated()
        if not Dictionary.objects.exists():
            with transaction.atomic():
                shipped.load_changed()


def require_migrated() -> None:
    """Call this under the lock. Only an empty database is migrated: an operator backs up first."""
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        _migrate()
    elif _is_behind(executor):
        raise CommandError(
            "The database has migrations pending, so nothing was done. Back it up and stop any "
            "server of an earlier release, then run `wordcode migrate` or `wordcode serve`."
        )
    else:
        _complete_permissions()


class _Executor(MigrationExecutor):
    def apply_migration(
        self, state: ProjectState, migration: Migration, *arguments: Any, **options: Any
    ) -> ProjectState:
        """Django commits some migrations before it records them. After a kill in between, every
        start would fail on tables that already exist."""
        if not migration.atomic:
            return super().apply_migration(state, migration, *arguments, **options)
        # SQLite can switch its checks off only outside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            return super().apply_migration(state, migration, *arguments, **options)


def _migrate() -> None:
    executor = _Executor(connection)
    targets = executor.loader.graph.leaf_nodes()
    if plan := executor.migration_plan(targets):
        executor.loader.check_consistent_history(connection)
        applied = executor.loader.applied_migrations.keys() & executor.loader.graph.nodes.keys()
        state = executor.loader.project_state(sorted(applied))
        emit_pre_migrate_signal(0, False, connection.alias, apps=state.apps, plan=plan)
        executor.migrate(targets, plan)
    _complete_permissions()


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _complete_permissions() -> None:
    """Django makes them after the last migration, so a kill can leave some unmade."""
    wanted = set()
    for model in apps.get_models():
        meta = model._meta
        names = [get_permission_codename(action, meta) for action in meta.default_permissions]
        names += [name for name, _ in meta.permissions]
        wanted |= {(meta.app_label, name) for name in names}
    if wanted - set(Permission.objects.values_list("content_type__app_label", "codename")):
        emit_post_migrate_signal(0, False, connection.alias)
