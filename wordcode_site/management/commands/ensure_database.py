from typing import Any

from django.core.management import BaseCommand

from wordcode_site.operating import set_up, this_database


class Command(BaseCommand):
    help = (
        "Name the database, set it up if it is empty, and fail if it has migrations pending. "
        "The commands that use the database begin with this."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        # On stderr, because the caller's output may be data. Any other passes `stderr=stdout`.
        self.stderr.write(this_database.announcement(), style_func=str)
        is_new = not this_database.is_set_up()
        set_up.require_ready()
        if is_new:
            advice = f"It was empty, and is now set up. Not the site's? {this_database.WRONG_PLACE}"
            self.stderr.write(advice, style_func=str)
