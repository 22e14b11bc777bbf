"""Calling a finished game's secret unfair."""

from uuid import UUID

from django.db import transaction
from django.http import Http404

from games.dictionaries import editions, reported_secrets
from games.models import Game
from games.play.locks import lock_game


@transaction.atomic
def report(*, player_id: int, game_id: UUID) -> Game:
    """A game counts once, so a repeated request is harmless."""
    game = lock_game(player_id, game_id)
    lexicon = editions.load(game.edition_id)
    # One refusal for both, or it would tell a challenge's player something of its word.
    if not game.is_over or game.secret not in lexicon.answers:
        raise Http404
    if Game.objects.filter(pk=game.pk, reported=False).update(reported=True):
        reported_secrets.count(language=lexicon.language, word=game.secret)
    return game
