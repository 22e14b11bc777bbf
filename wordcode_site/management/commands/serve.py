from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from games import sharing
from wordcode_site import environment
from wordcode_site.operating import presence, set_up, this_database
from wordcode_site.serving import faults, health, server, static_files


class Command(BaseCommand):
    help = "Migrate, load or update the shipped dictionaries, and serve on HOST and PORT."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.PRODUCTION and not environment.text("TRUSTED_PROXY_COUNT"):
            environment.refuse(
                "TRUSTED_PROXY_COUNT",
                "must be set when SITE_URL is https, or all visitors would share one rate limit. "
                "It is the number of proxies that append to X-Forwarded-For, usually 1.",
            )
        listener = server.listen(settings.HOST, settings.PORT)
        if connection.vendor == "sqlite":
            faults.require_writable_sqlite()
        set_up.upgrade()
        health.require_room()
        presence.announce()
        with set_up.file_lock("static"):
            static_files.collect_if_changed()
        sharing.network_addresses += server.addresses(listener)
        here, *elsewhere = sharing.network_addresses
        self.stdout.write(f"Word Code is at {here}")
        for address in elsewhere:
            self.stdout.write(f"On this network: {address}")
        self.stdout.write(this_database.announcement())
        self.stdout.flush()
        server.Server(listener).run()
