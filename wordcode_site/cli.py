"""The `wordcode` command, which is also manage.py."""

import os
import sys
from importlib.metadata import version


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordcode_site.settings")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start idle threads.
    if sys.argv[1:2] == ["serve"]:
        from gevent import monkey

        # Before Django is imported, or all of a worker's requests would share one connection.
        monkey.patch_all()
    _run()


def _run() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, load_command_class
    from django.db import Error

    from wordcode_site.serving import faults

    try:
        # Django itself would hide a bad setting behind "Unknown command".
        settings.INSTALLED_APPS  # noqa: B018
        with_files = any(argument.startswith("--answers") for argument in sys.argv)
        if sys.argv[1:] == ["--version"]:
            print(version("wordcode"))
        elif sys.argv[1:2] in (["solve"], ["benchmark_solver"]) and with_files:
            # These need nothing of the site, and loading it would take as long as solving.
            load_command_class("games", sys.argv[1]).run_from_argv(sys.argv)
        else:
            from wordcode_site.operating import this_database

            this_database.announce_for_django(sys.argv[1:])
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"wordcode: {error}")
    except (Error, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"wordcode: {faults.explained(error)}")
