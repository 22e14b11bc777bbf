"""A dictionary as a file that imports back, and an import's skipped lines as a table."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice

from games.dictionaries.reading import Skipped
from games.models import Dictionary, Role

# Without it, Excel reads a CSV file in its own code page.
BYTE_ORDER_MARK = "\ufeff"
_FORMULA_MARKS = ("=", "+", "-", "@")


def words(
    *, dictionary: Dictionary, answers: bool = False, as_csv: bool = False, marks: bool = False
) -> str:
    """`marks` adds a column to the CSV. Programs written for release 1.0.0 expect three."""
    chosen = dictionary.words.exclude(role=Role.REMOVED)
    if answers:
        chosen = chosen.filter(role=Role.ANSWER)
    described = ["role", "spelling", *(["mark"] if marks else [])] if as_csv else []
    # No cell needs quoting or can be a formula: a spelling folds to five letters.
    rows = chosen.values_list("text", *described).iterator(chunk_size=10_000)
    # Sorted here, because the database does not know the order of the alphabet.
    lines = dictionary.alphabet.in_order(",".join(row) + "\n" for row in rows)
    return (",".join(["word", *described]) + "\n" if as_csv else "") + "".join(lines)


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
