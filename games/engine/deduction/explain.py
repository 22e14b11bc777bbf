"""Match facts to the arguments that prove them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from games.engine.deduction import reasons
from games.engine.deduction.arguments import Argument, arguments, tallies_of
from games.engine.deduction.facts import (
    USEFULNESS,
    Claim,
    Fact,
    FactKind,
    in_order,
    joined,
    without_redundant,
)
from games.engine.deduction.logic import Logic, RowSet, row_numbers
from games.engine.deduction.premises import Premises
from games.engine.deduction.supposing import by_supposing

MAX_CASES = 8
"""How many equally small choices of rows are searched for a simple reason."""
MAX_TRIED = 4
"""How many of a choice's facts are tried by supposing the opposite."""


class Explanation(NamedTuple):
    rows: RowSet
    facts: tuple[Fact, ...]
    reason: reasons.Reason

    def effort(self) -> tuple[int, ...]:
        """Lower for a simpler reason and then, between equals, for more useful facts."""
        reason = self.reason
        # Any number of letters ruled out are taken in at a glance.
        steps = len(
            {fact.letter if fact.kind is not FactKind.ABSENT else "" for fact in reason.known}
        )
        if not isinstance(reason, reasons.RowReason | reasons.OneLetterChanged):
            steps += 1
        if isinstance(reason, reasons.Supposing):
            steps += len(reason.steps)
        return steps, USEFULNESS[self.facts[0].kind], -len(self.facts)


def simplest(
    logic: Logic, proofs: Mapping[RowSet, Sequence[Fact]], seen: Collection[Fact]
) -> Explanation:
    """The simplest explanation of any of the facts, each of which needs all the rows of its key."""
    cases = [_Case(logic, rows, proofs[rows], seen) for rows in islice(proofs, MAX_CASES)]
    ways = (
        [way for case in cases for way in case.direct()]
        or [way for case in cases for way in case.indirect(width=1)]
        or list(islice((way for case in cases[:2] for way in case.indirect(width=2)), 1))
        or [Explanation(case.rows, most_useful(case.facts), reasons.NoOtherWay()) for case in cases]
    )
    return min(ways, key=Explanation.effort)


class _Case:
    """Some rows, and the facts that need them all."""

    def __init__(
        self, logic: Logic, rows: RowSet, facts: Sequence[Fact], seen: Collection[Fact]
    ) -> None:
        self.rows, self.facts = rows, facts
        self._premises = Premises(logic, rows, {fact for fact in seen if fact not in facts})
        self._numbered = {number: logic.rows[number - 1] for number in row_numbers(rows)}

    def direct(self) -> Iterator[Explanation]:
        return self._explained(arguments(self._numbered, self._premises))

    def indirect(self, *, width: int) -> Iterator[Explanation]:
        tallies = tallies_of(self._numbered)
        for claim in dict.fromkeys(
            claim for fact in self.facts[:MAX_TRIED] for claim in fact.claims()
        ):
            yield from self._explained(by_supposing(claim, tallies, self._premises, width=width))

    def _explained(self, made: Iterable[Argument]) -> Iterator[Explanation]:
        for argument in made:
            needs = {
                fact: more
                for fact in self.facts
                if (more := _needs(fact, argument, self._premises)) is not None
            }
            if needs:
                told = without_redundant([fact for fact in needs if not needs[fact]] or needs)
                known = joined([*argument.known, *(more for fact in told for more in needs[fact])])
                if set(told).isdisjoint(known):  # Two premises may together be the fact itself.
                    yield Explanation(self.rows, told, replace(argument.reason, known=known))


def most_useful(facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """The best one of `facts`, or all the absent letters if there is nothing better."""
    best = in_order(facts)[0]
    if best.kind is FactKind.ABSENT:
        return in_order(fact for fact in facts if fact.kind is FactKind.ABSENT)
    return (best,)


def _needs(fact: Fact, argument: Argument, premises: Premises) -> list[Fact] | None:
    """The further premises with which `argument` proves `fact`; None if it does not."""
    claims = fact.claims()
    rest = [claim for claim in claims if not any(_implies(c, claim) for c in argument.claims)]
    if len(rest) == len(claims):
        return None
    more = [premise for claim in rest if (premise := premises.giving(claim))]
    return more if len(more) == len(rest) else None


def _implies(given: Claim, wanted: Claim) -> bool:
    if given.letter != wanted.letter or given.true != wanted.true:
        return False
    if wanted.position is not None:
        return given.position == wanted.position
    if given.true:
        return given.copies >= wanted.copies
    return given.position is None and given.copies <= wanted.copies
