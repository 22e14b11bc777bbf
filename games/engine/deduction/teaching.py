"""Which step to teach next, and how a player would note it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction import reasons
from games.engine.deduction.facts import (
    Cell,
    Claim,
    Fact,
    FactKind,
    common_facts,
    in_order,
    letter_claims,
)
from games.engine.deduction.knowledge import Among, Knowledge, Statement, shown_by_colours
from games.engine.deduction.logic import Logic
from games.engine.deduction.notes import Colouring, Notes
from games.engine.deduction.steps import Deduction, Reasoner
from games.engine.rules import GREEN, GREY, YELLOW, Counts, Row

MOST_SUPPOSED_STEPS = 2
"""A longer chain is for a hard puzzle, not for a hint."""


@dataclass(frozen=True)
class NextStep:
    step: Deduction
    tiles: tuple[Cell, ...]
    """The tiles to point at."""
    corrects: tuple[Cell, ...]
    """The tiles whose notes the step contradicts."""
    notes: dict[Cell, str | None]
    """The changes that would note it. None takes a note away."""


class Teacher:
    """For one player at one moment. It knows the rows and the notes, and no word list."""

    def __init__(
        self,
        rows: Sequence[Row],
        notes: Notes,
        told: Collection[Statement] = (),
        *,
        alphabet: Alphabet = A_TO_Z,
        no_repeats: bool = False,
        solution: Sequence[Deduction] = (),
    ) -> None:
        """With a puzzle's `solution`, it teaches the steps of that and no others."""
        self._rows, self._notes, self._solution = rows, notes, solution
        self._colouring = Colouring(rows, notes)
        self._logic = Logic(rows, alphabet=alphabet, no_repeats=no_repeats)
        self._start = Knowledge(shown_by_colours(rows), alphabet=alphabet, no_repeats=no_repeats)
        self.knowledge = self._start.copy()
        """What the player has been told, and those of their notes that are more than a hunch."""
        noted = self._colouring.shown() if notes else ()
        self.knowledge.learn(in_order(filter(self._is_provable, noted)))
        self.knowledge.learn(told)

    def lesson(self) -> NextStep | None:
        """A correction comes first, then a certainty, then a fact between certainties."""
        step = (self._correction() or self._next_step()) if self._rows else None
        if step is None:
            return None
        corrects = {tile for fact in step.facts for tile in self._colouring.against(fact)}
        changes = dict.fromkeys(corrects) | dict(self._noting(step.facts))
        changes = {tile: note for tile, note in changes.items() if self._notes.get(tile) != note}
        return NextStep(step, self._tiles(step), tuple(sorted(corrects)), changes)

    def unexplained(self) -> list[Fact]:
        """What the rows prove and the player does not know, with or without a simple reason."""
        example = self._logic.example(self._logic.all_rows)
        true = common_facts([example], self._rows) if example else ()
        new = (fact for fact in true if self.knowledge.unsettled(fact.claims()))
        return list(filter(self._is_provable, new))

    def _is_provable(self, fact: Fact) -> bool:
        return self._logic.proves(self._logic.all_rows, fact)

    def _correction(self) -> Deduction | None:
        """It comes again until the note is changed, so its reason is found afresh."""
        if not self._notes:
            return None
        against = self._colouring.against
        if not any(map(against, (*self.knowledge.certain, *self.unexplained()))):
            return None
        reasoner = Reasoner(self._rows, self._start.copy())
        for step in reasoner.steps():
            if any(map(against, step.notable)):
                *before, last = reasoner.leading_to([step])
                return next((each for each in before if self._is_news(each)), last)
        return None

    def _is_news(self, step: Deduction) -> bool:
        return any(map(self._is_unknown, step.statements))

    def _is_unknown(self, statement: Statement) -> bool:
        claims = statement.claims if isinstance(statement, Among) else statement.claims()
        return statement not in self.knowledge.statements and bool(self.knowledge.unsettled(claims))

    def _next_in_solution(self) -> Deduction | None:
        """The first step on the way to a place that the player has not yet filled."""
        facts = (fact for step in self._solution for fact in step.facts)
        needed: set[Statement] = {fact for fact in facts if fact.kind is FactKind.AT}
        first = None
        for step in reversed(self._solution):
            if any(map(self._is_unknown, needed.intersection(step.statements))):
                needed.update(step.given)
                first = step
        return first

    def _next_step(self) -> Deduction | None:
        if self._solution:
            return self._next_in_solution()
        reasoner = Reasoner(self._rows, self.knowledge.copy())
        step = next(reasoner.steps(), None) or self._between_certainties(reasoner)
        if step is None and "" in self.knowledge.pattern:
            provable = (claim for fact in self.unexplained() for claim in fact.claims())
            claims = dict.fromkeys(reasoner.knowledge.unsettled(provable))
            step = reasoner.by_supposing(claims, most_steps=MOST_SUPPOSED_STEPS)
            step = step and reasoner.take(step)
        return step and reasoner.leading_to([step])[0]

    def _between_certainties(self, reasoner: Reasoner) -> Deduction | None:
        """The narrowest. Failing any, the last row is still read out."""
        if not isinstance(self._rows[0].clue, Counts):
            return None  # Colours show these at a glance.
        told = [{claim.letter for claim in among.claims} for among in self.knowledge.amongs]
        fresh = {
            step: len(among.claims)
            for step in reasoner.taken
            if (among := step.among)
            and reasoner.knowledge.leaves_open(among)
            and {claim.letter for claim in among.claims} not in told
        }
        if fresh:
            return min(fresh, key=lambda step: (fresh[step], step.effort()))
        is_unread = not any(
            isinstance(each, Among) and set(each.claims) <= set(letter_claims(self._rows[-1].word))
            for each in self.knowledge.statements
        )
        readings = reasoner.reading_of_last_row() if is_unread else []
        return reasoner.take(readings[0]) if readings else None

    def _tiles(self, step: Deduction) -> tuple[Cell, ...]:
        claims = step.among.claims if step.among else ()
        about = [*step.facts, *(Fact(FactKind.PRESENT, c.letter, c.position) for c in claims)]
        tiles = {tile for fact in about for tile in self._colouring.tiles_about(fact)}
        if isinstance(step.reason, reasons.OneLetterChanged):
            tiles |= {Cell(row, step.reason.position) for row in step.rows}
        return tuple(sorted(tile for tile in tiles if tile.row in step.rows or not step.rows))

    def _noting(self, facts: Sequence[Fact]) -> Iterator[tuple[Cell, str]]:
        """Only notes that are sure to be right. Which copy of a letter scores is left open."""
        known = self.knowledge.copy()
        known.learn(facts)
        for fact in facts:
            for tile in self._colouring.tiles_about(fact):
                word, clue = self._rows[tile.row - 1]
                if not isinstance(clue, Counts):
                    continue
                if fact.kind in (FactKind.AT, FactKind.ABSENT):
                    yield tile, GREEN if fact.kind is FactKind.AT else GREY
                elif word.count(fact.letter) == 1 and known.giving(Claim(fact.letter)):
                    not_here = Claim(fact.letter, tile.position, true=False)
                    if not clue.green or known.giving(not_here):
                        yield tile, YELLOW
