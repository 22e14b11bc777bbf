"""All that is stored about a player, as data for JSON. It holds no secret of a game under way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any
from uuid import UUID

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts.long_json import batches, pieces
from accounts.models import User
from games.engine.rules import Counts
from games.groups import mine
from games.groups.lists import saved
from games.groups.room import door
from games.matches import records
from games.models import (
    Appraisal,
    Deal,
    Game,
    Guess,
    LessonDone,
    Note,
    NotedGuess,
    Player,
    Practice,
    Purpose,
    RatingChange,
    Status,
)
from games.models.games import gather_guesses
from games.preferences import Preferences
from games.puzzles import export as puzzles

Data = dict[str, Any]


def as_json(*, user_id: int | None, player_id: int | None, chosen: Preferences) -> Iterator[bytes]:
    user = User.objects.get(pk=user_id) if user_id else None
    return pieces(everything(user=user, player_id=player_id, chosen=chosen))


def everything(*, user: User | None, player_id: int | None, chosen: Preferences) -> Data:
    """Each of SECTIONS is an iterator, which reads the database as it goes."""
    player = Player.objects.filter(pk=player_id).first() if player_id else None
    return {
        "format": 1,
        "exported_at": timezone.now(),
        "account": _account(user) if user else None,
        "preferences": chosen._asdict(),
        "last_seen": player.last_seen if player else None,
        **{name: iter(section(player) if player else ()) for name, section in SECTIONS.items()},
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


def without_unopened(games: QuerySet[Game]) -> QuerySet[Game]:
    """A puzzle that is only kept ready for play offline holds nothing of the player's."""
    has_notes = Exists(Note.objects.filter(guess__game=OuterRef("game")))
    kept = Deal.objects.filter(~has_notes, game=OuterRef("pk"), is_opened=False)
    return games.exclude(Exists(kept), status=Status.PLAYING)


def _with_language(rows: QuerySet[Any]) -> QuerySet[Any]:
    named: QuerySet[Any] = rows.annotate(language=F("edition__language"))
    return named


def _games(player: Player) -> Iterator[Data]:
    for games in batches(_with_language(without_unopened(player.games.all())), "started_at"):
        moves = _moves(games)
        yield from (_game(game, game.language, moves[game.pk]) for game in games)


def _moves(games: Sequence[Game]) -> dict[UUID, list[NotedGuess]]:
    joined: dict[UUID, list[Any]] = {game.pk: [] for game in games}
    stored = Guess.objects.filter(game__in=list(joined)).order_by("number")
    note = {"position": F("notes__position"), "colour": F("notes__colour")}
    for row in stored.values("game_id", "id", "word", **note):
        joined[row["game_id"]].append(row)
    return {game_id: gather_guesses(rows) for game_id, rows in joined.items()}


def _game(game: Game, language: str, moves: list[NotedGuess]) -> Data:
    is_challenge = game.purpose == Purpose.CHALLENGE  # Format 1 has a field of its own for it.
    return {
        "id": game.pk,
        "game": game.kind,
        "purpose": Purpose.GAME if is_challenge else game.purpose,
        "language": language,
        "level": game.level,
        "status": game.status,
        **({"secret": game.secret} if game.is_over else {}),
        **({"phrase": game.phrase} if game.is_over and game.phrase else {}),
        "assisted": game.assisted,
        "assistants": game.assistants,
        "hints": game.hinted,
        "is_challenge": is_challenge,
        "nickname": game.nickname,
        "reported": game.reported,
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


def _challenges(player: Player) -> Iterator[Data]:
    under_way = player.games.filter(status=Status.PLAYING)
    playing = set(under_way.filter(challenge__maker=player).values_list("challenge", flat=True))
    # A merge can unlink a game from its challenge. Comparing the secrets would let a player
    # test words by making challenges and seeing which one the export leaves out.
    unlinked = under_way.filter(purpose=Purpose.CHALLENGE, challenge=None)
    alike = set(unlinked.values_list("kind", "edition").distinct())
    made = _with_language(player.challenges.all())
    for each in chain.from_iterable(batches(made, "created_at")):
        is_playing = each.pk in playing or (each.kind, each.edition_id) in alike
        yield {
            "token": each.token,
            "game": each.kind,
            "language": each.language,
            "level": each.level,
            **({} if is_playing else {"secret": each.secret}),
            "created_at": each.created_at,
        }


def _lessons(player: Player) -> Iterable[Any]:
    return LessonDone.objects.filter(player=player).order_by("done_at").values("topic", "done_at")


def _beside_games(rows: QuerySet[Any], *names: str) -> Callable[[Player], Iterator[Data]]:
    """A section of what is stored about some games. Each `id` is that of a game."""

    def section(player: Player) -> Iterator[Data]:
        theirs = rows.filter(game__in=without_unopened(player.games.all()))
        for each in chain.from_iterable(batches(theirs, "game_id")):
            yield {"id": each.game_id, **{name: getattr(each, name) for name in names}}

    return section


_DEALS = Deal.objects.annotate(grade=F("puzzle__grade"))
# Each becomes an array in the file. One that can grow long reads its rows with `batches`.
SECTIONS: dict[str, Callable[[Player], Iterable[Data]]] = {
    "games": _games,
    "challenges": _challenges,
    "groups": lambda player: mine.export(player.pk),
    "lists": lambda player: saved.export(player.pk),
    "requests_to_join": lambda player: door.export(player.pk),
    "matches": lambda player: records.export(player.pk),
    "lessons": _lessons,
    "puzzles": _beside_games(
        _DEALS, "grade", "is_opened", "wrong_words", "source", "run_id", "stage", "seconds"
    ),
    "rating": puzzles.rating,
    "rating_changes": _beside_games(
        RatingChange.objects.all(), "before", "after", "is_solve", "expected", "puzzle_rating"
    ),
    "runs": puzzles.runs,
    "practice": _beside_games(Practice.objects.all(), "given_rows"),
    "appraisals": _beside_games(Appraisal.objects.all(), "skill", "mistakes"),
}
