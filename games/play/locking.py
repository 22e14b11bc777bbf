"""What every action begins and ends with."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Player, Status
from games.refusals import Conflict


def lock_players(*ids: int) -> dict[int, Player]:
    locked = Player.objects.select_for_update().filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in locked}


def lock_player(player_id: int) -> None:
    """Lock a player before any of their games, as signing in and deleting do, or they deadlock."""
    if not lock_players(player_id):  # Signed in or deleted, in another tab.
        raise Conflict(_("This page has expired, or cookies are blocked. Reload it and try again."))


def lock_game(player_id: int, game_id: UUID) -> Game:
    return get_object_or_404(Game.objects.select_for_update(), pk=game_id, player_id=player_id)


def require_under_way(game: Game) -> None:
    if game.is_over:
        raise Conflict(_("This game is over."))


def finish(game: Game, status: Status) -> None:
    game.status = status
    save(game, "status")


def save(game: Game, *names: str) -> None:
    game.played_at = timezone.now()
    game.save(update_fields=["played_at", *names])
