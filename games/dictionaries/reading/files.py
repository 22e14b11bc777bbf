"""Choosing a file's format by its contents, and reading it."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from games.dictionaries.reading import bounds, json_lists, sheets, workbooks
from games.dictionaries.reading.cells import Rows
from games.dictionaries.reading.choosing import Table, settle
from games.dictionaries.reading.collecting import Collector
from games.dictionaries.reading.decoding import decode
from games.dictionaries.reading.headers import Placement
from games.dictionaries.reading.outlines import Choices
from games.dictionaries.reading.results import Heading, Reading, WordFileError, shorten
from games.dictionaries.reading.text import SPACES, Delimited, hunspell_rows, is_hunspell
from games.engine.alphabets import Alphabet, named, scripts

MAX_FILE_BYTES = 100 * workbooks.MEGABYTE
_UNCHOSEN = Choices()
_LINES_FOR_SCRIPT = 20


def check_size(size: int) -> None:
    """Refuse a file past the limit, before it is read."""
    if size > MAX_FILE_BYTES:
        raise WordFileError(
            "too-large",
            "The file is larger than the limit of {limit} MB. Remove columns that are not "
            "needed, or split it.",
            limit=MAX_FILE_BYTES // workbooks.MEGABYTE,
            size=size,
        )


def read_path(
    path: str | os.PathLike[str],
    folding: Alphabet | str,
    *,
    language: str = "",
    choices: Choices = _UNCHOSEN,
) -> Reading:
    data, name = contents_of(path), Path(path).name
    return read(data, name=name, folding=folding, language=language, choices=choices)


def contents_of(path: str | os.PathLike[str]) -> bytes:
    path = Path(path)
    try:
        if path.is_dir():
            raise WordFileError(
                "not-a-file", "{path} is a folder. Name a file inside it.", path=str(path)
            )
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)  # a pipe has no size to check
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


def read(
    data: bytes,
    *,
    name: str,
    folding: Alphabet | str,
    language: str = "",
    choices: Choices = _UNCHOSEN,
) -> Reading:
    """The words in a file, or WordFileError.

    `folding` is the alphabet, or the name of a rule that folds to A to Z. `name` and the
    dictionary's `language` only settle what the contents leave open.
    """
    alphabet = named(folding)

    def fill(reading: Reading, table: Table) -> None:
        sampled = replace(table, rows=bounds.without_blank_rows(table.rows))
        try:
            placement = settle(sampled, reading, alphabet, choices)
        except WordFileError as refusal:
            refusal.outline = reading.outline
            raise
        rows = bounds.bounded(table.rows, placement, reading)
        Collector(reading, rows, placement, language=language).collect()
        bounds.check_words(reading)

    check_size(len(data))
    if workbooks.is_zip(data):
        reading = sheets.read_one(data, fill, alphabet=alphabet, chosen=choices.sheet)
    else:
        reading = Reading("text", alphabet=alphabet)
        text = decode(data, reading, language=language, chosen=choices.encoding)
        table = _text_table(text, PurePath(name).suffix.lower(), reading)
        if choices.sheet:
            raise WordFileError("no-such-sheet", "The file is not a workbook, so it has no sheets.")
        fill(reading, table)
    if not reading.entries:
        refusal, outline = _no_words(reading), reading.outline
        has_more = len(outline.sheets) > 1 or (len(outline.names) > 1 and reading.skipped)
        refusal.outline = outline if has_more or any(choices) else None
        raise refusal
    return reading


def _text_table(text: str, suffix: str, reading: Reading) -> Table:
    """Notes the format on `reading`."""
    if source := json_lists.json_in(text, suffix):
        reading.format = "json"
        return _json_table(source)
    bounds.check_lines(text)
    if is_hunspell(text, suffix):
        reading.format, rows = "hunspell", partial(hunspell_rows, text)
        return Table(rows, placement=_hunspell_placement(rows, reading))
    lines = Delimited(text)
    reading.format = lines.format
    return Table(lines.rows, spaced=lines.delimiter == SPACES, sheet=suffix in (".csv", ".tsv"))


def _json_table(source: str) -> Table:
    items = json_lists.items_of(source)
    keys = json_lists.keys_of(items)
    rows = partial(json_lists.rows_of, items, keys)
    if keys:
        role, spelling = (keys.index(key) if key in keys else None for key in ("role", "spelling"))
        return Table(rows, placement=Placement(word=0, role=role, spelling=spelling), keys=keys)
    return Table(rows, placement=None if items and isinstance(items[0], list) else Placement())


def _hunspell_placement(rows: Rows, reading: Reading) -> Placement:
    reading.notice(
        "hunspell-stems",
        "Only the stems of a hunspell dictionary are read: inflected forms are missing, "
        "and proper names are among the words.",
    )
    line, cells = next((row for row in rows() if row[1][0].strip()), (0, [""]))
    if not cells[0].strip().isdigit():
        return Placement()
    reading.header = Heading(line, shorten(cells[0].strip()))
    return Placement(line + 1)


def _no_words(reading: Reading) -> WordFileError:
    if not reading.skipped:
        return WordFileError(
            "empty", "The file has no words. Put one five-letter word on each line."
        )
    if problem := scripts.obstacle(each.text for each in reading.skipped[:_LINES_FOR_SCRIPT]):
        return WordFileError("no-alphabet", "{problem}", problem=problem)
    first = reading.skipped[0]
    remedy = (
        "Add the words' letters to the alphabet, or make a new dictionary for their language."
        if reading.foreign
        else "Put one five-letter word on each line, or in a column headed “word”."
    )
    return WordFileError(
        "no-words",
        "The file has no usable word ({skipped:,} skipped). Line {line}, “{text}”: {reason}. "
        + remedy,
        skipped=len(reading.skipped),
        line=first.line,
        text=first.text,
        reason=first.reason.label,
    )
