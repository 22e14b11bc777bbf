"""Puzzles as a page may see them: a player's standing, and the state of one board."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.dictionaries import editions
from games.engine.rules import WORD_CODE
from games.models import Deal, Game, Grade, Status

CLEAN_RUN = 3
KEPT, KEPT_OF_OTHERS = 20, 4

_HARDER = dict(pairwise(Grade))
_NEEDS = {
    Grade.EASY: gettext_lazy("One row at a time."),
    Grade.MEDIUM: gettext_lazy("Compare similar rows, or hold an either-or in mind."),
    Grade.HARD: gettext_lazy("Compare unlike rows, or add up their hits."),
    Grade.EXPERT: gettext_lazy("Suppose something, and see it fail."),
}


class Standing(NamedTuple):
    grade: Grade
    """The one to play next."""
    is_step_up: bool

    @property
    def to_keep(self) -> Mapping[Grade, int]:
        others = dict.fromkeys(set(Grade) - {self.grade}, KEPT_OF_OTHERS)
        return {self.grade: KEPT - sum(others.values()), **others}


def standing(player_id: int | None) -> Standing:
    """The grade last played, or the next after a run of solves with no wrong word and no help."""
    finished = Deal.objects.of(player_id).exclude(game__status=Status.PLAYING)
    latest = list(finished.order_by("-game__played_at")[:CLEAN_RUN])
    grade = Grade(latest[0].puzzle.grade) if latest else Grade.EASY
    run = sum(deal.is_clean and deal.puzzle.grade == grade for deal in latest)
    if run == CLEAN_RUN and grade in _HARDER:
        return Standing(_HARDER[grade], is_step_up=True)
    return Standing(grade, is_step_up=False)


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
    """For each grade, the unfinished puzzle that was touched last."""
    theirs = Deal.objects.of(player_id)
    # Signing in can bring a finished copy of a puzzle that is under way.
    ended = theirs.exclude(game__status=Status.PLAYING).values("puzzle")
    opened = theirs.filter(is_opened=True, game__status=Status.PLAYING).exclude(puzzle__in=ended)
    latest = opened.order_by("-game__played_at")[:KEPT]
    return list({deal.puzzle.grade: deal for deal in reversed(latest)}.values())


def cards(player_id: int | None) -> list[Card]:
    latest = {deal.puzzle.grade: deal.pk for deal in under_way(player_id)}
    return [Card(g, _NEEDS[g], count, latest.get(g)) for g, count in solved(player_id).items()]


class State(NamedTuple):
    grade: Grade
    link: str
    wrong_words: list[str]
    tries: str
    is_clean: bool


def state(game: Game) -> State:
    deal = game.deal
    link = deal.puzzle.get_absolute_url()
    return State(
        Grade(deal.puzzle.grade), link, deal.wrong_words, tries(deal.tries_left), deal.is_clean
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
