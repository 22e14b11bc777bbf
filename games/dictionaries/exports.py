"""A dictionary as a file that imports back, and an import's skipped lines as a table."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import xlsxwriter

from games.dictionaries.reading.results import Skipped
from games.models import Dictionary, Role
from games.refusals import EditRefused

# Without it, Excel reads a CSV file in its own code page.
BYTE_ORDER_MARK = "\ufeff"
# A larger workbook would be past the limits of an import.
MOST_IN_A_WORKBOOK = 400_000
_FORMULA_MARKS = ("=", "+", "-", "@")


def words(*, dictionary: Dictionary, answers: bool = False, as_csv: bool = False) -> str:
    chosen = dictionary.words.exclude(role=Role.REMOVED)
    if answers:
        chosen = chosen.filter(role=Role.ANSWER)
    described = ["role", "spelling", "mark"] if as_csv else []
    # No cell needs quoting or can be a formula: a spelling folds to five letters.
    rows = chosen.values_list("text", *described).iterator(chunk_size=10_000)
    # Sorted here, because the database does not know the order of the alphabet.
    lines = dictionary.alphabet.in_order(",".join(row) + "\n" for row in rows)
    return (",".join(["word", *described]) + "\n" if as_csv else "") + "".join(lines)


def workbook(*, dictionary: Dictionary, answers: bool = False) -> bytes:
    """Every cell is text, even one typed later, so that FALSE never becomes a truth value."""
    lines = words(dictionary=dictionary, answers=answers, as_csv=True).splitlines()
    if len(lines) - 1 > MOST_IN_A_WORKBOOK:
        raise EditRefused(f"A workbook takes {MOST_IN_A_WORKBOOK:,} words. Export CSV instead.")
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        sheet, as_text = book.add_worksheet("Words"), book.add_format({"num_format": "@"})
        sheet.set_column("A:D", 18, as_text)
        for number, row in enumerate(csv.reader(lines)):
            for column, cell in enumerate(row):
                sheet.write_string(number, column, cell, as_text)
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
    while batch := list(islice(rows, 10_000)):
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
