"""Settling a table's header and columns: the editor's choices, then what the file shows.

Where neither settles it, the file is refused with an outline from which to choose.
"""

from dataclasses import dataclass, replace

from games.dictionaries.reading import frequencies, names
from games.dictionaries.reading.cells import Row, Rows, filled
from games.dictionaries.reading.columns import MAX_COLUMNS, Column, columns_of, is_spelling_of
from games.dictionaries.reading.frequencies import Measure
from games.dictionaries.reading.headers import Placement, find_placement, sample_of
from games.dictionaries.reading.outlines import ALL, NONE, PARTS, Choices
from games.dictionaries.reading.results import Heading, Reading, WordFileError, shorten
from games.engine.alphabets import Alphabet

_ROWS_SHOWN = 6  # Below the titles and the header.


@dataclass(frozen=True)
class Table:
    rows: Rows
    spaced: bool = False  # Its cells are separated by spaces.
    sheet: bool = False  # A .csv, .tsv or .xlsx file, which usually has a header.
    placement: Placement | None = None  # Given where the format itself fixes the columns.
    keys: tuple[str, ...] = ()  # The columns' names, where no row has them.


def settle(table: Table, reading: Reading, alphabet: Alphabet, choices: Choices) -> Placement:
    """Fills in `reading.outline`, even if it raises."""
    sample = sample_of(table.rows)
    outline = reading.outline
    outline.rows = _shown(sample, 0)
    outline.names = {column.index: "" for column in columns_of(sample, alphabet)}
    outline.taken = Choices(sheet=reading.sheet or "", encoding=reading.encoding or "")
    placement = _below_header(table, sample, reading, alphabet, choices.header)

    header = reading.header.line if reading.header else 0
    columns = columns_of([row for row in sample if row[0] >= placement.first_line], alphabet)
    headings = dict(enumerate(table.keys or dict(sample).get(header, [])[:MAX_COLUMNS]))
    used = {column.index for column in columns} | {at for at, name in headings.items() if name}
    outline.rows = _shown(sample, placement.first_line)
    outline.names = {at: shorten(headings.get(at, "")) for at in sorted(used)}
    outline.taken = outline.taken._replace(header=str(header or NONE))

    placement = _with_columns(placement, reading, choices)
    outline.taken = outline.taken._replace(
        word=ALL if placement.word is None else outline.number(placement.word),
        role=NONE if placement.role is None else outline.number(placement.role),
        spelling=NONE if placement.spelling is None else outline.number(placement.spelling),
    )
    outline.taken = outline.taken._replace(first=choices.first)
    read = (placement.word, placement.role, placement.spelling)
    others = [column for column in columns if column.index not in read]
    placement = _with_marks(placement, reading, choices, others)
    ignored = [column for column in others if column.index != placement.mark]
    if placement.word is not None:
        if not choices.word:
            _check_words(placement, reading, columns, ignored)
        if not choices.role and placement.role is None:
            _check_roles(reading, ignored)
    return _with_measure(placement, reading, choices, ignored) if choices.first else placement


def _shown(sample: list[Row], first_line: int) -> list[Row]:
    count = sum(line < first_line for line, _ in sample) + _ROWS_SHOWN
    return [(line, list(map(shorten, cells[:MAX_COLUMNS]))) for line, cells in sample[:count]]


def _below_header(
    table: Table, sample: list[Row], reading: Reading, alphabet: Alphabet, chosen: str
) -> Placement:
    lines = {"": None, NONE: 0} | {str(line): line for line, _ in sample}
    if chosen.lower() not in lines:
        raise WordFileError(
            "no-such-header",
            "“{header}” cannot be the header. Choose the number of a line near the top that is "
            "neither blank nor a comment, or none.",
            header=shorten(chosen),
        )
    line = lines[chosen.lower()]
    if table.placement is None:
        return find_placement(
            sample, reading, alphabet, spaced=table.spaced, sheet=table.sheet, header=line
        )
    if line is None:
        return table.placement
    reading.header = Heading(line, shorten(", ".join(filled(dict(sample)[line])))) if line else None
    return replace(table.placement, first_line=line + 1)


def _with_columns(placement: Placement, reading: Reading, choices: Choices) -> Placement:
    chosen = {
        part: _column(name, reading, otherwise=ALL if part == "word" else NONE)
        for part in PARTS
        if (name := getattr(choices, part))
    }
    word = chosen.get("word", placement.word)
    # A column that the editor chose for one thing is not also taken for another.
    role, spelling = (
        chosen.get(part, None if word is None or found in chosen.values() else found)
        for part, found in (("role", placement.role), ("spelling", placement.spelling))
    )
    if (word is None and (role, spelling) != (None, None)) or (role is not None and role == word):
        raise WordFileError(
            "conflicting-columns",
            "Roles and spellings need one column of words beside them. Choose the word column.",
        )
    return Placement(placement.first_line, word, role, spelling, placement.rivals)


def _with_marks(
    placement: Placement, reading: Reading, choices: Choices, others: list[Column]
) -> Placement:
    outline = reading.outline
    if choices.mark:
        mark = _beside_words(choices.mark, placement, reading)
    else:
        # A teacher's list may have a column of another kind of marks.
        headed = (each for each in others if names.key(outline.names[each.index]) == "mark")
        found = (each.index for each in headed if any(map(names.mark, each.cells)))
        mark = None if placement.word is None else next(found, None)
    outline.taken = outline.taken._replace(mark=NONE if mark is None else outline.number(mark))
    return replace(placement, mark=mark)


def _with_measure(
    placement: Placement, reading: Reading, choices: Choices, ignored: list[Column]
) -> Placement:
    outline, first = reading.outline, frequencies.how_many(choices.first)
    frequency, rank = (
        _beside_words(chosen or NONE, placement, reading)
        for chosen in (choices.frequency, choices.rank)
    )
    if frequency is not None and rank is not None:
        raise WordFileError(
            "conflicting-columns", "Choose a column of frequencies or one of ranks, not both."
        )
    is_chosen = bool(choices.frequency or choices.rank)
    if not is_chosen and placement.word is not None:
        frequency, rank = frequencies.find(ignored, outline)
    outline.taken = outline.taken._replace(
        frequency=NONE if frequency is None else outline.number(frequency),
        rank=NONE if rank is None else outline.number(rank),
    )
    column = frequency if rank is None else rank
    return replace(placement, measure=Measure(first, column, rank is not None, is_chosen))


def _beside_words(chosen: str, placement: Placement, reading: Reading) -> int | None:
    column = _column(chosen, reading, otherwise=NONE)
    if column is not None and placement.word in (None, column):
        raise WordFileError(
            "conflicting-columns",
            "Marks, frequencies and ranks need one column of words beside them. "
            "Choose the word column.",
        )
    return column


def _column(chosen: str, reading: Reading, *, otherwise: str) -> int | None:
    outline = reading.outline
    if chosen.lower() == otherwise:
        return None
    numbered = [at for at in outline.names if outline.number(at) == chosen]
    named = [at for at, name in outline.names.items() if name.casefold() == chosen.casefold()]
    if len(found := numbered or named) == 1:
        return found[0]
    raise WordFileError(
        "no-such-column",
        "“{column}” does not name one column. Choose by number or by name from: {columns}.",
        column=shorten(chosen),
        columns=", ".join(map(outline.label, outline.names)),
    )


def _check_words(
    placement: Placement, reading: Reading, columns: list[Column], ignored: list[Column]
) -> None:
    """Refuse to pass over a column that may be a second list."""
    outline = reading.outline
    rivals = {*placement.rivals}
    headed = any(outline.names.values())
    for taken in (column for column in columns if headed and column.index == placement.word):
        rivals |= {other.index for other in ignored if _is_rival(other, taken, outline.names)}
    if rivals and placement.word is not None:
        outline.taken = outline.taken._replace(word="")
        raise WordFileError(
            "ambiguous-columns",
            "From line {line}, columns {columns} could each hold the words. Choose the word "
            "column, or all of them.",
            line=reading.header.line if reading.header else placement.first_line,
            columns=shorten(", ".join(map(outline.label, sorted({placement.word, *rivals})))),
        )
    if not headed and any(column.wordlike for column in ignored):
        reading.notice(
            "column-chosen",
            "The file has no header, so column {column} was taken for the words.",
            column=int(outline.taken.word),
        )


def _is_rival(other: Column, taken: Column, headings: dict[int, str]) -> bool:
    if not other.wordlike or other.labels or _holds_roles(other) or is_spelling_of(taken, other):
        return False
    heading, named = headings[taken.index], names.word_rank(headings[other.index]) > 0
    if names.word_rank(heading) == 3:
        return names.key(heading) != "word" and named and other.usable >= 0.9
    return other.usable > (0 if named else 0.5)


def _holds_roles(column: Column) -> bool:
    return sum(names.role(cell) is not None for cell in column.cells) * 2 >= len(column.cells)


def _check_roles(reading: Reading, ignored: list[Column]) -> None:
    """Refuse to pass over roles, because every word would then get the same one."""
    outline = reading.outline
    if column := next(filter(_holds_roles, ignored), None):
        outline.taken = outline.taken._replace(role="")
        raise WordFileError(
            "ambiguous-roles",
            "Column {column} seems to hold roles, but is not headed “role”. Choose the role "
            "column, or none.",
            column=outline.label(column.index),
        )
