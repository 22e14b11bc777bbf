"""What the coach's sentences claim, as data that a test can check by brute force.

A claim is about the rows that are on the board when its sentence is said. Rows count from 1 and
positions from 0. In one text, the *premises* are what its sentences have so far stated as `Proved`,
`Supposed` or `NoRepeats`. An argument may lean on nothing else, so no premise can go unsaid.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from games.engine.deduction.facts import Cell, Claim
from games.engine.deduction.knowledge import Statement

Count = Literal["green", "yellow", "grey", "hits"]
Statements = Sequence[Statement | Claim]


class Checkable:
    """Any claim of this module."""


class Sentence(str):
    """Words, and all that they claim. Advice and questions may claim nothing."""

    claims: tuple[Checkable, ...]

    def __new__(cls, text: str = "", claims: Iterable[Checkable] = ()) -> Self:
        sentence = super().__new__(cls, text)
        sentence.claims = tuple(claims)
        return sentence


NOTHING = Sentence()


def join(sentences: Iterable[Sentence]) -> Sentence:
    said = [each for each in sentences if each or each.claims]
    return Sentence(" ".join(filter(None, said)), (c for each in said for c in each.claims))


# About the secret


@dataclass(frozen=True)
class Proved(Checkable):
    """It follows from all the rows, the level's promise and what hints have given away."""

    statements: Statements


@dataclass(frozen=True)
class NoRepeats(Checkable):
    """The level promises that no letter is in the secret twice."""


@dataclass(frozen=True)
class Supposed(Checkable):
    """A premise until the next `Impossible`, as is all that follows meanwhile."""

    statements: Statements


@dataclass(frozen=True)
class Follows(Checkable):
    """It follows from the premises and these rows alone."""

    statements: Statements
    rows: Sequence[int] = ()


@dataclass(frozen=True)
class Impossible(Checkable):
    """No five letters fit both the premises and this row."""

    row: int


@dataclass(frozen=True)
class AccountedFor(Checkable):
    """The premises alone make sure of the row's whole count."""

    row: int
    count: Count


@dataclass(frozen=True)
class Scorers(Checkable):
    """By the premises and the row, its count is made up of the letters of these tiles."""

    row: int
    count: Count
    tiles: Sequence[Claim]


@dataclass(frozen=True)
class Shared(Checkable):
    """By the premises, no other letters can count in two of the rows, nor more often again."""

    rows: Sequence[int]
    letters: Sequence[str]
    number: int


@dataclass(frozen=True)
class MakesFive(Checkable):
    """The rows' hits are the whole secret, with the premises' letters if `with_known`."""

    rows: Sequence[int]
    with_known: bool


@dataclass(frozen=True)
class Scoring(Checkable):
    """The rows prove that the hits of this one are these letters, and no others."""

    row: int
    letters: Sequence[str]


@dataclass(frozen=True)
class Undecided(Checkable):
    """The rows allow each of the letters to be in the word, and to be out."""

    letters: Sequence[str]


@dataclass(frozen=True)
class Coloured(Checkable):
    """The rows prove that the tile has this colour."""

    tile: Cell
    letter: str
    colour: str


@dataclass(frozen=True)
class NothingNew(Checkable):
    """The rows put no letter in, out or in place, beyond what follows from `known`."""

    known: Statements


# About the board


@dataclass(frozen=True)
class Played(Checkable):
    row: int
    word: str


@dataclass(frozen=True)
class RowCount(Checkable):
    row: int
    count: Count
    number: int


@dataclass(frozen=True)
class TotalHits(Checkable):
    rows: Sequence[int]
    number: int


@dataclass(frozen=True)
class RowHas(Checkable):
    """The row has each of the letters, at least `copies` times."""

    row: int
    letters: Sequence[str]
    copies: int = 1


@dataclass(frozen=True)
class CountChanged(Checkable):
    first: int
    second: int
    count: Count
    by: int


@dataclass(frozen=True)
class PlacesDiffer(Checkable):
    """The rows differ in these places, and no others."""

    first: int
    second: int
    positions: Sequence[int]


@dataclass(frozen=True)
class Replaced(Checkable):
    """Where the rows differ, the first has the `dropped` letters and the second the `added`."""

    first: int
    second: int
    dropped: Sequence[str]
    added: Sequence[str]


@dataclass(frozen=True)
class LettersTraded(Checkable):
    """Apart from these, the rows have the same letters, in any order."""

    first: int
    second: int
    dropped: Sequence[Claim]
    added: Sequence[Claim]


@dataclass(frozen=True)
class NotesDeny(Checkable):
    """In each of their rows, the notes on these tiles cannot all be right."""

    tiles: Sequence[Cell]


@dataclass(frozen=True)
class NoteWasWrong(Checkable):
    tile: Cell
    letter: str
    noted: str
    actual: str


@dataclass(frozen=True)
class Revealed(Checkable):
    """It is true of the secret of a finished game."""

    statements: Statements


# About a word that is played next


@dataclass(frozen=True)
class Spelt(Checkable):
    """The statements are true of this word itself."""

    word: str
    statements: Statements


@dataclass(frozen=True)
class Differs(Checkable):
    """The word has the `added` letters, which the row lacks, and lacks the row's `dropped` ones."""

    word: str
    row: int
    added: Sequence[Claim] = ()
    dropped: Sequence[Claim] = ()


@dataclass(frozen=True)
class Tests(Checkable):
    """By the premises, the word's hits less the row's are `sure`, plus one for each of `added`
    that holds, less one for each of `dropped`. With no row, they are the word's own hits."""

    word: str
    row: int | None
    added: Sequence[Claim]
    dropped: Sequence[Claim]
    sure: int


@dataclass(frozen=True)
class Foregone(Checkable):
    """The premises leave the word only one clue."""

    word: str


@dataclass(frozen=True)
class Misfits(Checkable):
    """As the secret, the word would give these rows other clues, and the rest the same."""

    word: str
    rows: Sequence[int]


# About the answers, which are the words that the game's secret can have been drawn from


@dataclass(frozen=True)
class AnswersLeft(Checkable):
    """So many answers fit the rows up to this one. Row 0 is the start of the game."""

    row: int
    number: int


@dataclass(frozen=True)
class Agreeing(Checkable):
    """So many answers agree with the premises, whether or not they fit the rows."""

    number: int


@dataclass(frozen=True)
class Agrees(Checkable):
    """The word is an answer that agrees with the premises."""

    word: str


@dataclass(frozen=True)
class CouldWin(Checkable):
    """The word is an answer that fits every row."""

    word: str


@dataclass(frozen=True)
class InEveryAnswer(Checkable):
    """It is true of every answer that fits the rows."""

    statements: Statements


@dataclass(frozen=True)
class TellsApart(Checkable):
    """So many answers fit the rows, and each would give the word a different clue."""

    word: str
    number: int
