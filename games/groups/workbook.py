"""The host's results as .xlsx: a sheet of all rounds, and a sheet of words for each round.

One sheet of every word would not do: a group can have more words than a sheet has columns.
"""

import io
from collections.abc import Iterator
from decimal import Decimal

import xlsxwriter
from django.utils.translation import gettext as _

from games.groups import scoring, spreadsheet
from games.groups.spreadsheet import Cell
from games.groups.standings import Standings
from games.models.groups import Member
from games.sheets import write_text

MOST_ROUND_SHEETS = 60
"""Each holds a file open while the workbook is written, and has up to 32,000 cells."""


def as_workbook(host: Member, number: int | None) -> Iterator[bytes]:
    """Of the round with that number, or else of all, latest first."""
    standings = Standings(host, number)
    rounds = [standings.round] if number else standings.rounds[::-1][:MOST_ROUND_SHEETS]
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"title": standings.group.name})
        if not number and len(standings.rounds) > 1:
            _add_sheet(book, _("All rounds"), _by_round(standings))
        for round in rounds:
            of_round = Standings(host, round.number)
            if of_round.round.id == round.id:  # Or else it has just been deleted.
                rows = spreadsheet.by_word(of_round, one_round=True, short_headings=True)
                _add_sheet(book, _title(round.number), rows)
    yield file.getvalue()


def _title(number: int) -> str:
    return _("Round %(number)s") % {"number": number}


def _by_round(standings: Standings) -> Iterator[list[Cell]]:
    in_points = standings.in_points
    columns = [
        scoring.places([(round.author_id, standings.tallies[round])], in_points=in_points)
        for round in standings.rounds
    ]
    titles = [_title(round.number) for round in standings.rounds]
    yield [*spreadsheet.summary_headings(in_points=in_points), *titles]
    for member, place in standings.overall.items():
        scores = [spreadsheet.score_of(of[member]) if member in of else None for of in columns]
        yield [*spreadsheet.summary(standings.names[member], place), *scores]
    if len(standings.rounds) > MOST_ROUND_SHEETS:
        note = _("Only the latest %(limit)d rounds have a sheet. Download the others one by one.")
        yield []
        yield [note % {"limit": MOST_ROUND_SHEETS}]


def _add_sheet(book: xlsxwriter.Workbook, title: str, rows: Iterator[list[Cell]]) -> None:
    sheet = book.add_worksheet(title)
    # As "@", a name stays text even after it has been edited.
    name = book.add_format({"num_format": "@"})
    remark = book.add_format({"align": "right"})
    mean = book.add_format({"num_format": "0.00"})
    heading = {"num_format": "@", "bold": True, "bottom": 1, "bg_color": "#e9e4d6"}
    first, other = book.add_format(heading), book.add_format(heading | {"align": "right"})

    for column, text in enumerate(map(str, next(rows))):
        sheet.set_column(column, column, max(10, 1.4 * len(text) + 1) if column else 32)
        write_text(sheet, 0, column, text, other if column else first)
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                write_text(sheet, row, column, cell, remark if column else name)
            elif cell is not None:
                sheet.write_number(row, column, cell, mean if isinstance(cell, Decimal) else None)
    sheet.freeze_panes(1, 1)
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.repeat_columns(0)
