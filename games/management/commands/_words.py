"""What the commands on a dictionary's words share."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any, cast

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from games.models import Dictionary


def language_code(given: str) -> str:
    """pt_BR is pt-br."""
    return given.lower().replace("_", "-")


class WordsCommand(BaseCommand):
    # The checks would load every page of the site.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("language", metavar="LANG", help="a dictionary's code, such as en")

    def dictionary(self, language: str) -> Dictionary:
        call_command("ensure_database")
        known = {dictionary.language: dictionary for dictionary in Dictionary.objects.all()}
        if found := known.get(language_code(language)):
            return found
        raise CommandError(
            f"There is no dictionary for {language!r}. Choose from {', '.join(sorted(known))}, "
            "or create it first, with add_dictionary or in the admin: Dictionaries, Add dictionary."
        )

    def emit(self, pieces: Iterable[str | bytes]) -> None:
        """Write UTF-8 whatever the locale, and stop quietly if the pipe is closed."""
        if reconfigure := getattr(self.stdout, "reconfigure", None):
            reconfigure(encoding="utf-8")
        try:
            for piece in pieces:
                if isinstance(piece, bytes):
                    cast(Any, self.stdout).buffer.write(piece)
                else:
                    self.stdout.write(piece, ending="")
            self.stdout.flush()
        except OSError as error:
            # Python flushes again as it exits, and would complain then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                raise CommandError(f"The output cannot be written: {error.strerror}.") from None
