"""What the solver is asked, and what it answers."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.engine.rules import Clue

Aim = Literal["average", "safe"]
EffortName = Literal["quick", "live", "deep"]

MOST_SUGGESTIONS = 5


@dataclass(frozen=True)
class Options:
    aim: Aim = "safe"
    """`average`: fewest guesses on average. `safe`: fewest losses, worst case, then average."""
    effort: EffortName = "live"
    """`live` is quick enough for a web request; `deep` is for the command line. `quick` is for
    hints: like `live`, but it compares fewer guesses where many candidates are left."""
    hard: bool = False
    """Every guess must fit all the clues so far."""
    easy: bool = False
    """Only answers without a repeated letter are candidates."""
    everyday: bool = False
    """Only everyday answers are candidates."""
    extra: str | None = None
    """One more candidate, such as a challenge's word. Never pass an unfinished game's secret."""
    familiar: bool = False
    """Prefer a familiar word if it costs under 0.05 of a guess, and no chance of winning.
    Under the aim `safe` its worst case must be no longer either."""


class Candidates(NamedTuple):
    words: tuple[str, ...]
    """In alphabetical order; empty if no accepted word fits."""
    fallback: bool
    """No answer fits, so these are the other accepted words that do."""


@dataclass(frozen=True)
class Suggestion:
    """A guess, and how the game goes if the solver plays on. The figures include this guess."""

    word: str
    is_candidate: bool
    """False for a probe, which cannot win."""
    expected: float
    worst: int
    """This exceeds the guesses left when the game may be lost."""
    win_chance: float
    """From 0 to 1: the share of the candidates that are found within the guesses left."""
    split: dict[Clue, int]
    """How many candidates give each clue, largest group first."""
    estimated: bool = False
    """The position was too large to play out, so the figures rest on the split alone."""


class Comparison(NamedTuple):
    played: Suggestion
    best: Suggestion
