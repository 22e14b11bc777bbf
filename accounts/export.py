"""All that is stored about a player, as data for JSON. It holds no secret of a game under way."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.engine.rules import Counts
from games.models import Challenge, Edition, Game, Guess, NotedGuess, Player
from games.models.games import gather_guesses
from games.preferences import Preferences

Data = dict[str, Any]


def everything(*, user: User | None, player_id: int | None, chosen: Preferences) -> Data:
    player = Player.objects.filter(pk=player_id).first() if player_id else None
    return {
        "format": 1,
        "exported_at": timezone.now(),
        "account": _account(user) if user else None,
        "preferences": chosen._asdict(),
        **(_played(player) if player else {"last_seen": None, "games": [], "challenges": []}),
    }


def _account(user: User) -> Data:
    """Credentials are listed but not included: the file must not let its finder sign in."""
    addresses = EmailAddress.objects.filter(user=user)
    connections = SocialAccount.objects.filter(user=user)
    return {
        "email": user.email,
        "joined_at": user.date_joined,
        "signed_in_at": user.last_login,
        "is_staff": user.is_staff,
        "groups": [group.name for group in user.groups.all()],
        "addresses": list(addresses.values("email", "verified")),
        "connections": list(connections.values("provider", "uid", profile=F("extra_data"))),
        "authenticators": [
            {
                "type": key.type,
                "name": key.data.get("name"),
                "added_at": key.created_at,
                "used_at": key.last_used_at,
            }
            for key in Authenticator.objects.filter(user=user)
        ],
    }


def _played(player: Player) -> Data:
    games = list(player.games.order_by("started_at"))
    made = list(player.challenges.order_by("created_at"))
    languages = dict(Edition.objects.values_list("digest", "language"))
    moves = _moves(player)
    under_way = [game for game in games if not game.is_over]
    return {
        "last_seen": player.last_seen,
        "games": [_game(game, languages[game.edition_id], moves[game.pk]) for game in games],
        "challenges": [_challenge(each, languages[each.edition_id], under_way) for each in made],
    }


def _moves(player: Player) -> dict[UUID, list[NotedGuess]]:
    joined = defaultdict(list)
    stored = Guess.objects.filter(game__player=player).order_by("number")
    note = {"position": F("notes__position"), "colour": F("notes__colour")}
    for row in stored.values("game_id", "id", "word", **note):
        joined[row["game_id"]].append(row)
    return defaultdict(list, {game_id: gather_guesses(rows) for game_id, rows in joined.items()})


def _game(game: Game, language: str, moves: list[NotedGuess]) -> Data:
    return {
        "id": game.pk,
        "game": game.kind,
        "purpose": game.purpose,
        "language": language,
        "level": game.level,
        "status": game.status,
        **({"secret": game.secret} if game.is_over else {}),
        "assisted": game.assisted,
        "assistants": game.assistants,
        "hints": game.hinted,
        "is_challenge": game.is_challenge,
        "nickname": game.nickname,
        "started_at": game.started_at,
        "played_at": game.played_at,
        "guesses": [_guess(game, move) for move in moves],
    }


def _guess(game: Game, move: NotedGuess) -> Data:
    clue = game.rules.clue(game.secret, move.word)
    return {
        "word": move.word,
        "clue": clue._asdict() if isinstance(clue, Counts) else clue,
        "notes": [colour or None for colour in move.notes],
    }


def _challenge(challenge: Challenge, language: str, under_way: Sequence[Game]) -> Data:
    is_playing = any(_may_be_of(challenge, game) for game in under_way)
    return {
        "token": challenge.token,
        "game": challenge.kind,
        "language": language,
        "level": challenge.level,
        **({} if is_playing else {"secret": challenge.secret}),
        "created_at": challenge.created_at,
    }


def _may_be_of(challenge: Challenge, game: Game) -> bool:
    if game.challenge_id or not game.is_challenge:
        return game.challenge_id == challenge.pk
    # A merge can unlink a game from its challenge. Comparing the secrets would let a player
    # test words by making challenges and seeing which one the export leaves out.
    return (game.kind, game.edition_id) == (challenge.kind, challenge.edition_id)
