"""What the players of a challenge see of each other."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Count, Exists, OuterRef, When

from games import names
from games.dictionaries import editions
from games.models import Challenge, Game, Guess, Status
from games.play import board

MOST_RESULTS = 60
MOST_LISTED = 10


@dataclass(frozen=True)
class Result:
    nickname: str
    is_mine: bool
    status: str
    assisted: bool
    lines: list[board.Line]
    was_cut_short: bool = False


def results(challenge: Challenge, *, mine: Game | None) -> tuple[list[Result], int]:
    """The best finished games and the viewer's own, and how many are left out.

    They give the word away, so they are only for someone who knows it.
    """
    finished = Game.objects.filter(challenge=challenge).finished()
    wins_first = Case(When(status=Status.WON, then=0), default=1)
    games = list(finished.order_by(wins_first, "guesses_used", "played_at")[:MOST_RESULTS])
    if mine and mine not in games:
        games.append(mine)
    words = defaultdict(list)
    guesses = Guess.objects.filter(game__in=games).order_by("number")
    for game_id, word in guesses.values_list("game_id", "word"):
        words[game_id].append(word)
    alphabet = editions.load(challenge.edition_id).alphabet
    shown = [
        Result(
            nickname=names.visible(game.nickname),
            is_mine=game == mine,
            status=game.status,
            assisted=game.assisted,
            lines=board.lines(game.rules.rows(game.secret, words[game.pk]), alphabet),
        )
        for game in games
    ]
    return shown, finished.count() - len(shown)


def under_way(challenge: Challenge) -> list[tuple[str, int]]:
    """The nickname and the guesses so far of those who are playing it, the latest first."""
    games = challenge.games.filter(status=Status.PLAYING).order_by("-started_at")[:MOST_LISTED]
    return [(names.visible(name), n) for name, n in games.values_list("nickname", "guesses_used")]


def topic(challenge_id: int) -> str:
    return f"challenge:{challenge_id}"


def is_known(challenge: Challenge, mine: Game | None, player_id: int | None) -> bool:
    """Whether the player may see the word: they have finished it, or made it and not begun it."""
    return mine.is_over if mine else challenge.maker_id == player_id


@dataclass(frozen=True)
class Made:
    url: str
    name: str
    language: str
    word: str  # Blank while the maker is playing it.
    players: int
    at: datetime


def made_by(player_id: int | None) -> list[Made]:
    """The latest."""
    if player_id is None:
        return []
    own = Game.objects.filter(challenge=OuterRef("pk"), player_id=player_id, status=Status.PLAYING)
    made = Challenge.objects.filter(maker_id=player_id).order_by("-created_at")
    latest = made.annotate(players=Count("games"), is_playing=Exists(own))[:MOST_LISTED]
    listed = []
    for each in latest:
        lexicon = editions.load(each.edition_id)
        word = "" if each.is_playing else lexicon.display(each.secret)
        url, name = each.get_absolute_url(), each.get_kind_display()
        listed.append(Made(url, name, lexicon.name, word, each.players, each.created_at))
    return listed
