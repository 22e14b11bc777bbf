"""Which step to teach next, and how a player would note it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engine.alphabets import A_TO_Z, Alphabet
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
from games.engine.deduction.steps import Deduction, Difficulty, Reasoner, merged
from games.engine.rules import GREEN, GREY, YELLOW, Counts, Row

MOST_SUPPOSED_STEPS = 2
"""A longer chain is for a hard puzzle, not for a hint."""
MOST_IN_ONE_HINT = 5
"""The rows and premises that two steps may have between them, and still fit a phone's screen."""


@dataclass(frozen=True)
class NextStep:
    step: Deduction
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
        self._rows, self._notes, self._told, self._solution = rows, notes, told, solution
        self._colouring = Colouring(rows, notes)
        self._logic = Logic(rows, alphabet=alphabet, no_repeats=no_repeats)
        self._start = Knowledge(shown_by_colours(rows), alphabet=alphabet, no_repeats=no_repeats)

    @cached_property
    def knowledge(self) -> Knowledge:
        """What the player has been told, and those of their notes that are more than a hunch."""
        knowledge = self._start.copy()
        noted = self._colouring.shown() if self._notes else ()
        knowledge.learn([*in_order(filter(self._is_provable, noted)), *self._told])
        return knowledge

    def lesson(self) -> NextStep | None:
        """A correction comes first, then a certainty, then a fact between certainties."""
        step = (self._correction() or self._next_step()) if self._rows else None
        return self._as_lesson(step, self.knowledge) if step else None

    def follow_up(self, step: Deduction) -> NextStep | None:
        """A short step that comes straight after a short one, and reads no other row."""
        if self._solution or step.difficulty > Difficulty.MEDIUM:
            return None
        known = self.knowledge.copy()
        known.learn(step.statements)
        reasoner = Reasoner(self._rows, known.copy(), hardest=Difficulty.MEDIUM)
        reasoner.read_only(step.rows)
        if not (goal := next(reasoner.steps(), None)):
            return None
        then = self._with_its_like(reasoner.leading_to([goal])[0], known)
        effort = sum(each.held + len(each.rows) for each in (step, then))
        return self._as_lesson(then, known) if effort <= MOST_IN_ONE_HINT else None

    def rule(self, *, reading: bool = True) -> NextStep | None:
        """A rule of the game that the player has neither been told nor noted.

        It is given free, so it takes the notes on trust: it must not show which of them are right.
        With `reading`, the last row's counts are read out when nothing else can be said.
        """
        if not self._rows or not isinstance(self._rows[0].clue, Counts):
            return None
        alphabet = self._start.alphabet
        nothing, told = Knowledge(alphabet=alphabet), Knowledge(self._told, alphabet=alphabet)
        believed = Knowledge([*self._told, *self._colouring.shown()], alphabet=alphabet)
        reasoner = Reasoner(self._rows, nothing)
        for number, row in enumerate(self._rows, 1):
            for step in reasoner.of_rows([number]):
                own = (Claim(c, true=step.facts[0].kind is not FactKind.ABSENT) for c in row.word)
                if step.is_rule and not all(map(believed.giving, own)):
                    return self._as_lesson(step, nothing)
        reasoner = Reasoner(self._rows, told)
        last = self._reading(reasoner, told) if reading else None
        if last and last.is_rule and not any(reasoner.steps()):
            return self._as_lesson(last, nothing)
        return None

    def _as_lesson(self, step: Deduction, known: Knowledge) -> NextStep:
        corrects = {tile for fact in step.facts for tile in self._colouring.against(fact)}
        changes = dict.fromkeys(corrects) | dict(self._noting(step.facts, known))
        changes = {tile: note for tile, note in changes.items() if self._notes.get(tile) != note}
        return NextStep(step, tuple(sorted(corrects)), changes)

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
        for step in reversed(merged(self._solution)):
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
        return step and self._with_its_like(reasoner.leading_to([step])[0], self.knowledge)

    def _with_its_like(self, step: Deduction, known: Knowledge) -> Deduction:
        """The step, and whatever else its reason proves."""
        for other in Reasoner(self._rows, known).of_rows(step.rows):
            if step.shares_reason(other) and not set(other.facts) <= set(step.facts):
                step = step.plus(other)
        return step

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
            and among.is_plain
            and {claim.letter for claim in among.claims} not in told
        }
        if fresh:
            return min(fresh, key=lambda step: (fresh[step], step.effort()))
        reading = self._reading(reasoner, self.knowledge)
        return reading and reasoner.take(reading)

    def _reading(self, reasoner: Reasoner, known: Knowledge) -> Deduction | None:
        """What the last row says of its letters, unless that has been told."""
        last = set(letter_claims(self._rows[-1].word))
        if any(set(among.claims) <= last for among in known.amongs):
            return None
        return next(
            (s for s in reasoner.reading_of_last_row() if s.among and s.among.is_plain), None
        )

    def _noting(self, facts: Sequence[Fact], before: Knowledge) -> Iterator[tuple[Cell, str]]:
        """Only notes that are sure to be right. Which copy of a letter scores is left open."""
        known = before.copy()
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
