from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from games.dictionaries import exports
from games.management.commands._words import WordsCommand
from games.refusals import EditRefused


class Command(WordsCommand):
    help = "Prints a dictionary's accepted words: folded, in order, in lower case, one a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--answers", action="store_true", help="only the answers")
        form = parser.add_mutually_exclusive_group()
        form.add_argument(
            "--csv", action="store_true", help="add the role, spelling, mark and definition"
        )
        form.add_argument("--xlsx", action="store_true", help="the same, as a workbook of text")
        parser.add_argument(
            "--excel", action="store_true", help="as --csv, marked so that Excel keeps the accents"
        )

    def handle(self, *args: str, **given: Any) -> None:
        dictionary, answers = self.dictionary(given["language"]), given["answers"]
        if not given["xlsx"]:
            as_csv = given["csv"] or given["excel"]
            text = exports.words(dictionary=dictionary, answers=answers, as_csv=as_csv)
            self.emit([exports.BYTE_ORDER_MARK if given["excel"] else "", text])
        elif self.stdout.isatty():
            raise CommandError("A workbook is not text. Send it to a file: --xlsx > words.xlsx")
        else:
            try:
                self.emit([exports.workbook(dictionary=dictionary, answers=answers)])
            except EditRefused as refusal:
                raise CommandError(str(refusal)) from None
