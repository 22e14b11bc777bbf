from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from wordcode_site import faults, health, heap, server, setting_up, static_files, this_database


class Command(BaseCommand):
    help = "Migrate, load or update the shipped dictionaries, and serve on HOST and PORT."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        heap.tighten()
        listener = server.listen(settings.HOST, settings.PORT)
        if connection.vendor == "sqlite":
            faults.require_writable_sqlite()
        setting_up.upgrade()
        health.require_room()
        with setting_up.file_lock("static"):
            static_files.collect_if_changed()
        here, *elsewhere = server.addresses(listener)
        self.stdout.write(f"Word Code is at {here}")
        for address in elsewhere:
            self.stdout.write(f"On this network: {address}")
        self.stdout.write(this_database.announcement())
        self.stdout.flush()
        if settings.PRODUCTION and not settings.TRUSTED_PROXY_COUNT:
            self.stderr.write(
                "TRUSTED_PROXY_COUNT is 0, so all visitors behind your proxy share one rate limit."
            )
        server.Server(listener).run()
