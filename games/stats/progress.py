"""Skill and mistakes over a player's recent games.

A game is appraised when the statistics first need it, and never as it ends. Its score is cheap and
the page works out a few. Its mistakes need the solver, and are looked for after the page is drawn.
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

from games.coach import chart, mistake_names, reviews, skill
from games.engine import trend
from games.engine.topics import Topic
from games.learning import course
from games.models import Appraisal, Game, Kind
from games.models.games import GameQuerySet
from games.play.locks import lock_players

RECENT = 30
# No further game is begun after so long.
SECONDS_FOR_SCORES = 0.04
SECONDS_FOR_MISTAKES = 0.4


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

    def score_some(self) -> None:
        unscored = self._those(lambda pk: pk not in self._appraisals)
        self.add(_appraise(unscored, _score, SECONDS_FOR_SCORES))

    def some_reviews(self) -> Callable[[], list[Appraisal]]:
        """A job for the pool, since it uses the solver. Give its result to `add`."""
        return partial(_appraise, self._those(self._is_waiting), _review, SECONDS_FOR_MISTAKES)

    def add(self, made: Iterable[Appraisal]) -> None:
        self._appraisals |= {each.game_id: each for each in made}

    def progress(self) -> list[Progress]:
        found = []
        for kind, ids in self._ids.items():
            known = [self._appraisals[pk] for pk in ids if pk in self._appraisals]
            scores = [each.skill for each in reversed(known) if each.skill is not None]
            found.append(Progress(kind, scores, _habit(known), sum(map(self._is_waiting, ids))))
        return [each for each in found if each.scores or each.waiting]

    def _is_waiting(self, pk: UUID) -> bool:
        return pk not in self._appraisals or self._appraisals[pk].mistakes is None

    def _those(self, wanted: Callable[[UUID], bool]) -> list[UUID]:
        return [pk for of_a_kind in self._ids.values() for pk in of_a_kind if wanted(pk)]


def _appraise(
    ids: list[UUID], appraise: Callable[[Game], Appraisal], seconds: float
) -> list[Appraisal]:
    deadline, made = time.monotonic() + seconds, []
    games = list(Game.objects.filter(pk__in=ids).order_by("-played_at"))
    for game in games:
        made.append(appraise(game))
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
    # A score alone must not replace a whole appraisal that another tab has stored.
    Appraisal.objects.bulk_create([a for a in kept if a.mistakes is None], ignore_conflicts=True)
    Appraisal.objects.bulk_create(
        [each for each in kept if each.mistakes is not None],
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["skill", "mistakes"],
    )


def _score(game: Game) -> Appraisal:
    if found := skill.of(game):
        return Appraisal(game_id=game.pk, skill=found.score)
    return Appraisal(game_id=game.pk, mistakes=[])


def _review(game: Game) -> Appraisal:
    if not skill.can_score(game):
        return Appraisal(game_id=game.pk, mistakes=[])
    choices = skill.choices(game)
    found = skill.from_choices(game, choices)
    made = [{"kind": k, "lesson": topic.value} for k, topic in reviews.mistakes_in(game, choices)]
    return Appraisal(game_id=game.pk, skill=found.score, mistakes=made)


def _habit(latest_first: Iterable[Appraisal]) -> Habit | None:
    """Of mistakes that are as common, the one that was made last."""
    made = [(m["kind"], m["lesson"], a.game_id) for a in latest_first for m in a.mistakes or ()]
    if not made:
        return None
    [(kind, times)] = Counter(kind for kind, _, _ in made).most_common(1)
    cases = [(lesson, game_id) for each, lesson, game_id in made if each == kind]
    [(topic, _)] = Counter(lesson for lesson, _ in cases).most_common(1)
    return Habit(kind, mistake_names.of(kind), times, course.entry(Topic(topic)), cases[0][1])
