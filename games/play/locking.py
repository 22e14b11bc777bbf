"""What every action begins and ends with."""

import json
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Player, Status, sql
from games.refusals import Conflict

# In the model's order. Django fetches any other field when it is first used.
_COLUMNS = [
    *("player_id", "kind", "level", "edition_id", "secret", "status", "guesses_used"),
    *("assisted", "assistants", "notes_stamp", "is_challenge"),
]
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM games_game WHERE id = %s AND player_id = %s"


def lock_players(*ids: int) -> dict[int, Player]:
    locked = Player.objects.select_for_update().filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in locked}


def lock_player(player_id: int) -> None:
    """Comes before the lock on any game of theirs, as it does in signing in and in deleting."""
    if not lock_players(player_id):  # Signed in or deleted, in another tab.
        raise Conflict(_("This page has expired, or cookies are blocked. Reload it and try again."))


def lock_game(player_id: int, game_id: UUID) -> Game:
    # SQLite has no row locks: there, the transaction holds the whole database.
    locks_rows = connections[DEFAULT_DB_ALIAS].features.has_select_for_update
    found = sql.fetch(_SELECT + " FOR UPDATE" * locks_rows, [game_id.hex, player_id])
    if not found:
        raise Http404
    game = Game.from_db(DEFAULT_DB_ALIAS, ["id", *_COLUMNS], [game_id, *found[0]])
    game.assistants = json.loads(game.assistants)
    return game


def require_under_way(game: Game) -> None:
    if game.is_over:
        raise Conflict(_("This game is over."))


def finish(game: Game, status: Status) -> None:
    game.status = status
    save(game, "status")


def save(game: Game, *names: str) -> None:
    game.played_at = timezone.now()
    database = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [Game._meta.get_field(name) for name in ("played_at", *names)]
    values = [field.get_db_prep_save(getattr(game, field.name), database) for field in fields]
    changes = ", ".join(f"{field.column} = %s" for field in fields)
    sql.execute(f"UPDATE games_game SET {changes} WHERE id = %s", [*values, game.pk.hex])
