"""Choosing a file's format by its contents, and reading it."""

import os
from functools import partial
from itertools import islice
from pathlib import Path, PurePath

from games.dictionaries.reading import json_lists, names, workbooks
from games.dictionaries.reading.cells import Rows, filled
from games.dictionaries.reading.collecting import Collector
from games.dictionaries.reading.decoding import decode
from games.dictionaries.reading.headers import Layout, find_layout
from games.dictionaries.reading.results import Heading, Reading, WordFileError, shorten
from games.dictionaries.reading.text import SPACES, Delimited, hunspell_rows, is_hunspell

MAX_FILE_BYTES = 20 * workbooks.MEGABYTE


def check_size(size: int) -> None:
    """Refuse a file past the limit. An upload can be checked before it is read."""
    if size > MAX_FILE_BYTES:
        raise WordFileError(
            "too-large",
            "The file is larger than the limit of {limit} MB. Remove columns that are not "
            "needed, or split it.",
            limit=MAX_FILE_BYTES // workbooks.MEGABYTE,
            size=size,
        )


def read_path(path: str | os.PathLike[str], folding: str) -> Reading:
    path = Path(path)
    try:
        if path.is_dir():
            raise WordFileError(
                "not-a-file", "{path} is a folder. Name a file inside it.", path=str(path)
            )
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to check
    except FileNotFoundError:
        raise WordFileError(
            "not-found", "There is no file {path}. Check the name.", path=str(path)
        ) from None
    except OSError as error:
        raise WordFileError(
            "unreadable",
            "{path} cannot be read: {problem}. Check the path and its permissions.",
            path=str(path),
            problem=error.strerror or str(error),
        ) from None
    return read(data, name=path.name, folding=folding)


def read(data: bytes, *, name: str, folding: str) -> Reading:
    """The words in a file, or WordFileError. `name` only settles what the contents leave open."""
    check_size(len(data))
    if workbooks.is_zip(data):
        reading = _read_workbook(data, folding)
    else:
        reading = _read_text(data, PurePath(name).suffix.lower(), folding)
    if not reading.entries:
        raise _no_words(reading)
    return reading


def _read_text(data: bytes, suffix: str, folding: str) -> Reading:
    text, encoding = decode(data)
    rows: Rows
    if source := json_lists.json_in(text, suffix):
        reading = Reading("json", encoding)
        items = json_lists.items_of(source)
        rows = partial(json_lists.rows_of, items)
        if any(isinstance(item, json_lists.Record) for item in items):
            layout = Layout(word=0, role=1, spelling=2)
        elif items and isinstance(items[0], list):
            layout = find_layout(rows, reading, folding)
        else:
            layout = Layout()
    elif is_hunspell(text, suffix):
        reading = Reading("hunspell", encoding)
        rows = partial(hunspell_rows, text)
        layout = _hunspell_layout(rows, reading)
    else:
        table = Delimited(text)
        reading = Reading(table.format, encoding)
        rows = table.rows
        spaced, sheet = table.delimiter == SPACES, suffix in (".csv", ".tsv")
        layout = find_layout(rows, reading, folding, spaced=spaced, sheet=sheet)
    Collector(reading, folding).collect(rows, layout)
    return reading


def _hunspell_layout(rows: Rows, reading: Reading) -> Layout:
    reading.notice(
        "hunspell-stems",
        "Only the stems of a hunspell dictionary are read: inflected forms are missing, "
        "and proper names are among the words.",
    )
    line, cells = next((row for row in rows() if row[1][0].strip()), (0, [""]))
    if not cells[0].strip().isdigit():
        return Layout()
    reading.header = Heading(line, shorten(cells[0].strip()))
    return Layout(line + 1)


def _read_workbook(data: bytes, folding: str) -> Reading:
    readings, refusals = [], []
    for sheet, cells in workbooks.sheets_of(data):
        reading = Reading("xlsx", sheet=sheet)
        rows = _split_if_joined(cells)
        try:
            layout = find_layout(rows, reading, folding, sheet=True)
        except WordFileError as refusal:
            refusals.append((sheet, refusal))
            continue
        Collector(reading, folding).collect(rows, layout)
        readings.append(reading)
    usable = [reading for reading in readings if reading.entries]
    if not usable:
        if refusals:
            raise refusals[0][1]
        return max(readings, key=lambda each: len(each.skipped), default=Reading("xlsx"))
    chosen = _choose_sheet(usable)
    others = [str(each.sheet) for each in readings if each is not chosen]
    if others := others + [sheet for sheet, _ in refusals]:
        chosen.notice(
            "sheet-chosen",
            "The sheet “{sheet}” was read. Left out: {others}.",
            sheet=str(chosen.sheet),
            others=shorten(", ".join(others)),
        )
    return chosen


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


def _choose_sheet(usable: list[Reading]) -> Reading:
    """A sheet of notes has a stray five-letter word or two; a second list is ambiguous."""
    lists = [
        reading
        for reading in usable
        if len(reading.entries) > 2
        or (reading.header and any(map(names.word_rank, reading.header.text.split(", "))))
    ] or usable
    if len(lists) > 1:
        raise WordFileError(
            "several-sheets",
            "Several sheets hold words: {sheets}. Keep one and delete or hide the others, "
            "or save it as CSV.",
            sheets=shorten(", ".join(str(reading.sheet) for reading in lists)),
        )
    return lists[0]


def _no_words(reading: Reading) -> WordFileError:
    if not reading.skipped:
        return WordFileError(
            "empty", "The file has no words. Put one five-letter word on each line."
        )
    first = reading.skipped[0]
    return WordFileError(
        "no-words",
        "The file has no usable word ({skipped:,} skipped). Line {line}, “{text}”: {reason}. "
        "Put one five-letter word on each line, or in a column headed “word”.",
        skipped=len(reading.skipped),
        line=first.line,
        text=first.text,
        reason=first.reason.label,
    )
