from typing import Any

from django.core.management import BaseCommand, call_command

from accounts import removal


class Command(BaseCommand):
    help = (
        "Delete guests not seen for over a year with their games, and whatever has expired. "
        "An account's games are never touched."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("ensure_database")
        for what, count in removal.prune().items():
            self.stdout.write(f"Deleted {what}: {count}")
