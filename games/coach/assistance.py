"""Which games get help, and recording a hint."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.models import Game, Level
from games.play import modes
from games.play.locks import lock_game, require_under_way, save
from games.refusals import Refusal


@transaction.atomic
def take_hint(
    *, player_id: int, game_id: UUID, telling: Collection[str] = (), is_free: bool = False
) -> Game:
    """Remember the hint's facts, in the order told. Unless it is free, the game is now assisted."""
    game = lock_game(player_id, game_id)
    require_hints(game)
    game.assisted = game.assisted or not is_free
    game.hinted = list(dict.fromkeys([*game.hinted, *telling]))
    save(game, "assisted", "hinted")
    return game


def require_hints(game: Game) -> None:
    require_under_way(game)
    if reason := modes.of(game).no_hints:
        raise Refusal(str(reason))
    require_coach(game)


def require_coach(game: Game) -> None:
    if not modes.of(game).uses_dictionary(game):
        raise Refusal(_("Hints and reviews are for words of five letters."))


def drawn_from(game: Game) -> tuple[str, ...]:
    """The answers that the coach counts with."""
    lexicon = editions.load(game.edition_id)
    if game.level != Level.EASY:
        return lexicon.answers
    # Stored practice games and rounds can have any easy answer, and a hint must be true of it.
    return lexicon.easy_secrets if game.secret in lexicon.easy_secrets else lexicon.easy_answers
