"""Revealing a letter for the price of a guess. It takes a row, such as __t__."""

from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.rules import BLANK
from games.groups import group_games
from games.groups.vocabulary import clues
from games.models import Colour, Game
from games.play.guesses import add_row, require_next_row
from games.play.locks import lock_game
from games.play.notes import write_notes
from games.refusals import Conflict


@transaction.atomic
def reveal(*, player_id: int, game_id: UUID, number: int) -> Game:
    """In row `number`. A repeat changes nothing, so a second tap costs no second guess."""
    game = lock_game(player_id, game_id)
    if 1 <= number <= len(game.moves) and BLANK in game.moves[number - 1].word:
        return game
    require_next_row(game, number)
    attempt = group_games.attempt_of(game)
    if attempt and group_games.end_if_overdue(game, attempt):
        return game
    place = clues.place_to_reveal(game, attempt.round.helps) if attempt else None
    if place is None:
        raise Conflict(_("No letter can be revealed now."))
    add_row(game, (BLANK * place + game.secret[place]).ljust(game.length, BLANK))
    if not game.rules.shows_colours:
        write_notes(game, {(number, place): Colour.GREEN})
    return game
