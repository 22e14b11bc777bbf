"""Why a step's facts hold, as data from which plain sentences can be written.

Each docstring gives the argument in English. `{facts}` are the step's facts, and "that" is what
was known before it. A row's hits are its greens plus its yellows.
"""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.deduction.facts import Fact


@dataclass(frozen=True)
class Reason:
    def rows_used(self) -> tuple[int, ...]:
        """The rows that the argument itself reads. Its premises may rest on others."""
        return ()


@dataclass(frozen=True)
class RowReason(Reason):
    """An argument from the counts of one row."""

    row: int

    def rows_used(self) -> tuple[int, ...]:
        return (self.row,)


@dataclass(frozen=True)
class PairReason(Reason):
    """An argument that compares two rows. `first` is the earlier."""

    first: int
    second: int

    def rows_used(self) -> tuple[int, ...]:
        return self.first, self.second


class NoHits(RowReason):
    """Row {row} has no green and no yellow, so {facts}."""


class NoGreens(RowReason):
    """Row {row} has no green, so {facts}."""


class NoYellows(RowReason):
    """Row {row} has no yellow: each of its letters is in place or not a hit at all, so {facts}."""


class AllCaught(RowReason):
    """Row {row} has no grey: it caught all five letters, so {facts}."""


class OthersRuledOut(RowReason):
    """That leaves row {row} just enough letters for its counts, so {facts}."""


@dataclass(frozen=True)
class TooFewOthers(RowReason):
    """Row {row} cannot reach its counts without its repeated {letter}, so {facts}."""

    letter: str


class HitsAccountedFor(RowReason):
    """That accounts for every green and yellow in row {row}, so {facts}."""


class GreensAccountedFor(RowReason):
    """That accounts for every green in row {row}, so {facts}."""


class YellowsAccountedFor(RowReason):
    """That accounts for every yellow in row {row}, so {facts}."""


class OnlyGreensLeft(RowReason):
    """That leaves row {row} just enough letters that can be green, so {facts}."""


class HitsLeft(RowReason):
    """The rest of row {row}'s hits must come from its other letters, so {facts}."""


class GreensLeft(RowReason):
    """The rest of row {row}'s greens must come from its other letters, so {facts}."""


# The reason for each count, by whether none, all or some of the other letters are left to score.
HITS = HitsAccountedFor, OthersRuledOut, HitsLeft
GREENS = GreensAccountedFor, OnlyGreensLeft, GreensLeft


@dataclass(frozen=True)
class OneLetterChanged(PairReason):
    """From row {first} to row {second} only the {position} letter changed and ..., so {facts}.

    `greens` and `yellows` are the second row's counts less the first's:

    greens  yellows
      -1       0     a green was lost
      +1       0     a green was gained
       0      -1     a yellow was lost
       0      +1     a yellow was gained
      -1      +1     a green became a yellow
      +1      -1     a yellow became a green
       0       0     the counts stayed the same
      -1      +2     a green was lost and two yellows were gained (a repeated letter can do this)
      +1      -2     a green was gained and two yellows were lost
    """

    position: int
    greens: int
    yellows: int


@dataclass(frozen=True)
class LettersSwapped(PairReason):
    """Row {second} has {added} where row {first} has {dropped}, and its hits ..., so {facts}.

    The hits "rose by", "fell by" or "stayed the same", by the sign of `hits`. The letters may
    stand anywhere in their rows, and a second copy of a letter counts as a letter of its own.
    """

    dropped: str
    added: str
    hits: int


@dataclass(frozen=True)
class PlacesChanged(PairReason):
    """Rows {first} and {second} differ only at {positions}, and the greens ..., so {facts}.

    The greens "rose by", "fell by" or "stayed the same", by the sign of `greens`. With all five
    positions: "From row {first} to row {second} the greens ..., so {facts}."
    """

    positions: tuple[int, ...]
    greens: int


class Rearranged(PlacesChanged):
    """Row {second} is row {first} with {positions} rearranged, and the greens ..., so {facts}."""


@dataclass(frozen=True)
class FiveBetweenThem(Reason):
    """Rows {rows} have {hits} hits in all, and only {shared} can count twice. With any letter
    known outside them that makes all five, so {facts}.

    With nothing in `shared`: "and no letter can count twice". With one row, leave that clause out.
    """

    rows: tuple[int, ...]
    hits: int
    shared: str

    def rows_used(self) -> tuple[int, ...]:
        return self.rows


@dataclass(frozen=True)
class OnePlaceLeft(Reason):
    """That leaves only one place for each {letter} that the word is known to have, so {facts}."""

    letter: str


@dataclass(frozen=True)
class OneLetterLeft(Reason):
    """No other of the word's five letters can be {position}, so {facts}."""

    position: int


@dataclass(frozen=True)
class TwoPlacesLeft(Reason):
    """That leaves {letter} two places, so {facts}."""

    letter: str


@dataclass(frozen=True)
class OnlyOne(Reason):
    """The word's only {letter} has its place, so {facts}."""

    letter: str


@dataclass(frozen=True)
class TwoPlaces(Reason):
    """{letter} fills two places, so {facts}."""

    letter: str


class AllFound(Reason):
    """That is all five letters of the word, so {facts}."""


class NoChoiceLeft(Reason):
    """Together those leave no choice, so {facts}. One of them is an `Among`."""


class PlaceTaken(Reason):
    """A place holds only one letter, so {facts}."""


class Consequence(NamedTuple):
    """By row {row}, it would follow that {forced}."""

    row: int
    forced: tuple[Fact, ...]
    makes_five: bool
    """The row's hits and the letters known besides are all five, which rules out other letters."""


@dataclass(frozen=True)
class Supposing(Reason):
    """Suppose that {supposed}. {steps} Then no five letters could give row {broken} its counts,
    so {facts}.

    There are at most three steps. `supposed` is false, and what the steps force need not be true.
    """

    supposed: Fact
    steps: tuple[Consequence, ...]
    broken: int

    def rows_used(self) -> tuple[int, ...]:
        return tuple(sorted({self.broken, *(step.row for step in self.steps)}))
