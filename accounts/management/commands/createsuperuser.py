from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from games.dictionaries import shipped


class Command(createsuperuser.Command):
    help = "Make an admin, setting up the database first if need be."

    def execute(self, *args: Any, **options: Any) -> Any:
        shipped.prepare()
        return super().execute(*args, **options)
