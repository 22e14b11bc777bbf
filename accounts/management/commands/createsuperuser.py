import os
import sys
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError, call_command

_UNATTENDED = "Set DJANGO_SUPERUSER_PASSWORD, and pass --noinput --email ADDRESS."


class Command(createsuperuser.Command):
    help = "Make an admin, setting up the database first if need be."

    def execute(self, *args: Any, **options: Any) -> Any:
        # Django would report success in both cases, with nobody able to sign in.
        if options["interactive"] and not (options.get("stdin") or sys.stdin).isatty():
            raise CommandError(f"There is no terminal to ask in. {_UNATTENDED}")
        if not options["interactive"] and not os.environ.get("DJANGO_SUPERUSER_PASSWORD"):
            raise CommandError(f"The admin would have no password. {_UNATTENDED}")
        call_command("ensure_database", stderr=options.get("stdout") or sys.stdout)
        return super().execute(*args, **options)
