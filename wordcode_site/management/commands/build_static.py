from typing import Any

from django.core.management import BaseCommand

from wordcode_site.serving import static_files


class Command(BaseCommand):
    help = "Hash and compress the static files now, so that `serve` need not. For images."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        static_files.collect_if_changed()
