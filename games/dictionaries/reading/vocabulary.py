"""A host's list as a table of words and meanings, in one shape that holds for all its lines.

The shape and the two columns are proposed, unless the host has chosen them. Nothing is judged
or dropped here: a title comes back as a row that is marked as one.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from games.dictionaries.reading import cells, lines, names, shape_proposal, shapes
from games.dictionaries.reading.cells import cell_at, filled, share
from games.dictionaries.reading.shape_proposal import Fits
from games.dictionaries.reading.shapes import (
    MOST_COLUMNS,
    SEPARATORS,
    Shape,
    bare,
    has_header,
    is_short,
)

NO_COLUMN = -1


class Layout(NamedTuple):
    """As a choice, a part that is None is left to the proposal. Columns count from 0."""

    shape: Shape | None = None
    word: int | None = None
    meaning: int | None = None


class Item(NamedTuple):
    word: str
    meaning: str = ""
    is_heading: bool = False


@dataclass
class Vocabulary:
    items: list[Item]
    layout: Layout
    proposed: Layout  # Each part is what would be taken if only the parts before it were chosen.
    shapes: list[Shape]  # Those that could apply to this text.
    columns: dict[int, str]  # The header or the first cell of each.
    title: str


def read(text: str, *, fits: Fits, language: str = "", chosen: Layout) -> Vocabulary:
    """`fits` says whether a cell, once tidied, could be played."""

    @cache
    def is_word(cell: str) -> bool:
        return fits(bare(cell))

    every, not_content = lines.of(text)
    shape_proposal.mark_sections([line for line in every if not line.is_heading])
    body = [line for line in every if not line.is_heading]
    stack = shape_proposal.stack(body, is_word)
    is_stacked = chosen.shape in (None, Shape.STACKED)
    start = stack[0] if stack and is_stacked else shape_proposal.title_count(body, is_word)
    for line in body[:start]:
        line.is_heading = True
    body = body[start:]
    texts = [line.text for line in body]
    proposal = (
        Shape.STACKED
        if stack
        else Shape.TABS
        if not_content
        else shape_proposal.propose(texts, is_word)
    )
    shape = chosen.shape or proposal
    if shape == Shape.STACKED:
        rows = shapes.stacked_rows(body, stack[1] if stack else 2)
    else:
        lines.mark_strays(every)
        body = [line for line in body if not line.is_heading]
        rows = shapes.rows_of(body, shape)
    grid = [row for line in body for row in rows.get(line.number, [])]
    header = grid[0] if has_header(grid) else []
    columns = _columns(grid[bool(header) :])
    usable = {at: column for at, column in columns.items() if at not in not_content}
    likely_word = _word_column(usable, header, language, is_word)
    word = chosen.word if chosen.word in _columns(grid) else likely_word
    likely_meaning = _meaning_column(usable, header, word, shape)
    is_chosen = chosen.meaning in {*_columns(grid), NO_COLUMN} - {word}
    meaning = chosen.meaning if is_chosen else likely_meaning

    items = []
    for line in every:
        if line.is_heading:
            items.append(Item(line.text.replace("\t", " ").rstrip(":"), is_heading=True))
        for row in rows.get(line.number, []):
            cell = cell_at(row, word)
            told = "" if meaning == NO_COLUMN else cell_at(row, meaning)
            told = told if cell or told else " ".join(filled(row))
            items.append(Item(bare(cell) or cell, told, row is header or cell.endswith(":")))
    titles = (
        line.text
        for line in every[: body[0].number if body else 0]
        if line.is_heading and line.is_title
    )
    return Vocabulary(
        items,
        Layout(shape, word, meaning),
        Layout(proposal, likely_word, likely_meaning),
        [s for s in Shape if s == shape or SEPARATORS.get(s, "") in "".join(texts)],
        {at: column[0] for at, column in _columns(grid).items()},
        next(titles, "").strip("#: "),
    )


def _columns(rows: list[list[str]]) -> dict[int, list[str]]:
    columns = {at: filled([cell_at(row, at) for row in rows]) for at in range(MOST_COLUMNS)}
    return {at: column for at, column in columns.items() if column}


def _is_labels(column: list[str]) -> bool:
    """Such as parts of speech, articles, or the name of a unit over and over."""
    values = {names.key(cell).strip("().") for cell in column}
    is_known = values <= names.LABEL | names.ARTICLE
    return (is_known and len(column) > 1) or len(values) * 2 <= len(column)


def _word_column(
    columns: dict[int, list[str]], header: list[str], language: str, is_word: Fits
) -> int:
    own_names = frozenset(map(names.key, names.fact("names", language).split()))

    def merit(at: int) -> tuple[bool | int, ...]:
        name = cell_at(header, at)
        # "go, went, gone" is for the host to mend, and no reason to take the other column.
        column = [re.split(r"[,/]|\. ", cell)[0] for cell in columns[at]]
        return (
            share(is_word, column) > 0,
            names.is_among(name, own_names),
            names.word_rank(name),
            not names.is_among(name, names.MEANING | names.OTHER),
            share(is_word, column) >= 0.5,
            share(is_short, column) >= 0.5,
            not _is_labels(column),
        )

    return max(columns, key=merit, default=0)


def _meaning_column(
    columns: dict[int, list[str]], header: list[str], word: int, shape: Shape
) -> int:
    def is_named(at: int) -> bool:
        return names.is_among(cell_at(header, at), names.MEANING)

    def is_told(at: int) -> bool:
        is_other = names.is_among(cell_at(header, at), names.OTHER)
        return not is_other and share(cells.is_number, columns[at]) < 0.7

    others = [at for at in columns if at != word]
    if shape in SEPARATORS:
        others = [at for at in others if is_named(at) or is_told(at)]
    return max(
        others,
        key=lambda at: (is_named(at), not _is_labels(columns[at]), at > word),
        default=NO_COLUMN,
    )
