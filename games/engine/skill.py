"""How well a game was played, apart from luck. It is cheap, and needs no NumPy.

Each guess is judged before its clue, by the progress that it could be expected to make, as a share
of the progress that the best of some rival guesses could.
"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from games.engine.estimates import likely_total
from games.engine.rules import Rules
from games.engine.word_sets import WordSet, WordSets, spread

RIVAL_CANDIDATES = 20
RIVAL_PROBES = 12


class Mark(StrEnum):
    BEST = "best"
    GOOD = "good"
    LOOSE = "loose"
    WASTED = "wasted"
    MISTAKE = "mistake"


_LEAST_SHARE = {Mark.BEST: 0.95, Mark.GOOD: 0.7, Mark.LOOSE: 0.3, Mark.WASTED: 0.0}


def mark(share: float) -> Mark:
    return next(each for each, least in _LEAST_SHARE.items() if share >= least)


class Choice(NamedTuple):
    share: float
    """From 0, for a guess that could neither win nor narrow anything down, to 1."""
    before: WordSet
    """The candidates before the guess."""
    after: WordSet


class Judge:
    """For one game and one list of answers, which must hold the secret."""

    def __init__(self, rules: Rules, answers: Sequence[str]) -> None:
        self.rules = rules
        self.sets = WordSets(answers)
        self._numbers = {word: number for number, word in enumerate(answers)}

    def choices(self, secret: str, guesses: Sequence[str], *, hard: bool = False) -> list[Choice]:
        left, choices = self.sets.everything, []
        for number, guess in enumerate(guesses, 1):
            groups = self.sets.split(self.rules, guess, left)
            after = next(group for group in groups if group & self._alone(secret))
            share = self._share(guess, left, hard, is_last=number == self.rules.max_guesses)
            choices.append(Choice(share, left, after))
            left = after
        return choices

    def _share(self, guess: str, left: WordSet, hard: bool, *, is_last: bool) -> float:
        size, can_win = left.bit_count(), bool(left & self._alone(guess))
        if is_last or size == 1 or (size == 2 and can_win):
            return float(can_win)
        best = self._best_opening if left == self.sets.everything else self._best(left, hard)
        return min(1.0, max(0.0, self._progress(guess, left) / best))

    def _progress(self, guess: str, left: WordSet) -> float:
        """By how many guesses it is likely to bring the end nearer."""
        groups = self.sets.split(self.rules, guess, left & ~self._alone(guess))
        later = sum(likely_total(self.rules, group.bit_count()) for group in groups)
        return (likely_total(self.rules, left.bit_count()) - later) / left.bit_count()

    def _best(self, left: WordSet, hard: bool) -> float:
        candidates = self.sets.members(left)
        rivals = spread(candidates, RIVAL_CANDIDATES)
        if not hard and len(candidates) > 2:
            rivals += spread(self._broadest[: 20 * RIVAL_PROBES], RIVAL_PROBES)
        return max(self._progress(rival, left) for rival in rivals)

    @cached_property
    def _best_opening(self) -> float:
        rivals = self._broadest[:RIVAL_CANDIDATES]
        return max(self._progress(rival, self.sets.everything) for rival in rivals)

    @cached_property
    def _broadest(self) -> list[str]:
        """The answers, those with the commonest letters first."""
        uses = Counter("".join(self.sets.words))
        return sorted(self.sets.words, key=lambda word: -sum(map(uses.__getitem__, set(word))))

    def _alone(self, word: str) -> WordSet:
        return 1 << self._numbers[word] if word in self._numbers else 0


def score(choices: Sequence[Choice], *, gave_up: bool = False) -> int:
    """From 0 to 100. Giving up counts as one more guess, which was wasted."""
    return round(100 * fmean([*(choice.share for choice in choices), *[0.0] * gave_up]))
