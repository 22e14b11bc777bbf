"""Unrated practice: what a player has done at each grade, and which to play next."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count
from django.utils.translation import gettext_lazy

from games.models import Deal, Grade, Source, Status
from games.models.puzzles import STAKED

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


class GradeCard(NamedTuple):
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


def cards(player_id: int | None) -> list[GradeCard]:
    latest = {deal.puzzle.grade: deal.pk for deal in under_way(player_id)}
    return [GradeCard(g, _NEEDS[g], count, latest.get(g)) for g, count in solved(player_id).items()]
