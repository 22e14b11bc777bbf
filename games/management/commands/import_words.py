from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from games.dictionaries import importing, planning
from games.dictionaries.changes import EditRefused
from games.dictionaries.reading import Choices, Outline, Reading, WordFileError, read_path
from games.dictionaries.report import Report
from games.management.commands._words import WordsCommand

MOST_PER_REASON = 50
_CHOICES = {
    "--sheet": ("NAME", "the workbook's sheet"),
    "--header": ("LINE", "the header's line, or none; the lines above it are not read"),
    "--word-column": ("COLUMN", "the words, or all to read every column"),
    "--role-column": ("COLUMN", "the roles, or none"),
    "--spelling-column": ("COLUMN", "the spellings, or none"),
}


class Command(WordsCommand):
    help = "Adds a file's words to a dictionary, all or nothing. -v 2 lists every skipped line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", help="text, CSV, TSV, .xlsx, JSON or hunspell")
        parser.add_argument("--answers", action="store_true", help="the words may be secrets")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="remove the words not in the file; with --answers, make the answers not in the "
            "file guess-only",
        )
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
        table = parser.add_argument_group(
            "how to read the file", "A COLUMN is its name in the header, or its number from 1."
        )
        for option, (metavar, text) in _CHOICES.items():
            table.add_argument(option, metavar=metavar, default="", help=text)

    def handle(self, *args: str, **given: Any) -> None:
        try:
            report = self._import(given)
        except (WordFileError, EditRefused) as error:
            raise CommandError("\n".join(map(_printable, _refusal(error)))) from None
        if given["verbosity"]:
            lines = _lines(report, dry_run=given["dry_run"], in_full=given["verbosity"] > 1)
            self.emit(_printable(line) + "\n" for line in lines)
        if report.plan.obstacle:
            raise CommandError(report.plan.obstacle)

    def _import(self, given: dict[str, Any]) -> Report:
        dictionary = self.dictionary(given["language"])
        choices = Choices(*(str(given[option[2:].replace("-", "_")]) for option in _CHOICES))
        reading = read_path(
            given["file"], dictionary.folding, language=dictionary.language, choices=choices
        )
        mode = planning.Mode(answers=given["answers"], replace=given["replace"])
        if given["dry_run"]:
            return Report(reading, planning.plan(dictionary=dictionary, reading=reading, mode=mode))
        name = Path(given["file"]).name
        return importing.apply(
            dictionary=dictionary, reading=reading, mode=mode, name=name, by=None
        )


def _refusal(error: WordFileError | EditRefused) -> Iterator[str]:
    yield f"{error} Nothing was changed."
    if isinstance(error, WordFileError) and error.outline:
        yield from _first_rows(error.outline)
        yield f"To choose, use {', '.join(_CHOICES)}. --help explains them."


def _first_rows(outline: Outline) -> Iterator[str]:
    if outline.rows:
        sheet = outline.taken.sheet
        yield f"The sheet “{sheet}” begins:" if sheet else "The file begins:"
    for line, cells in outline.rows:
        yield f"{line:5}  {' | '.join(cells)}"


def _lines(report: Report, *, dry_run: bool, in_full: bool) -> Iterator[str]:
    if dry_run:
        yield from _first_rows(report.reading.outline)
    yield from report.how_it_was_read()
    yield from _skipped(report.reading, in_full=in_full)
    yield from map(str, report.groups)
    yield from (f"Note: {warning}" for warning in report.warnings())
    yield f"{report.plan.dictionary}: {report.summary}."
    if dry_run:
        yield "This was a dry run: nothing was changed."


def _skipped(reading: Reading, *, in_full: bool) -> Iterator[str]:
    skipped = reading.skipped
    counts = skipped.counts
    firsts = (islice(skipped.positions(reason), MOST_PER_REASON) for reason in counts)
    for position in range(len(skipped)) if in_full else sorted(chain(*firsts)):
        line, text, reason = skipped[position]
        yield f"Skipped line {line}, “{text}”: {reason.label}."
    for reason, count in counts.items():
        if count > MOST_PER_REASON and not in_full:
            yield f"Skipped {count - MOST_PER_REASON:,} more: {reason.label}. -v 2 lists them all."


def _printable(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
