"""Reasoning forward, as a person does: each step uses a row or two, and only earlier steps.

So no step can be its own reason, and every step has one. Where no argument applies it stops, even
if trying every string of letters would prove more.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import chain, combinations

from games.engine.deduction import arguments, counting, reasons
from games.engine.deduction.arguments import Argument, CountedRow
from games.engine.deduction.counting import Inference
from games.engine.deduction.facts import (
    USEFULNESS,
    Claim,
    Fact,
    FactKind,
    in_order,
    letter_claims,
    place_claims,
)
from games.engine.deduction.knowledge import Among, Knowledge, Statement
from games.engine.deduction.supposing import by_supposing
from games.engine.rules import WORD_LENGTH, Row

_MOST_AT_A_GLANCE = 2


class Difficulty(IntEnum):
    """How hard a step is to see."""

    EASY = 1
    """One row and what is certain."""
    MEDIUM = 2
    """Two rows that are much alike, or a fact between certainties."""
    HARD = 3
    """Two unlike rows, or adding up the hits of several."""
    EXPERT = 4
    """Supposing the opposite."""


@dataclass(frozen=True)
class Deduction:
    facts: tuple[Fact, ...]
    """The new certainties, the most useful first. Empty if `among` is all that is new."""
    among: Among | None
    reason: reasons.Reason
    given: tuple[Statement, ...]
    """What was known before, and is needed."""
    notable: tuple[Fact, ...]
    """Those of `facts` that are worth telling for their own sake."""
    needs_no_repeats: bool = False
    """It also rests on the easy level's promise."""

    @property
    def has_premises(self) -> bool:
        return bool(self.given) or self.needs_no_repeats

    @property
    def is_rule(self) -> bool:
        """It only says what one row's counts mean, by the rules of the game."""
        rules = reasons.NoHits, reasons.AllCaught, reasons.HitsLeft
        return isinstance(self.reason, rules) and not self.has_premises

    @property
    def statements(self) -> tuple[Statement, ...]:
        return (self.among,) if self.among else self.facts

    @property
    def rows(self) -> tuple[int, ...]:
        return self.reason.rows_used()

    @property
    def difficulty(self) -> Difficulty:
        if isinstance(self.reason, reasons.Supposing):
            return Difficulty.EXPERT
        if isinstance(self.reason, reasons.FiveBetweenThem) or not _is_close(self.reason):
            return Difficulty.HARD
        uses_among = self.among or any(isinstance(each, Among) for each in self.given)
        return Difficulty.MEDIUM if uses_among or len(self.rows) > 1 else Difficulty.EASY

    def only(self, needed: Iterable[Statement] = ()) -> "Deduction":
        """Without the facts that are neither notable nor needed."""
        wanted = {*self.notable, *needed}
        return replace(self, facts=tuple(fact for fact in self.facts if fact in wanted))

    def shares_reason(self, other: "Deduction") -> bool:
        """Whether one argument gives both, and `other` does not build on this one."""
        if self.reason != other.reason or isinstance(self.reason, reasons.NoChoiceLeft):
            return False
        used = (*self.given, *other.given, *self.statements, *other.statements)
        is_apart = not set(self.facts).intersection(other.given)
        return is_apart and not any(isinstance(each, Among) for each in used)

    def plus(self, other: "Deduction") -> "Deduction":
        return replace(
            self,
            facts=in_order([*self.facts, *other.facts]),
            given=tuple(dict.fromkeys([*self.given, *other.given])),
            notable=in_order([*self.notable, *other.notable]),
            needs_no_repeats=self.needs_no_repeats or other.needs_no_repeats,
        )

    @property
    def held(self) -> int:
        """How many things must be kept in mind. All the letters that are out count as one."""
        absent = FactKind.ABSENT
        return len({"" if isinstance(s, Fact) and s.kind is absent else s for s in self.given})

    def effort(self) -> tuple[int, ...]:
        """Lower for fewer things to hold in mind and then, between equals, for more use."""
        steps = len(self.reason.steps) if isinstance(self.reason, reasons.Supposing) else 0
        use = USEFULNESS[self.notable[0].kind] if self.notable else 0
        return self.held + 2 * steps + len(self.rows), use, -len(self.notable), len(self.given)


def merged(steps: Iterable[Deduction]) -> list[Deduction]:
    """Neighbours that share their reason become one step."""
    fewer: list[Deduction] = []
    for step in steps:
        fewer.append(fewer.pop().plus(step) if fewer and fewer[-1].shares_reason(step) else step)
    return fewer


class Reasoner:
    """Takes the simplest step each time, and adds what it finds to `knowledge`."""

    def __init__(
        self, rows: Sequence[Row], knowledge: Knowledge, *, hardest: Difficulty = Difficulty.EXPERT
    ) -> None:
        self.knowledge, self.hardest = knowledge, hardest
        self.taken: list[Deduction] = []
        self._words: list[str] = []
        self._tallies: list[CountedRow] = []
        self._origins: dict[Statement, Deduction] = {}
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        self._words.append(row.word)
        self._tallies += arguments.tallies_of({len(self._words): row})

    def read_only(self, numbers: Sequence[int]) -> None:
        self._tallies = [row for row in self._tallies if row.number in numbers]

    def steps(self) -> Iterator[Deduction]:
        """The notable steps that direct arguments give. The others are taken on the way."""
        while "" in self.knowledge.pattern:
            step, quiet = self._simplest(self._from_one_row(), self._from_two_rows(close=True))
            # Several small steps are easier to follow than one comparison of unlike rows.
            if not (step or quiet) and self.hardest >= Difficulty.HARD:
                step, quiet = self._simplest(self._from_totals(), self._from_two_rows(close=False))
            if step:
                yield self.take(step)
            elif not quiet:
                return
            for each in sorted(quiet, key=Deduction.effort):
                self.take(each)

    def finish(self) -> None:
        """Take every step that direct arguments give."""
        deque(self.steps(), maxlen=0)

    def _simplest(
        self, *tiers: Iterable[Argument | Inference]
    ) -> tuple[Deduction | None, list[Deduction]]:
        """The simplest notable step of the first tier that has one, or else all the other steps."""
        quiet: list[Deduction] = []
        for made in tiers:
            found = self._deductions(made)
            if notable := [step for step in found if step.notable]:
                return min(notable, key=Deduction.effort), []
            quiet += found
        return None, quiet

    def by_supposing(self, claims: Iterable[Claim], *, most_steps: int) -> Deduction | None:
        """The simplest notable step that proves one of the claims by trying its opposite."""
        made = chain.from_iterable(
            by_supposing(claim, self._unspent(), self.knowledge) for claim in claims
        )
        short = [
            step
            for step in self._deductions(made)
            if step.notable
            and isinstance(step.reason, reasons.Supposing)
            and len(step.reason.steps) <= most_steps
        ]
        return min(short, key=Deduction.effort, default=None)

    def of_rows(self, numbers: Sequence[int]) -> list[Deduction]:
        """The notable steps that read just this row, or just this pair."""
        rows, knowledge = [row for row in self._tallies if row.number in numbers], self.knowledge
        made: Iterable[Argument] = ()
        if len(rows) == 1:
            made = arguments.from_one_row(rows[0], knowledge)
        elif len(rows) == 2:
            made = arguments.from_two_rows(rows[0], rows[1], knowledge)
        return [step.only() for step in self._deductions(made) if step.notable]

    def reading_of_last_row(self) -> list[Deduction]:
        made = (
            each for row in self._tallies[-1:] for each in counting.reading(row, self.knowledge)
        )
        return self._deductions(made)

    def take(self, step: Deduction) -> Deduction:
        self.taken.append(step)
        for statement in step.statements:
            self._origins.setdefault(statement, step)
        self.knowledge.learn(step.statements)
        return step

    def leading_to(self, goals: Sequence[Deduction]) -> list[Deduction]:
        """The steps that the goals rest on, and the goals, in order, each cut to what matters."""
        needed = {statement for goal in goals for statement in goal.given}
        way = []
        for step in reversed(self.taken):
            used = [
                each for each in step.statements if each in needed and self._origins[each] is step
            ]
            if used or step in goals:
                needed.update(step.given)
                way.append(step.only(used))
        return way[::-1]

    def _unspent(self) -> list[CountedRow]:
        """The rows that have a tile whose colour is not yet certain."""
        unsettled = self.knowledge.unsettled
        return [
            row
            for row in self._tallies
            if unsettled((*letter_claims(row.word), *place_claims(row.word)))
        ]

    def _from_one_row(self) -> Iterator[Argument | Inference]:
        knowledge = self.knowledge
        for row in self._unspent():
            yield from arguments.from_one_row(row, knowledge)
            yield from counting.from_counts(row, knowledge)
        yield from counting.from_knowledge(knowledge)
        found = sorted(set(knowledge.found))
        yield from arguments.from_places(found, knowledge)
        yield from arguments.from_all_five(arguments.letters_found(found, knowledge), knowledge)

    def _from_two_rows(self, *, close: bool) -> Iterator[Argument | Inference]:
        if self.hardest < Difficulty.MEDIUM:
            return
        for first, second in combinations(self._unspent(), 2):
            if close:
                yield from counting.from_trade(first, second, self.knowledge)
            made = arguments.from_two_rows(first, second, self.knowledge)
            yield from (argument for argument in made if _is_close(argument.reason) == close)

    def _from_totals(self) -> Iterator[Argument | Inference]:
        found = arguments.letters_found(sorted(set(self.knowledge.found)), self.knowledge)
        rows = self._unspent()
        for size in (1, 2, 3):
            for group in combinations(rows, size):
                yield from arguments.from_total(group, found, self.knowledge)

    def _deductions(self, made: Iterable[Argument | Inference]) -> list[Deduction]:
        knowledge, found = self.knowledge, []
        for argument in made:
            among = argument.among if isinstance(argument, Inference) else None
            new = [claim for claim in argument.claims if not knowledge.giving(claim)]
            if among in knowledge.statements or not (among or new):
                continue
            facts, more = self._as_facts(new)
            if facts or among:
                given, promised = _apart_from_the_promise([*argument.known, *more])
                notable = tuple(filter(self._is_notable, facts))
                found.append(Deduction(facts, among, argument.reason, given, notable, promised))
        return [step for step in found if step.difficulty <= self.hardest]

    def _as_facts(self, claims: Sequence[Claim]) -> tuple[tuple[Fact, ...], list[Fact]]:
        """The claims as facts, and the known facts that these repeat, as ONCE repeats PRESENT."""
        facts, repeated = set(), []
        present = {claim.letter for claim in claims if claim.true}
        absent = {c.letter for c in claims if c == Claim(c.letter, true=False)}
        for letter, position, copies, true in claims:
            earlier = self.knowledge.giving(Claim(letter))
            if true and position is not None:
                facts.add(Fact(FactKind.AT, letter, position))
            elif true and copies == 1:
                facts.add(Fact(FactKind.PRESENT, letter))
            elif true and not self.knowledge.giving(Claim(letter, copies=2)):
                facts.add(Fact(FactKind.TWICE, letter))
            elif true:
                continue  # No fact says "three times".
            elif letter in absent:
                facts.add(Fact(FactKind.ABSENT, letter))
            elif position is not None:
                kind = FactKind.ELSEWHERE if letter in present else FactKind.NOT_AT
                facts.add(Fact(kind, letter, position))
            elif copies == 2 and (earlier or letter in present):
                facts.add(Fact(FactKind.ONCE, letter))
                repeated += [earlier] if earlier else []
        stronger = {
            f.letter for f in facts if f.kind in (FactKind.AT, FactKind.TWICE, FactKind.ELSEWHERE)
        }
        plain = (f for f in facts if f.kind is not FactKind.PRESENT or f.letter not in stronger)
        return in_order(plain), repeated

    def _is_notable(self, fact: Fact) -> bool:
        knowledge, letter = self.knowledge, fact.letter
        match fact.kind:
            case FactKind.ABSENT:
                return len(knowledge.found) < WORD_LENGTH
            case FactKind.NOT_AT:
                return letter in knowledge.unplaced
            case FactKind.TWICE:
                return knowledge.pattern.count(letter) < 2
            case FactKind.ONCE:
                is_asked = any(word.count(letter) > 1 for word in self._words)
                return is_asked and len(knowledge.found) < WORD_LENGTH
            case _:
                return True


def _apart_from_the_promise(known: Iterable[Statement]) -> tuple[tuple[Statement, ...], bool]:
    """The statements that the player has learnt, and whether Easy's promise is needed besides."""
    learnt: list[Statement] = []
    promised = False
    for each in known:
        if isinstance(each, Among) or each.kind is not FactKind.UNREPEATED:
            learnt.append(each)
            continue
        promised = True
        if each.position is not None:
            learnt.append(each._replace(kind=FactKind.AT))
    return tuple(dict.fromkeys(learnt)), promised


def _is_close(reason: reasons.Reason) -> bool:
    """Whether a comparison has little enough changed to be seen at a glance."""
    if isinstance(reason, reasons.LettersSwapped):
        return len(reason.dropped) <= _MOST_AT_A_GLANCE
    return (
        not isinstance(reason, reasons.PlacesChanged) or len(reason.positions) <= _MOST_AT_A_GLANCE
    )
