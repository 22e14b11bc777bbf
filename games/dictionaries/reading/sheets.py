"""Choosing which of a workbook's sheets to read."""

from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from games.dictionaries.reading import names, workbooks
from games.dictionaries.reading.cells import Rows, filled
from games.dictionaries.reading.choosing import Table
from games.dictionaries.reading.outlines import Outline
from games.dictionaries.reading.results import Reading, WordFileError, shorten
from games.dictionaries.reading.text import Delimited
from games.engine.alphabets import Alphabet


class _Sheet(NamedTuple):
    name: str
    reading: Reading
    refusal: WordFileError | None


def read_one(
    data: bytes, fill: Callable[[Reading, Table], None], *, alphabet: Alphabet, chosen: str
) -> Reading:
    """The chosen sheet, or else the only one that holds words. `fill` reads a sheet."""
    every: list[str] = []
    tried = []
    for name, cells, first_number in workbooks.sheets_of(data):
        every.append(name)
        if not chosen or name.casefold() == chosen.casefold():
            outline = Outline(sheets=every, first_number=first_number)
            reading = Reading("xlsx", sheet=name, outline=outline, alphabet=alphabet)
            try:
                fill(reading, Table(_split_if_joined(cells), sheet=True))
                tried.append(_Sheet(name, reading, None))
            except WordFileError as refusal:
                tried.append(_Sheet(name, reading, refusal))
    if not tried:
        if chosen:
            raise _no_such_sheet(chosen, every)
        return Reading("xlsx", alphabet=alphabet)
    sheet = _with_the_words(tried, alphabet)
    if sheet.refusal:
        raise sheet.refusal
    if len(tried) > 1:
        sheet.reading.notice(
            "sheet-chosen",
            "The sheet “{sheet}” was read. Left out: {others}.",
            sheet=sheet.name,
            others=shorten(", ".join(name for name in every if name != sheet.name)),
        )
    return sheet.reading


def _split_if_joined(rows: Rows) -> Rows:
    """A spreadsheet that expects another delimiter puts each line of a CSV file in one cell."""
    sample = [filled(cells) for _, cells in islice(rows(), 100) if any(cells)]
    joined = sum("," in cells[0] or ";" in cells[0] for cells in sample)
    if any(len(cells) > 1 for cells in sample) or joined * 2 <= len(sample):
        return rows
    lines: list[str] = []
    for number, cells in rows():
        lines += [""] * (number - 1 - len(lines))
        lines.append(" ".join("".join(cells).splitlines()))
    return Delimited("\n".join(lines)).rows


def _with_the_words(sheets: list[_Sheet], alphabet: Alphabet) -> _Sheet:
    lists = [sheet for sheet in sheets if _is_list(sheet, alphabet)]
    lists = lists or [sheet for sheet in sheets if sheet.reading.entries]
    if len(lists) > 1:
        refusal = WordFileError(
            "several-sheets",
            "Several sheets hold words: {sheets}. Choose one.",
            sheets=shorten(", ".join(sheet.name for sheet in lists)),
        )
        refusal.outline = lists[0].reading.outline
        raise refusal
    if lists:
        return lists[0]
    return max(sheets, key=lambda sheet: (bool(sheet.refusal), len(sheet.reading.skipped)))


def _is_list(sheet: _Sheet, alphabet: Alphabet) -> bool:
    """A sheet of notes has a stray five-letter word or two."""
    reading = sheet.reading
    found = len(reading.entries)
    if sheet.refusal:
        found = sum(
            alphabet.is_word(alphabet.fold(cell)) for _, row in reading.outline.rows for cell in row
        )
    headed = reading.header and any(map(names.word_rank, reading.header.text.split(", ")))
    return found > (0 if headed else 2)


def _no_such_sheet(chosen: str, every: list[str]) -> WordFileError:
    refusal = WordFileError(
        "no-such-sheet",
        "There is no visible sheet “{sheet}”. Choose from: {sheets}.",
        sheet=shorten(chosen),
        sheets=shorten(", ".join(every)),
    )
    refusal.outline = Outline(sheets=every)
    return refusal
