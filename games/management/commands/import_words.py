from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from games.dictionaries import imports, plans
from games.dictionaries.changes import EditRefused
from games.dictionaries.reading import WordFileError, read_path
from games.dictionaries.report import ImportReport
from games.management.commands import _importing
from games.management.commands._words import WordsCommand


class Command(WordsCommand):
    help = "Adds a file's words to a dictionary, all or nothing. -v 2 lists every skipped line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        _importing.add_file_arguments(parser)
        parser.add_argument("--answers", action="store_true", help="the words may be secrets")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="remove the words not in the file; with --answers, make the answers not in the "
            "file guess-only",
        )
        parser.add_argument(
            "--bring-back",
            action="store_true",
            help="let removed words in the file come back, and never-suggested ones take its roles",
        )
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")

    def handle(self, *args: str, **given: Any) -> None:
        try:
            report = self._import(given)
        except (WordFileError, EditRefused) as error:
            raise _importing.refusal(error) from None
        if given["verbosity"]:
            lines = _importing.lines(
                report, dry_run=given["dry_run"], in_full=given["verbosity"] > 1
            )
            self.emit(_importing.printable(line) + "\n" for line in lines)
        if report.plan.obstacle:
            raise CommandError(report.plan.obstacle)

    def _import(self, given: dict[str, Any]) -> ImportReport:
        dictionary = self.dictionary(given["language"])
        reading = read_path(
            given["file"],
            dictionary.alphabet,
            language=dictionary.language,
            choices=_importing.choices(given),
        )
        mode = plans.ImportMode(
            answers=given["answers"], replace=given["replace"], bring_back=given["bring_back"]
        )
        if given["dry_run"]:
            return ImportReport(
                reading, plans.plan(dictionary=dictionary, reading=reading, mode=mode)
            )
        name = Path(given["file"]).name
        return imports.apply(dictionary=dictionary, reading=reading, mode=mode, name=name, by=None)
