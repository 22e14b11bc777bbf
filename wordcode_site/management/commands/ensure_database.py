from typing import Any

from django.core.management import BaseCommand

from wordcode_site import setting_up


class Command(BaseCommand):
    help = (
        "Set up the database if it is empty, and fail if it has migrations pending. "
        "The commands that use the database begin with this."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        setting_up.require_ready()
