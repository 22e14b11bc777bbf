from argparse import ArgumentParser
from typing import Any

from games.dictionaries import exporting
from games.management.commands._words import WordsCommand


class Command(WordsCommand):
    help = "Prints a dictionary's accepted words: folded, in order, in lower case, one a line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--answers", action="store_true", help="only the answers")
        parser.add_argument("--csv", action="store_true", help="add each word's role and spelling")
        parser.add_argument("--marks", action="store_true", help="as --csv, with each word's mark")
        parser.add_argument(
            "--excel", action="store_true", help="as --csv, marked so that Excel keeps the accents"
        )

    def handle(self, *args: str, **given: Any) -> None:
        dictionary = self.dictionary(given["language"])
        as_csv = given["csv"] or given["excel"] or given["marks"]
        text = exporting.words(
            dictionary=dictionary, answers=given["answers"], as_csv=as_csv, marks=given["marks"]
        )
        self.emit([exporting.BYTE_ORDER_MARK if given["excel"] else "", text])
