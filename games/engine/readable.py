"""Whether a guess is a sound test of a kind that the rules teach, whose clue a person can read."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.deduction.facts import letter_claims
from games.engine.deduction.knowledge import Among, Knowledge
from games.engine.rules import WORD_LENGTH, Counts, Row

# The harder a test is to read, the larger the share of the best progress that it must make.
_PLAIN, _FAIR, _BROAD = 0.2, 0.45, 0.65
_OPENING_ROWS = 3
_WIDEST_CHOICE = 4


@dataclass(frozen=True)
class OneLetter:
    """It is this row's word with one letter changed."""

    row: int


@dataclass(frozen=True)
class FewInDoubt:
    """Few of its letters are in doubt: by itself, or in what it changes from the row."""

    row: int | None


@dataclass(frozen=True)
class PartOfChoice:
    """It has filler, and some but not all of the letters of which exactly one is in the word."""

    choice: Among


@dataclass(frozen=True)
class NewLetters:
    """It is one of the opening words, and none of its five letters has been played."""


Test = OneLetter | FewInDoubt | PartOfChoice | NewLetters


def kind_of(word: str, rows: Sequence[Row], known: Knowledge, share: float) -> Test | None:
    if not rows or share < _PLAIN:
        return None
    if isinstance(rows[0].clue, Counts) and (found := _by_counts(word, rows, known, share)):
        return found
    unplayed = set(word).difference(*(row.word for row in rows))
    is_opening = len(rows) < _OPENING_ROWS and len(unplayed) == WORD_LENGTH
    return NewLetters() if is_opening and share >= _BROAD else None


def _by_counts(word: str, rows: Sequence[Row], known: Knowledge, share: float) -> Test | None:
    for number, row in reversed(list(enumerate(rows, 1))):
        if sum(map(str.__ne__, word, row.word)) == 1:
            return OneLetter(number)
    tiles = set(letter_claims(word))
    doubts = [len(known.unsettled(tiles))]
    doubts += [len(known.unsettled(tiles ^ set(letter_claims(row.word)))) for row in rows]
    fewest = min(doubts)
    if fewest <= 2 or (fewest == 3 and share >= _FAIR):
        return FewInDoubt(doubts.index(fewest) or None)
    has_filler = any(known.giving(tile.denied()) for tile in tiles if tile.copies == 1)
    choices = [
        choice
        for row in rows
        if (choice := _choice_in(row, known))
        and 0 < len(tiles.intersection(choice.claims)) < len(choice.claims)
    ]
    if choices and has_filler and share >= _FAIR:
        return PartOfChoice(min(choices, key=lambda among: len(among.claims)))
    return None


def _choice_in(row: Row, known: Knowledge) -> Among | None:
    """The row's letters in doubt, if its counts say that exactly one of them is in the word."""
    assert isinstance(row.clue, Counts)
    tiles = letter_claims(row.word)
    doubts, sure = known.unsettled(tiles), sum(bool(known.giving(tile)) for tile in tiles)
    is_plain = len(doubts) <= _WIDEST_CHOICE and all(tile.copies == 1 for tile in doubts)
    is_one = row.clue.green + row.clue.yellow - sure == 1
    return Among(tuple(doubts), 1) if is_plain and is_one else None
