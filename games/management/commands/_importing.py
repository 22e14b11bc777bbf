"""What `import_words` and `add_dictionary` share: a file's options, and the report."""

from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from django.core.management.base import CommandError

from games.dictionaries.changes import EditRefused
from games.dictionaries.reading import Choices, Outline, Reading, WordFileError
from games.dictionaries.report import ImportReport

MOST_PER_REASON = 50
_CHOICES = {
    "--sheet": ("NAME", "the workbook's sheet"),
    "--header": ("LINE", "the header's line, or none; the lines above it are not read"),
    "--word-column": ("COLUMN", "the words, or all to read every column"),
    "--role-column": ("COLUMN", "the roles, or none"),
    "--spelling-column": ("COLUMN", "the spellings, or none"),
    "--encoding": ("NAME", "a text file's encoding, such as windows-1250"),
    "--first": ("N", "make the N commonest words answers and the rest guesses"),
    "--frequency-column": ("COLUMN", "with --first: the counts, or none for the file's order"),
    "--rank-column": ("COLUMN", "with --first: the ranks, where 1 is the commonest word"),
    "--mark-column": ("COLUMN", "the marks, or none"),
    "--definition-column": ("COLUMN", "the definitions, or none"),
}


def add_file_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="text, CSV, TSV, .xlsx, JSON or hunspell")
    table = parser.add_argument_group(
        "how to read the file", "A COLUMN is its name in the header, or its number from 1."
    )
    for option, (metavar, text) in _CHOICES.items():
        table.add_argument(option, metavar=metavar, default="", help=text)


def choices(given: dict[str, Any]) -> Choices:
    chosen = Choices(*(str(given[option[2:].replace("-", "_")]) for option in _CHOICES))
    if (chosen.frequency or chosen.rank) and not chosen.first:
        raise CommandError("A column of frequencies or ranks needs --first N. Nothing was changed.")
    return chosen


def refusal(error: WordFileError | EditRefused) -> CommandError:
    return CommandError("\n".join(map(printable, _explanation(error))))


def _explanation(error: WordFileError | EditRefused) -> Iterator[str]:
    yield f"{error} Nothing was changed."
    if isinstance(error, WordFileError) and error.outline:
        yield from _first_rows(error.outline)
        yield f"To choose, use {', '.join(_CHOICES)}. --help explains them."


def _first_rows(outline: Outline) -> Iterator[str]:
    if outline.rows:
        sheet = outline.sheet
        yield f"The sheet “{sheet}” begins:" if sheet else "The file begins:"
    for line, cells in outline.rows:
        yield f"{line:5}  {' | '.join(cells)}"


def lines(report: ImportReport, *, in_full: bool, dry_run: bool = False) -> Iterator[str]:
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


def printable(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
