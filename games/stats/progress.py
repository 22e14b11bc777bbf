"""Skill and mistakes over a player's recent games.

A game is appraised when the statistics first need it, and never as it ends. The page appraises a
few, and its script asks for the rest after it is drawn.
"""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games.coach import chart, mistake_names, mistakes, skill
from games.engine import trend
from games.engine.topics import Topic
from games.learning import course
from games.models import Appraisal, Game, Kind
from games.models.games import GameQuerySet
from games.play.locks import lock_players

RECENT = 30
# No further game is begun after so long.
SECONDS_IN_THE_PAGE = 0.04
SECONDS_IN_THE_POOL = 0.4


class Habit(NamedTuple):
    """The commonest mistake."""

    kind: str
    name: str
    times: int
    lesson: course.ListedLesson
    game_id: UUID
    """The latest game that has it."""


@dataclass(frozen=True)
class Progress:
    kind: Kind
    scores: list[int]
    """Oldest first."""
    habit: Habit | None
    waiting: int
    """How many of the games are still to be looked at."""

    @property
    def mean(self) -> int:
        return round(fmean(self.scores))

    @property
    def trend(self) -> trend.Trend | None:
        return trend.of(self.scores)

    @property
    def chart(self) -> chart.SkillChart:
        return chart.of_skill(self.scores, self.trend)


class Recent:
    """The latest finished games of each kind, with the appraisals that they have."""

    def __init__(self, games: GameQuerySet) -> None:
        played = games.finished().filter(guesses_used__gt=0).order_by("-played_at")
        # The index is by kind, so each of these reads only the games that it returns.
        columns = ("pk", "appraisal__pk", "appraisal__skill", "appraisal__mistakes")
        rows = {kind: played.filter(kind=kind).values_list(*columns)[:RECENT] for kind in Kind}
        self._ids = {kind: [row[0] for row in rows[kind]] for kind in Kind}
        self._appraisals = {
            pk: Appraisal(game_id=pk, skill=score, mistakes=made)
            for kind in Kind
            for pk, is_appraised, score, made in rows[kind]
            if is_appraised
        }

    def appraise_a_few(self) -> None:
        self.add(_appraise(self._waiting(), SECONDS_IN_THE_PAGE))

    def appraising_more(self) -> Callable[[], list[Appraisal]]:
        """A job for the pool. Give its result to `add`."""
        return partial(_appraise, self._waiting(), SECONDS_IN_THE_POOL)

    def add(self, made: Iterable[Appraisal]) -> None:
        self._appraisals |= {each.game_id: each for each in made}

    def progress(self) -> list[Progress]:
        found = []
        for kind, ids in self._ids.items():
            known = [self._appraisals[pk] for pk in ids if pk in self._appraisals]
            scores = [each.skill for each in reversed(known) if each.skill is not None]
            found.append(Progress(kind, scores, _habit(known), len(ids) - len(known)))
        return [each for each in found if each.scores or each.waiting]

    def _waiting(self) -> list[UUID]:
        return [pk for ids in self._ids.values() for pk in ids if pk not in self._appraisals]


def _appraise(ids: list[UUID], seconds: float) -> list[Appraisal]:
    deadline, made = time.monotonic() + seconds, []
    games = list(Game.objects.filter(pk__in=ids).order_by("-played_at"))
    for game in games:
        made.append(_appraisal(game))
        if time.monotonic() >= deadline:
            break
    if made:
        keep_appraisals(player_id=games[0].player_id, appraisals=made)
    return made


@transaction.atomic
def keep_appraisals(*, player_id: int, appraisals: Sequence[Appraisal]) -> None:
    """Those of games that have meanwhile been deleted are dropped."""
    lock_players(player_id)
    own = Game.objects.filter(player_id=player_id, pk__in=[each.game_id for each in appraisals])
    remaining = set(own.values_list("pk", flat=True))
    kept = [each for each in appraisals if each.game_id in remaining]
    Appraisal.objects.bulk_create(kept, ignore_conflicts=True)  # Another tab may have been first.


def _appraisal(game: Game) -> Appraisal:
    marked = skill.MarkedGame(game) if skill.can_score(game) else None
    if not (marked and (found := marked.skill())):
        return Appraisal(game_id=game.pk, mistakes=[])
    made = [
        {"kind": mistake.kind, "lesson": mistakes.lesson(mistake, guess.word, before.rows).value}
        for before, guess, *_ in marked.own
        if (mistake := guess.mistake)
    ]
    return Appraisal(game_id=game.pk, skill=found.score, mistakes=made)


def _habit(latest_first: Iterable[Appraisal]) -> Habit | None:
    """Of mistakes that are as common, the one that was made last."""
    made = [(m["kind"], m["lesson"], a.game_id) for a in latest_first for m in a.mistakes]
    if not made:
        return None
    [(kind, times)] = Counter(kind for kind, _, _ in made).most_common(1)
    cases = [(lesson, game_id) for each, lesson, game_id in made if each == kind]
    [(topic, _)] = Counter(lesson for lesson, _ in cases).most_common(1)
    return Habit(kind, mistake_names.of(kind), times, course.entry(Topic(topic)), cases[0][1])
