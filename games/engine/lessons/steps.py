"""What a lesson is made of: a few rows, and steps that each ask one thing about them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from games.engine.deduction.facts import Cell, Fact, FactKind
from games.engine.deduction.knowledge import Statement
from games.engine.deduction.steps import Deduction
from games.engine.rules import GREEN, GREY, YELLOW, Row

PLAIN = ""
"""The note for a tile whose colour cannot be known yet."""

Notes = Mapping[Cell, str]


class Idea(Enum):
    """What a step is about. Its row is the last that it shows."""

    ALL_OUT = auto()
    ONLY_THE_CERTAIN = auto()
    ONE_CHANGED = auto()
    ONLY_ONES_LEFT = auto()
    ACCOUNTED_FOR = auto()
    SCORED_ONCE = auto()
    SCORED_TWICE = auto()
    SWAPPED = auto()
    ONE_OF_TWO = auto()
    ALL_FIVE = auto()
    SUPPOSED = auto()
    REFUTED = auto()
    WORD_THAT_FITS = auto()
    WORD_THAT_PADS = auto()
    WORD_THAT_MOVES = auto()


@dataclass(frozen=True)
class Marking:
    """The player gives these tiles these notes."""

    idea: Idea
    rows: int
    """How many of the lesson's rows are on the board."""
    notes: Notes
    why: Deduction | None = None
    """The argument, where it is one that the coach would give. If the idea is SUPPOSED, the notes
    show where its supposition leads, and so are false."""

    def first_wrong(self, made: Notes) -> Cell | None:
        """A wrong colour comes before a tile that was only left out."""
        wrong = [cell for cell, note in self.notes.items() if made.get(cell, PLAIN) != note]
        return min(wrong, key=lambda cell: not made.get(cell), default=None)


@dataclass(frozen=True)
class Choosing:
    """The player picks one word of three."""

    idea: Idea
    rows: int
    answer: str
    others: tuple[str, ...]
    letter: str = ""
    """The one that the answer tests."""

    @property
    def options(self) -> list[str]:
        return sorted((self.answer, *self.others))


Step = Marking | Choosing


@dataclass(frozen=True)
class Lesson:
    secret: str
    rows: tuple[Row, ...]
    steps: tuple[Step, ...]
    padding: int = 0
    """So many rows at the top have no hits, and come already darkened."""
    unnoted: tuple[Statement, ...] = ()
    """What its steps prove besides, and no note can show."""

    def given(self, number: int) -> Notes:
        """The notes on the board as a step (from 1) begins. Dark ones spread to every row."""
        step = self.steps[number - 1]
        made = self._made_before(number)
        dark = self.dark(number)
        spread = {
            Cell(row, position): GREY
            for row, (word, _) in enumerate(self.rows[: step.rows], 1)
            for position, letter in enumerate(word)
            if letter in dark
        }
        asked = step.notes if isinstance(step, Marking) else {}
        return {cell: note for cell, note in (spread | made).items() if cell not in asked}

    def dark(self, number: int) -> set[str]:
        """The letters that are known to be out as a step begins."""
        padding = "".join(row.word for row in self.rows[: self.padding])
        return {*padding, *map(self.letter, self._made_before(number))} - set(self.secret)

    def letter(self, cell: Cell) -> str:
        return self.rows[cell.row - 1].word[cell.position]

    def facts(self, notes: Notes) -> list[Fact]:
        """What right notes say of the secret."""
        found = []
        scored = [(cell.row, self.letter(cell)) for cell in notes if notes[cell] in (GREEN, YELLOW)]
        for cell, note in notes.items():
            letter = self.letter(cell)
            copies = scored.count((cell.row, letter))
            if note == GREY:
                found.append(Fact(FactKind.ONCE if copies else FactKind.ABSENT, letter))
            elif note != PLAIN:
                kind = FactKind.AT if note == GREEN else FactKind.ELSEWHERE
                found.append(Fact(kind, letter, cell.position))
            if copies > 1:
                found.append(Fact(FactKind.TWICE, letter))
        return list(dict.fromkeys(found))

    def known(self) -> list[Statement]:
        """All that has been proved when the last step begins."""
        return list(dict.fromkeys([*self.facts(self.given(len(self.steps))), *self.unnoted]))

    def _made_before(self, number: int) -> dict[Cell, str]:
        marked = (step for step in self.steps[: number - 1] if isinstance(step, Marking))
        earlier = (step for step in marked if step.idea is not Idea.SUPPOSED)
        return {cell: note for step in earlier for cell, note in step.notes.items() if note}
