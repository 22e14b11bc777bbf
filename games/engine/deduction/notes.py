"""Reading a player's notes: what they show, and where they are wrong."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction.facts import POSITIONS, Cell, Fact, FactKind
from games.engine.deduction.logic import Logic
from games.engine.rules import GREEN, GREY, WORD_CODE, YELLOW, Counts, Row, score

Notes = Mapping[Cell, str]
"""GREEN, YELLOW or GREY for each tile that has a note."""


class WrongNote(NamedTuple):
    tile: Cell
    noted: str
    actual: str


def wrong_notes(
    secret: str, guesses: Sequence[str], notes: Notes, *, alphabet: Alphabet = A_TO_Z
) -> list[WrongNote]:
    """The notes that are false however a repeated letter is read, in the order of the board.

    Which of a letter's misplaced copies are yellow is only a convention. Any may have the yellow
    note, as long as they have no more yellow or grey notes than there are copies of that colour.
    Yellow is right on a green tile too, if the rows once proved the letter to be in the word but
    not yet where: no note says just that.
    """
    logic = Logic(WORD_CODE.rows(secret, guesses), alphabet=alphabet)
    wrong = []
    for number, guess in enumerate(guesses, 1):
        actual = score(secret, guess)
        noted = [notes.get(Cell(number, position)) for position in POSITIONS]
        for i, (letter, note) in enumerate(zip(guess, noted, strict=True)):
            if note is None or note == actual[i]:
                continue
            if actual[i] == GREEN:
                is_right = note == YELLOW and _was_unplaced(logic, letter, i)
            else:
                copies = [j for j in POSITIONS if guess[j] == letter and actual[j] != GREEN]
                is_right = sum((actual[j] == note) - (noted[j] == note) for j in copies) >= 0
            if not is_right:
                wrong.append(WrongNote(Cell(number, i), note, actual[i]))
    return wrong


def _was_unplaced(logic: Logic, letter: str, position: int) -> bool:
    return any(
        logic.proves(rows, Fact(FactKind.PRESENT, letter))
        and not logic.proves(rows, Fact(FactKind.AT, letter, position))
        for rows in (logic.all_rows >> later for later in range(len(logic.rows)))
    )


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
            facts.add(
                Fact(FactKind.AT if colour == GREEN else FactKind.ELSEWHERE, letter, position)
            )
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
        if colour == GREY:
            return (here and fact.kind is FactKind.AT) or set(self._copies(tile.row, letter)) == {
                GREY
            }
        return colour == GREEN and here and fact.kind is FactKind.ELSEWHERE
