"""Signing in: a guest's games and places in groups become the account's."""

from django.db import transaction

from games.models import Challenge, Game
from games.play.group_places import adopt_places
from games.play.learning import adopt_lessons
from games.play.locking import lock_players


@transaction.atomic
def adopt(*, guest_id: int, player_id: int) -> None:
    """Move all that a guest has to an account's player. A second call finds no guest."""
    players = lock_players(guest_id, player_id)
    if guest_id not in players or players[guest_id].user_id is not None:
        return
    adopt_places(guest_id=guest_id, player_id=player_id)
    entries = Game.objects.filter(player_id__in=players, challenge__isnull=False)
    entered = set()
    for game in sorted(entries, key=lambda game: game.precedence):
        if game.challenge_id in entered:  # The other game stands; this one stays in the history.
            Game.objects.filter(pk=game.pk).update(challenge=None)
        entered.add(game.challenge_id)
    Game.objects.filter(player_id=guest_id).update(player_id=player_id)
    Challenge.objects.filter(maker_id=guest_id).update(maker_id=player_id)
    adopt_lessons(guest_id=guest_id, player_id=player_id)
    players[guest_id].delete()
