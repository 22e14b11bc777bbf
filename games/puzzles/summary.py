"""Puzzles as a page may see them: the grades, and the state of one board."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.dictionaries import editions
from games.engine.rules import WORD_CODE
from games.models import Deal, Game, Grade, Source, Status
from games.models.puzzles import STAKED
from games.puzzles import stakes

CLEAN_SOLVES = 3
KEPT, KEPT_OF_OTHERS = 20, 4

_HARDER = dict(pairwise(Grade))
_NEEDS = {
    Grade.EASY: gettext_lazy("One row at a time."),
    Grade.MEDIUM: gettext_lazy("Compare similar rows, or hold an either-or in mind."),
    Grade.HARD: gettext_lazy("Compare unlike rows, or add up their counts."),
    Grade.EXPERT: gettext_lazy("Suppose something, and see it fail."),
}


class Suggestion(NamedTuple):
    grade: Grade
    """The one to play next."""
    is_step_up: bool

    @property
    def to_keep(self) -> Mapping[Grade, int]:
        others = dict.fromkeys(set(Grade) - {self.grade}, KEPT_OF_OTHERS)
        return {self.grade: KEPT - sum(others.values()), **others}


def suggestion(player_id: int | None) -> Suggestion:
    """The grade last chosen, or the next after some solves with no wrong word and no help."""
    chosen = Deal.objects.of(player_id).filter(source=Source.CHOSEN)
    finished = chosen.exclude(game__status=Status.PLAYING)
    latest = list(finished.order_by("-game__played_at")[:CLEAN_SOLVES])
    grade = Grade(latest[0].puzzle.grade) if latest else Grade.EASY
    clean = sum(deal.is_clean and deal.puzzle.grade == grade for deal in latest)
    if clean == CLEAN_SOLVES and grade in _HARDER:
        return Suggestion(_HARDER[grade], is_step_up=True)
    return Suggestion(grade, is_step_up=False)


def solved(player_id: int | None, language: str = "") -> dict[Grade, int]:
    won = Deal.objects.of(player_id).filter(game__status=Status.WON)
    if language:
        won = won.filter(game__edition__language=language)
    counts = dict(won.values_list("puzzle__grade").annotate(Count("puzzle", distinct=True)))
    return {grade: counts.get(grade, 0) for grade in Grade}


class Card(NamedTuple):
    grade: Grade
    needs: object
    solved: int
    under_way: UUID | None


def under_way(player_id: int | None) -> list[Deal]:
    """For each grade, the unrated puzzle that was touched last. A device keeps their solutions."""
    theirs = Deal.objects.of(player_id)
    # Signing in can bring a finished copy of a puzzle that is under way.
    ended = theirs.exclude(game__status=Status.PLAYING).values("puzzle")
    opened = theirs.filter(is_opened=True, game__status=Status.PLAYING).exclude(puzzle__in=ended)
    latest = opened.exclude(source__in=STAKED).order_by("-game__played_at")[:KEPT]
    return list({deal.puzzle.grade: deal for deal in reversed(latest)}.values())


def cards(player_id: int | None) -> list[Card]:
    latest = {deal.puzzle.grade: deal.pk for deal in under_way(player_id)}
    return [Card(g, _NEEDS[g], count, latest.get(g)) for g, count in solved(player_id).items()]


class State(NamedTuple):
    grade: Grade
    source: str
    kind: str
    """Of reasoning, if the player asked for it."""
    link: str
    """Blank while something is at stake: another guest could open it, and give up."""
    reminder: str
    wrong_words: list[str]
    tries: str
    """Blank while a rating hangs on the first: the others could not save it."""
    is_clean: bool


def state(game: Game) -> State:
    deal = game.deal
    return State(
        grade=Grade(deal.puzzle.grade),
        source=deal.source,
        kind=deal.puzzle.reasoning if deal.source == Source.KIND else "",
        link="" if deal.has_stakes and not game.is_over else deal.puzzle.get_absolute_url(),
        reminder=stakes.reminder(game),
        wrong_words=deal.wrong_words,
        tries="" if deal.source == Source.RATED and not deal.is_missed else tries(deal.tries_left),
        is_clean=deal.is_clean,
    )


def verdict(game: Game, text: str) -> str:
    """On a wrong word that the game has taken. Only the secret fits every row."""
    lexicon = editions.load(game.edition_id)
    word = lexicon.fold(text)
    row = WORD_CODE.misfits(word, game.rows)[0]
    said = misfit(lexicon.alphabet.show(word), row)
    return f"{said} {tries(left)}" if (left := game.deal.tries_left) else said


def misfit(word: object, row: object) -> str:
    return _("%(word)s does not fit row %(row)s.") % {"word": word, "row": row}


def tries(left: int) -> str:
    return ngettext("%(tries)d try left.", "%(tries)d tries left.", left) % {"tries": left}
