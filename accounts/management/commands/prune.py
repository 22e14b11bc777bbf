from typing import Any

from django.core.management import BaseCommand

from accounts import removal
from games.dictionaries import shipped


class Command(BaseCommand):
    help = (
        "Delete guests not seen for over a year with their games, and whatever has expired. "
        "An account's games are never touched."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        shipped.require_ready()
        for what, count in removal.prune().items():
            self.stdout.write(f"Deleted {what}: {count}")
