"""Notes, and the help that marks a game assisted."""

from collections.abc import Collection, Mapping
from itertools import chain
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.rules import WORD_LENGTH, Counts
from games.models import Assistant, Colour, Game, sql
from games.play.locking import lock_game, require_under_way, save
from games.refusals import Refusal

NO_HITS = Counts(green=0, yellow=0, grey=WORD_LENGTH)

Notes = Mapping[tuple[int, int], str]
"""Colours by row number (from 1) and position (from 0). "" takes a note away."""

_SET = """
    INSERT INTO games_note (guess_id, position, colour) VALUES {}
    ON CONFLICT (guess_id, position) DO UPDATE SET colour = excluded.colour
"""
_CLEAR = "DELETE FROM games_note WHERE {}"


@transaction.atomic
def note(*, player_id: int, game_id: UUID, notes: Notes, stamp: str = "") -> Game:
    """`stamp` is browser.count. A request that one with a higher count has overtaken is dropped."""
    game = lock_game(player_id, game_id)
    _require_notebook(game)
    for number, _position in notes:
        if not 1 <= number <= len(game.moves):
            raise Refusal(_("Row %(row)d has not been played.") % {"row": number})
    if not _is_overtaken(stamp, by=game.notes_stamp):
        write_notes(game, notes)
        game.notes_stamp = stamp
        save(game, "notes_stamp")
    return game


def _is_overtaken(stamp: str, *, by: str) -> bool:
    browser, _dot, count = stamp.partition(".")
    return by.startswith(f"{browser}.") and int(count) < int(by.partition(".")[2])


def write_notes(game: Game, notes: Notes) -> None:
    """At most two statements, however many notes."""
    coloured: list[tuple[int, int, str]] = []
    cleared: list[tuple[int, int]] = []
    for (number, position), colour in notes.items():
        move = game.moves[number - 1]
        move.notes[position] = colour
        if colour:
            coloured.append((move.guess_id, position, colour))
        else:
            cleared.append((move.guess_id, position))
    if coloured:
        sql.execute(_SET.format(", ".join(["(%s, %s, %s)"] * len(coloured))), [*chain(*coloured)])
    if cleared:
        tiles = " OR ".join(["guess_id = %s AND position = %s"] * len(cleared))
        sql.execute(_CLEAR.format(tiles), [*chain(*cleared)])


def dark_notes(game: Game, *, from_row: int) -> Notes:
    return {
        (number, position): Colour.GREY
        for number, row in enumerate(game.rows, 1)
        if number >= from_row and row.clue == NO_HITS
        for position in range(WORD_LENGTH)
    }


@transaction.atomic
def set_assistants(*, player_id: int, game_id: UUID, assistants: Collection[str]) -> Game:
    game = lock_game(player_id, game_id)
    _require_notebook(game)
    if Assistant.DARKEN in assistants and Assistant.DARKEN not in game.assistants:
        write_notes(game, dark_notes(game, from_row=1))
    game.assistants = sorted(assistants)
    game.assisted = game.assisted or bool(assistants)
    save(game, "assistants", "assisted")
    return game


@transaction.atomic
def take_hint(*, player_id: int, game_id: UUID, telling: Collection[str] = ()) -> Game:
    """Mark the game assisted, for good, and remember the facts that the hint is telling."""
    game = lock_game(player_id, game_id)
    require_hints(game)
    game.assisted = True
    game.hinted = sorted({*game.hinted, *telling})
    save(game, "assisted", "hinted")
    return game


def require_hints(game: Game) -> None:
    require_under_way(game)
    if game.is_challenge:
        raise Refusal(_("Challenges have no hints."))


def _require_notebook(game: Game) -> None:
    if game.rules.shows_colours:
        raise Refusal(_("Only Word Code has notes and assistants."))
    require_under_way(game)
