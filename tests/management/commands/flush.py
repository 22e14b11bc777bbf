"""Replaces Django's flush, which follows each transactional test and is slower than most."""

from django.core.management import BaseCommand
from django.db import connection, transaction

FILLED_BY_MIGRATIONS = ("auth_", "django_content_type", "django_migrations")


class Command(BaseCommand):
    requires_system_checks = []
    stealth_options = (
        *("interactive", "database", "reset_sequences"),
        *("allow_cascade", "inhibit_post_migrate"),
    )

    @transaction.atomic  # Foreign keys are checked at its end.
    def handle(self, **options):
        with connection.cursor() as cursor:
            for table in connection.introspection.table_names(cursor):
                if not table.startswith(FILLED_BY_MIGRATIONS):
                    cursor.execute(f"DELETE FROM {table}")
