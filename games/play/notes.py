"""Notes, and the assistants that write or check them."""

from collections.abc import Collection, Mapping
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.rules import Counts
from games.models import Assistant, Colour, Game, Note, sql
from games.play.locks import lock_game, require_under_way, save
from games.refusals import Refusal

Notes = Mapping[tuple[int, int], str]
"""Colours by row number (from 1) and position (from 0). "" takes a note away."""


@transaction.atomic
def note(
    *, player_id: int, game_id: UUID, notes: Notes, stamp: str = "", dark_row: int | None = None
) -> Game:
    """`stamp` is a browser's id and sequence number, such as 81.7. An older request is dropped."""
    game = lock_game(player_id, game_id)
    _require_notebook(game)
    if dark_row is not None:
        notes = {**{(dark_row, at): Colour.GREY for at in range(game.length)}, **notes}
    for number, position in notes:
        if not 1 <= number <= len(game.moves):
            raise Refusal(_("Row %(row)d has not been played.") % {"row": number})
        if position >= game.length:
            raise Refusal(_("A row has no tile %(tile)d.") % {"tile": position + 1})
    if not _is_overtaken(stamp, by=game.notes_stamp):
        write_notes(game, notes)
        game.notes_stamp, game.played_at = stamp, timezone.now()
        sql.stamp_notes(game.pk, stamp, at=game.played_at)
    return game


def _is_overtaken(stamp: str, *, by: str) -> bool:
    browser, _dot, count = stamp.partition(".")
    return by.startswith(f"{browser}.") and int(count) < int(by.partition(".")[2])


def write_notes(game: Game, notes: Notes) -> None:
    """At most two statements, however many notes."""
    coloured, cleared = [], Q()
    for (number, position), colour in notes.items():
        move = game.moves[number - 1]
        move.notes[position] = colour
        if colour:
            coloured.append((move.guess_id, position, str(colour)))
        else:
            cleared |= Q(guess_id=move.guess_id, position=position)
    sql.put_notes(coloured)
    if cleared:
        Note.objects.filter(cleared).delete()


def dark_notes(game: Game, *, from_row: int) -> Notes:
    return {
        (number, position): Colour.GREY
        for number, row in enumerate(game.rows, 1)
        if number >= from_row and row.clue == Counts(green=0, yellow=0, grey=game.length)
        for position in range(game.length)
    }


@transaction.atomic
def set_assistants(
    *, player_id: int, game_id: UUID, assistants: Collection[str], stamp: str = ""
) -> Game:
    game = lock_game(player_id, game_id)
    _require_notebook(game)
    if _is_overtaken(stamp, by=game.notes_stamp):
        return game
    if Assistant.DARKEN in assistants and Assistant.DARKEN not in game.assistants:
        write_notes(game, dark_notes(game, from_row=1))
    game.assistants = sorted(assistants)
    game.assisted = game.assisted or any(Assistant(name).checks for name in assistants)
    game.notes_stamp = stamp
    save(game, "assistants", "assisted", "notes_stamp")
    return game


def _require_notebook(game: Game) -> None:
    if game.rules.shows_colours:
        raise Refusal(_("Only Word Code has notes and assistants."))
    require_under_way(game)
