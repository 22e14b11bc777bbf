"""The claims that only a review makes. See `claims`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.coach.claims import Checkable
from games.engine.marks import Mark

COMMON, RARE = 0.2, 0.1
"""The shares of the answers left that a common letter is in at least, and a rare one at most."""


# About a word that is played next


@dataclass(frozen=True)
class UsuallyLeaves(Checkable):
    """On average over the answers that fit, the word's clue leaves about so many of them."""

    word: str
    number: float


@dataclass(frozen=True)
class Frequency(Checkable):
    """The word has each of the letters, and each is common, or else rare, in the answers left."""

    word: str
    letters: Sequence[str]
    is_common: bool


@dataclass(frozen=True)
class ChangesOneLetter(Checkable):
    word: str
    row: int


@dataclass(frozen=True)
class NoLetterPlayed(Checkable):
    """The word has five different letters, and no row has any of them."""

    word: str


@dataclass(frozen=True)
class NoAnswer(Checkable):
    word: str


@dataclass(frozen=True)
class SureToWin(Checkable):
    """Whether best play after the word reaches every answer that fits in time."""

    word: str
    is_sure: bool


# About the game


@dataclass(frozen=True)
class FoundIn(Checkable):
    """The row that won, or None."""

    row: int | None


@dataclass(frozen=True)
class MarkedAs(Checkable):
    """The review gives each of the rows one of these marks."""

    rows: Sequence[int]
    marks: Collection[Mark]


@dataclass(frozen=True)
class LowestMark(Checkable):
    """No row of the player's has a lower mark."""

    row: int


@dataclass(frozen=True)
class Secret(Checkable):
    word: str
