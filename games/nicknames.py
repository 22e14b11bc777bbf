"""The nickname to offer a player: the last that they used, in a group or a challenge."""

from games.models import Game
from games.models.groups import Member
from games.names import visible


def latest(player_id: int | None) -> str:
    if player_id is None:
        return ""
    places = Member.objects.filter(player_id=player_id).order_by("-joined_at")
    named = Game.objects.filter(player_id=player_id).exclude(nickname="").order_by("-started_at")
    used = [
        *places.values_list("joined_at", "nickname")[:1],
        *named.values_list("started_at", "nickname")[:1],
    ]
    return visible(max(used)[1]) if used else ""
