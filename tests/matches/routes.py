"""The rows of matches in tests/site/test_routes.py."""

from games.matches import actions
from games.models import Game, Match, Player

# What a stranger, another player, an editor, a member, a host and the owner's rival each get.
EVERYONE = (200,) * 6
NOBODY = (404,) * 6
RIVAL_ONWARD = (404,) * 5 + (302,)

MATCH = "matches/<int:match_id>/"
ROUTES = {
    "matches/new/": EVERYONE,
    "m/<token>/": (200,) * 5 + (302,),
    "POST m/<token>/": (409,) * 5 + (302,),
    "^m(?:/(?P<token>.*))?$": NOBODY,
    f"POST {MATCH}news/": (404,) * 5 + (200,),
    f"{MATCH}<int:number>/<int:member_id>/": NOBODY,
    **{
        f"POST {MATCH}{action}/": RIVAL_ONWARD
        for action in ("start", "rematch", "computer", "claim", "keep", "leave")
    },
}


def values(owner, dictionary):
    """Makes the owner's match. Returns the parts of URLs."""
    details = {"kind": "word-code", "dictionary": dictionary, "format": "race", "computer": ""}
    host = actions.make(player_id=owner.pk, nickname="Owl", **details)
    return {"token": host.group.token, "match_id": host.group_id, "number": 1, "member_id": host.pk}


def begin(*, rival):
    """The owner has then solved a word that nobody else may see."""
    match = Match.objects.get()
    host = match.group.members.get()
    player, _ = Player.objects.get_or_create(user=rival) if rival else (Player.objects.create(), 0)
    actions.join(player_id=player.pk, match_id=match.pk, nickname="Rival")
    actions.get_ready(member=host, after=0, waits=False)
    games = Game.objects.filter(purpose="match")
    games.update(secret="xyzzy")
    games.get(player=host.player).guesses.create(number=1, word="xyzzy")
    games.filter(player=host.player).update(status="won", guesses_used=1)
