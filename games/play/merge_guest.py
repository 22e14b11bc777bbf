"""Signing in: all that a guest has becomes the account's."""

from django.db import transaction

from games.models import Game
from games.play import modes
from games.play.locks import lock_players


@transaction.atomic
def merge_guest(*, guest_id: int, player_id: int) -> None:
    """A second call finds no guest."""
    players = lock_players(guest_id, player_id)
    if guest_id not in players or players[guest_id].user_id is not None:
        return
    for mode in modes.every():
        mode.merge_guest(guest_id=guest_id, player_id=player_id)
    Game.objects.filter(player_id=guest_id).update(player_id=player_id)
    players[guest_id].delete()
