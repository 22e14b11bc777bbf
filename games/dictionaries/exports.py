"""A dictionary as a file that imports back, and an import's skipped lines as a table."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import xlsxwriter
from django.db.models import QuerySet

from games.dictionaries import meanings
from games.dictionaries.reading.results import Skipped
from games.models import Dictionary, Role, Word
from games.refusals import EditRefused
from games.sheets import write_text

# Without it, Excel reads a CSV file in its own code page.
BYTE_ORDER_MARK = "\ufeff"
# A larger workbook would be past the limits of an import.
MOST_IN_A_WORKBOOK = 400_000
_FIELDS = ("text", "role", "spelling", "mark", "definition")
_BATCH = 10_000
_FORMULA_MARKS = ("=", "+", "-", "@")


def words(*, dictionary: Dictionary, answers: bool = False, as_csv: bool = False) -> str:
    if not as_csv:
        texts = _chosen(dictionary, answers).values_list("text", flat=True)
        return "".join(f"{text}\n" for text in dictionary.alphabet.in_order(texts.iterator(_BATCH)))
    # Only a definition can need quoting or be a formula: a spelling folds to five letters.
    rows = _chosen(dictionary, answers).values_list(*_FIELDS).iterator(_BATCH)
    lines = (
        ",".join([word, *rest, _quoted(meanings.definition(dictionary.language, word, own))]) + "\n"
        for word, *rest, own in rows
    )
    # Sorted here, because the database does not know the order of the alphabet.
    return ",".join(["word", *_FIELDS[1:]]) + "\n" + "".join(dictionary.alphabet.in_order(lines))


def _chosen(dictionary: Dictionary, answers: bool) -> QuerySet[Word]:
    chosen = dictionary.words.exclude(role=Role.REMOVED)
    return chosen.filter(role=Role.ANSWER) if answers else chosen


def _quoted(text: str) -> str:
    return text and '"{}"'.format(_as_text(text).replace('"', '""'))


def workbook(*, dictionary: Dictionary, answers: bool = False) -> bytes:
    """Every cell is text, even one typed later, so that FALSE never becomes a truth value."""
    lines = words(dictionary=dictionary, answers=answers, as_csv=True).splitlines()
    if len(lines) - 1 > MOST_IN_A_WORKBOOK:
        raise EditRefused(f"A workbook takes {MOST_IN_A_WORKBOOK:,} words. Export CSV instead.")
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet, as_text = book.add_worksheet("Words"), book.add_format({"num_format": "@"})
        sheet.set_column("A:D", 18, as_text)
        sheet.set_column("E:E", 80, as_text)
        for number, row in enumerate(csv.reader(lines)):
            for column, cell in enumerate(row):
                if cell:
                    write_text(sheet, number, column, cell, as_text)
    return file.getvalue()


def save(dictionary_id: int, kind: str, path: Path) -> None:
    """For the admin's downloads. `kind` is xlsx, csv, words or answers."""
    dictionary = Dictionary.objects.get(pk=dictionary_id)
    if kind == "xlsx":
        path.write_bytes(workbook(dictionary=dictionary))
    else:
        text = words(dictionary=dictionary, answers=kind == "answers", as_csv=kind == "csv")
        path.write_bytes(text.encode("utf-8-sig" if kind == "csv" else "utf-8"))


def skipped(lines: Iterable[Skipped]) -> Iterator[str]:
    """In pieces: a full-language list skips a million lines."""
    yield "line,reason,text\r\n"
    rows = ((line, reason.label, _as_text(text)) for line, text, reason in lines)
    while batch := list(islice(rows, _BATCH)):
        piece = io.StringIO()
        csv.writer(piece).writerows(batch)
        yield piece.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, and may split a row at a semicolon."""
    if cell.isalpha():
        return cell
    parts = cell.replace("\t", " ").replace("\r", " ").replace("\n", " ").split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_MARKS) else part for part in parts
    )
