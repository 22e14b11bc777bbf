from typing import Any

from django.core.management import BaseCommand

from wordcode_site.operating import chores, set_up, this_database


class Command(BaseCommand):
    help = (
        "Delete guests not seen for over a year with their games, and whatever has expired. "
        "An account's games are never touched. The server does this by itself, daily."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        this_database.require_existing()
        self.stdout.write(this_database.announcement())
        with set_up.database_lock():
            set_up.require_migrated()
        for what, count in chores.prune().items():
            self.stdout.write(f"Deleted {what}: {count}")
