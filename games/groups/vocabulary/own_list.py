"""The words of a round that a member has finished, and which of them to look at again."""

from typing import NamedTuple
from uuid import UUID

from games.dictionaries import editions
from games.engine.rules import BLANK
from games.groups import group_games, scoring
from games.models import Guess, Status
from games.models.groups import Member, Round


class PlayedWord(NamedTuple):
    game_id: UUID
    shown: str
    meaning: str
    status: str
    guesses: int
    points: int
    is_shaky: bool
    won_retry: bool


class OwnList(NamedTuple):
    shaky: list[PlayedWord]
    known: list[PlayedWord]
    points: int
    words_left: int  # That can be played now.
    retries_left: int


def of(member: Member, round: Round) -> OwnList:
    """A word is shaky if it was missed, took over half of the guesses, or needed a letter."""
    alphabet = editions.load(round.edition_id).alphabet
    finished = member.attempts.filter(round=round, score__isnull=False)
    reveals = Guess.objects.filter(game__attempt__in=finished, word__contains=BLANK)
    helped = set(reveals.values_list("game", flat=True))
    entries = []
    for attempt in finished.select_related("game", "retry").order_by("position"):
        word, game, score = round.word(attempt.position), attempt.game, attempt.score or 0
        entry = PlayedWord(
            game_id=game.pk,
            shown=alphabet.show(word.secret, word.spelling),
            meaning=word.meaning,
            status=game.status,
            guesses=game.guesses_used,
            points=scoring.points(score, round.rules),
            is_shaky=2 * score > round.rules.max_guesses or game.pk in helped,
            won_retry=attempt.retry is not None and attempt.retry.status == Status.WON,
        )
        entries.append(entry)
    return OwnList(
        shaky=sorted((each for each in entries if each.is_shaky), key=lambda each: each.points),
        known=[each for each in entries if not each.is_shaky],
        points=sum(each.points for each in entries),
        words_left=round.size - len(entries) if round.is_playable else 0,
        retries_left=group_games.to_retry(member, round).count(),
    )
