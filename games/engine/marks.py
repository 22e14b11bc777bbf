"""The mark of each guess of a finished game, and the score that follows from the marks.

A guess is marked before its clue, so luck plays no part. It is a mistake only if the rows before it
showed that, by steps that a person can take.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import Literal, NamedTuple

from games.engine import endgame, readable
from games.engine.deduction.facts import letter_claims, place_claims
from games.engine.deduction.knowledge import Knowledge
from games.engine.deduction.steps import Deduction
from games.engine.hindsight import Hindsight
from games.engine.probing import looks_like_a_try
from games.engine.rules import Row
from games.engine.skill import Judge
from games.engine.word_sets import WordSet


class Mark(StrEnum):
    BEST = "best"
    GOOD = "good"
    LOOSE = "loose"
    WASTED = "wasted"
    MISTAKE = "mistake"


POINTS = {Mark.BEST: 100, Mark.GOOD: 80, Mark.LOOSE: 50, Mark.WASTED: 20, Mark.MISTAKE: 0}
CAP = 70
"""The most that a game scores if it has a mistake, or was not won."""
FEW_TO_WEIGH = 12
"""A person can weigh a guess against this many answers."""
# A guess's share is its progress over that of the best everyday word that is tried against it.
_LEAST_SHARE = {Mark.BEST: 0.95, Mark.GOOD: 0.8, Mark.LOOSE: 0.35, Mark.WASTED: 0.0}
_FAIR_TRY = 0.6


class Mistake(NamedTuple):
    kind: Literal["contradiction", "missed-fact", "idle", "gamble"]
    misfits: Sequence[int] = ()
    """The rows that a try at the word contradicts."""
    missed: Deduction | None = None
    """The step that it went against, cut to the facts in question."""
    safer: str = ""
    """A word that was sure to win in time."""


@dataclass(frozen=True)
class Marked:
    word: str
    mark: Mark
    groups: list[int]
    """How many of the answers left give it each clue."""
    cost: float
    """The guesses that it is likely to give away."""
    can_win: bool
    test: readable.Test | None = None
    mistake: Mistake | None = None

    @property
    def points(self) -> int:
        return POINTS[self.mark]

    @property
    def is_weak(self) -> bool:
        return self.points < POINTS[Mark.GOOD]

    @property
    def tells_apart(self) -> bool:
        return len(self.groups) == sum(self.groups) > 1

    @property
    def usually_leaves(self) -> float:
        return sum(size * size for size in self.groups) / sum(self.groups)


@dataclass(frozen=True)
class Situation:
    """All that a player has before a guess."""

    judge: Judge
    rows: Sequence[Row]
    left: WordSet
    known: Knowledge
    steps: Sequence[Deduction]
    """Those that proved what is known."""
    hard: bool

    @property
    def size(self) -> int:
        return self.left.bit_count()

    @property
    def turns(self) -> int:
        return self.judge.rules.max_guesses - len(self.rows)

    @property
    def must_try(self) -> bool:
        """No test can help any more."""
        return self.size == 1 or self.turns == 1

    def misfits(self, word: str) -> list[int]:
        return self.judge.rules.misfits(word, self.rows)

    def marked(self, word: str) -> Marked:
        groups = [group.bit_count() for group in self.judge.split(word, self.left)]
        can_win, fits = bool(self.left & self.judge.alone(word)), not self.misfits(word)
        if self.must_try:
            share, cost, test = float(can_win), float(not can_win), None
        else:
            progress, best = self.judge.progress(word, self.left), max(self._rivals.values())
            share, cost = max(0.0, progress / best), max(0.0, best - progress)
            test = readable.kind_of(word, self.rows, self.known, share)
        mark = next(each for each, least in _LEAST_SHARE.items() if share >= least)
        found = Marked(word, mark, groups, cost, can_win, test)
        is_fair_try = can_win and self.size <= FEW_TO_WEIGH and share >= _FAIR_TRY
        is_sound = is_fair_try or (found.tells_apart and not self.must_try)
        if mistake := self._mistake(found, is_sound=is_sound or not found.is_weak):
            return replace(found, mark=Mark.MISTAKE, mistake=mistake)
        # Nobody knows the list of answers, so a word that fits the rows is never a waste.
        least = Mark.GOOD if test or is_sound else Mark.LOOSE if fits else Mark.WASTED
        return replace(found, mark=max(mark, least, key=POINTS.__getitem__))

    def better_than(self, played: Marked, *, avoiding: str) -> Marked | None:
        """An everyday word with a higher mark, if there is one."""
        if played.mark is Mark.BEST:
            return None
        if played.mistake and played.mistake.safer:
            return self.marked(played.mistake.safer)
        judge = self.judge
        rivals = dict.fromkeys(judge.candidates(self.left), 1.0) if self.must_try else self._rivals
        among_the_best = _LEAST_SHARE[Mark.BEST] * max(rivals.values())

        def merit(word: str) -> tuple[float, ...]:
            # Among many answers, a word that fits is hard to think of, and the secret is hindsight.
            is_plain = self.size <= FEW_TO_WEIGH or not self.left & judge.alone(word)
            is_best = rivals[word] >= among_the_best
            return word in judge.everyday, is_best, is_plain, word != avoiding, rivals[word]

        floor = max(played.points, POINTS[Mark.LOOSE])
        ranked = map(self.marked, sorted(rivals, key=merit, reverse=True))
        return next((each for each in ranked if each.points > floor), None)

    @cached_property
    def _rivals(self) -> dict[str, float]:
        return self.judge.rivals(self.left, must_fit=self.hard)

    def _mistake(self, guess: Marked, *, is_sound: bool) -> Mistake | None:
        word, misfits = guess.word, self.misfits(guess.word)
        is_test = is_sound or isinstance(guess.test, readable.OneLetter)
        if misfits and (self.turns == 1 or (looks_like_a_try(word, self.known) and not is_test)):
            return self._bad_try(word, misfits)
        if misfits and not self.known.unsettled((*letter_claims(word), *place_claims(word))):
            return Mistake("idle")
        if self._is_endgame and not self._is_sure(word) and self._safest:
            return Mistake("gamble", safer=self._safest)
        return None

    def _bad_try(self, word: str, misfits: list[int]) -> Mistake:
        """It missed a fact if that took some reasoning. One row's plain word is a contradiction."""
        against = [
            replace(step, facts=broken)
            for step in self.steps
            if (broken := tuple(fact for fact in step.notable if not fact.holds(word)))
        ]
        step = min(against, key=Deduction.effort, default=None)
        took_reasoning = step and (step.given or len(step.rows) > 1)
        return Mistake("missed-fact" if took_reasoning else "contradiction", misfits, step)

    @property
    def _is_endgame(self) -> bool:
        return 1 < self.size <= FEW_TO_WEIGH and 1 < self.turns <= endgame.MOST_TURNS

    @cached_property
    def _answers(self) -> list[str]:
        return self.judge.sets.members(self.left)

    def _is_sure(self, word: str) -> bool:
        must_fit = self.rows if self.hard else None
        return self.judge.endgame.is_sure(word, self._answers, self.turns, must_fit)

    @cached_property
    def _safest(self) -> str:
        """A word that a person could have played and that was sure to win in time, or ""."""
        apart = self.judge.endgame.telling_apart(self._answers)
        everyday = (word for word in apart if word in self.judge.everyday)
        words = [*sorted(self._rivals, key=lambda word: -self._rivals[word]), *everyday]
        allowed = (word for word in words if not (self.hard and self.misfits(word)))
        return next(filter(self._is_sure, allowed), "")


class Play(NamedTuple):
    """One row of the game."""

    before: Situation
    guess: Marked
    after: WordSet
    won: bool

    @property
    def is_costly(self) -> bool:
        """A loose guess that wins has cost nothing."""
        return bool(self.guess.mistake) or (self.guess.is_weak and not self.won)

    @property
    def number(self) -> int:
        return len(self.before.rows) + 1


def plays(judge: Judge, secret: str, hindsight: Hindsight, *, hard: bool) -> list[Play]:
    left, found = judge.sets.everything, []
    for number, (row, moment) in enumerate(zip(hindsight.rows, hindsight.moments, strict=True)):
        steps = [step for each in hindsight.moments[:number] for step in each.steps]
        before = Situation(judge, hindsight.rows[:number], left, moment.before, steps, hard)
        left = judge.left_after(row.word, secret, left)
        found.append(Play(before, before.marked(row.word), left, row.word == secret))
    return found


def score(marks: Sequence[Mark], *, won: bool) -> int:
    mean = int(fmean(POINTS[mark] for mark in marks) + 0.5)
    return mean if won and Mark.MISTAKE not in marks else min(mean, CAP)


def costliest(own: Sequence[Play]) -> Play | None:
    """None if no guess cost anything. A gamble puts the whole game at stake."""

    def harm(play: Play) -> tuple[float, ...]:
        mistake = play.guess.mistake
        return -play.guess.points, bool(mistake and mistake.safer), play.guess.cost

    return max((play for play in own if play.is_costly), key=harm, default=None)


def finest(own: Sequence[Play]) -> Play:
    """Of the best marks, the one that did most, and by choice not the opener, which is a habit.

    Picking from one or two answers does not count.
    """

    def merit(play: Play) -> tuple[float, ...]:
        return play.guess.points, play.number > 1, play.before.size / play.after.bit_count()

    return max([play for play in own if play.before.size > 2] or own, key=merit)
