"""What every action begins and ends with."""

import json
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Player, Status, sql
from games.refusals import Conflict

# What a guess or a note needs. Django fetches any other field when it is first used.
_COLUMNS = [
    *("player_id", "kind", "level", "edition_id", "secret", "status", "guesses_used"),
    *("assisted", "assistants", "notes_stamp", "purpose", "phrase"),
]


def lock_players(*ids: int) -> dict[int, Player]:
    # A stronger lock would block the foreign-key checks of others' commits, and so deadlock.
    locked = Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in locked}


def lock_player(player_id: int) -> None:
    """Lock a player before any of their games, as signing in and deleting do, or they deadlock."""
    if not lock_players(player_id):  # Signed in or deleted, in another tab.
        raise Conflict(_("This page has expired, or cookies are blocked. Reload it and try again."))


def lock_game(player_id: int, game_id: UUID) -> Game:
    row = sql.lock_game(game_id, player_id, _COLUMNS)
    if row is None:
        raise Http404
    row |= {"id": game_id, "assistants": json.loads(row["assistants"])}
    # from_db takes values in the model's order.
    names = [field.attname for field in Game._meta.concrete_fields if field.attname in row]
    return Game.from_db(DEFAULT_DB_ALIAS, names, [row[name] for name in names])


def require_under_way(game: Game) -> None:
    if game.is_over:
        raise Conflict(_("This game is over."))


def finish(game: Game, status: Status) -> None:
    game.status = status
    save(game, "status")


def save(game: Game, *names: str) -> None:
    game.played_at = timezone.now()
    game.save(update_fields=["played_at", *names])
