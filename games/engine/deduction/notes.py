"""Reading a player's notes: what they show, and where they are wrong."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from games.engine.deduction.facts import POSITIONS, Cell, Fact, FactKind
from games.engine.rules import GREEN, GREY, YELLOW, Counts, Row, score

Notes = Mapping[Cell, str]
"""GREEN, YELLOW or GREY for each tile that has a note."""


class WrongNote(NamedTuple):
    tile: Cell
    noted: str
    actual: str


def wrong_notes(secret: str, guesses: Sequence[str], notes: Notes) -> list[WrongNote]:
    """The notes that are false however a repeated letter is read, in the order of the board.

    Which of a letter's misplaced copies are yellow is only a convention. Any may have the yellow
    note, as long as they have no more yellow or grey notes than there are copies of that colour.
    """
    wrong = []
    for number, guess in enumerate(guesses, 1):
        actual = score(secret, guess)
        noted = [notes.get(Cell(number, position)) for position in POSITIONS]
        for i, (letter, note) in enumerate(zip(guess, noted, strict=True)):
            if note is None or note == actual[i]:
                continue
            copies = [j for j in POSITIONS if guess[j] == letter and actual[j] != GREEN]
            spare = sum((actual[j] == note) - (noted[j] == note) for j in copies)
            if actual[i] == GREEN or spare < 0:
                wrong.append(WrongNote(Cell(number, i), note, actual[i]))
    return wrong


class Colouring:
    """The tiles as the player sees them: with notes in Word Code, with the clue in Secret Word."""

    def __init__(self, rows: Sequence[Row], notes: Notes) -> None:
        self._words = [row.word for row in rows]
        self._colours = [
            [notes.get(Cell(number, i)) if isinstance(clue, Counts) else clue[i] for i in POSITIONS]
            for number, (_, clue) in enumerate(rows, 1)
        ]

    def _tiles(self) -> Iterator[tuple[Cell, str, str | None]]:
        for number, word in enumerate(self._words, 1):
            for position, colour in enumerate(self._colours[number - 1]):
                yield Cell(number, position), word[position], colour

    def _copies(self, number: int, letter: str) -> list[str | None]:
        tiles = zip(self._words[number - 1], self._colours[number - 1], strict=True)
        return [colour for other, colour in tiles if other == letter]

    def tiles_about(self, fact: Fact) -> list[Cell]:
        """The tiles on which `fact` could be noted."""
        return [
            tile
            for tile, letter, _ in self._tiles()
            if letter == fact.letter
            and fact.position in (None, tile.position)
            and (
                fact.kind not in (FactKind.ONCE, FactKind.TWICE)
                or len(self._copies(tile.row, letter)) > 1
            )
        ]

    def shown(self) -> set[Fact]:
        """The facts that the colours state, rightly or not."""
        facts = set()
        for (number, position), letter, colour in self._tiles():
            if colour is None:
                continue
            copies = self._copies(number, letter)
            hits = copies.count(GREEN) + copies.count(YELLOW)
            facts.add(Fact(FactKind.PRESENT if hits else FactKind.ABSENT, letter))
            if hits:
                kind = FactKind.AT if colour == GREEN else FactKind.ELSEWHERE
                facts.add(Fact(kind, letter, position))
            if hits > 1:
                facts.add(Fact(FactKind.TWICE, letter))
            elif hits and GREY in copies:
                facts.add(Fact(FactKind.ONCE, letter))
        return facts

    def against(self, fact: Fact) -> list[Cell]:
        """The tiles whose colour cannot be right if `fact` holds."""
        return [
            tile
            for tile, letter, colour in self._tiles()
            if colour and self._denies(fact, tile, letter, colour)
        ]

    def _denies(self, fact: Fact, tile: Cell, letter: str, colour: str | None) -> bool:
        here = fact.position == tile.position
        if letter != fact.letter:
            return colour == GREEN and here and fact.kind is FactKind.AT
        if fact.kind is FactKind.ABSENT:
            return colour in (GREEN, YELLOW)
        if fact.kind is FactKind.AT and fact.position is not None:
            if self._words[tile.row - 1][fact.position] == letter:
                return here and colour != GREEN
        elif here and colour == GREEN:
            return True
        is_in = fact.kind is not FactKind.NOT_AT
        return is_in and set(self._copies(tile.row, letter)) == {GREY}
