"""Proof by trying the opposite, for facts that no direct argument reaches."""

from collections.abc import Iterator, Sequence

from games.engine.deduction import reasons
from games.engine.deduction.arguments import Argument, Tally, from_one_row
from games.engine.deduction.facts import Claim, Fact, Kind, in_order, letter_claims, place_claims
from games.engine.deduction.premises import Known
from games.engine.rules import WORD_LENGTH

MAX_STEPS = 3
"""A longer chain is no easier to follow than the rows themselves."""


def _as_fact(claim: Claim) -> Fact | None:
    letter, position, copies, true = claim
    if position is not None:
        return Fact(Kind.AT if true else Kind.NOT_AT, letter, position)
    if copies == 1:
        return Fact(Kind.PRESENT if true else Kind.ABSENT, letter)
    return Fact(Kind.TWICE, letter) if true and copies == 2 else None


class Supposition:
    """The premises, a fact supposed on top of them, and what it has led to so far."""

    def __init__(self, supposed: Fact, premises: Known, letters: set[str]) -> None:
        self._premises, self._letters = premises, letters
        self._given: dict[Claim, Fact] = {}
        self.origins: dict[Fact, tuple[int, Sequence[Fact]]] = {}
        """For each consequence, the row and the facts that it came from."""
        self._add(supposed)

    def giving(self, claim: Claim) -> Fact | None:
        return self._given.get(claim) or self._premises.giving(claim)

    def _add(self, fact: Fact) -> None:
        kind, letter, position = fact
        claims = list(fact.claims())
        if kind in (Kind.AT, Kind.TWICE):
            claims.append(Claim(letter))
        if kind is Kind.AT:
            claims += [Claim(other, position, true=False) for other in self._letters - {letter}]
        if kind is Kind.ABSENT:
            for i in range(WORD_LENGTH):
                claims += [Claim(letter, i, true=False), Claim(letter, copies=i + 1, true=False)]
        for claim in claims:
            self._given.setdefault(claim, fact)

    def follow(self, row: Tally) -> bool:
        """Add what `row` now forces, and say whether there was anything."""
        before = len(self.origins)
        for _, known, claims in list(from_one_row(row, self)):
            for claim in claims:
                fact = _as_fact(claim) if claim.letter in self._letters else None
                if fact and not self.giving(claim):
                    self.origins[fact] = row.number, known
                    self._add(fact)
        return len(self.origins) > before

    def breaking(self, row: Tally) -> list[Fact]:
        """Facts that give `row` too many or too few hits or greens, or too many yellows."""
        places = place_claims(row.word)
        for claims, true in ((letter_claims(row.word), row.hits), (places, row.green)):
            denials = [claim.denied() for claim in claims]
            for side, limit in ((claims, true), (denials, WORD_LENGTH - true)):
                facts = [fact for claim in side if (fact := self.giving(claim))]
                if len(facts) > limit:
                    return facts[: limit + 1]
        yellows = []
        for letter in dict.fromkeys(row.word):
            misplaced = [place.denied() for place in places if place.letter == letter]
            why = [self.giving(claim) for claim in (Claim(letter), *misplaced)]
            if all(why):
                yellows.append(why)
        if len(yellows) > row.yellow:
            return [fact for why in yellows[: row.yellow + 1] for fact in why if fact]
        return []


def by_supposing(claim: Claim, rows: Sequence[Tally], premises: Known) -> Iterator[Argument]:
    """An argument for `claim`, if its opposite breaks a row within a few steps."""
    supposed = _as_fact(claim.denied())
    if supposed is None or premises.giving(claim):
        return
    supposition = Supposition(supposed, premises, {letter for row in rows for letter in row.word})
    for row in [*rows] * MAX_STEPS:
        if not supposition.follow(row) and supposition.origins:
            continue
        for broken in rows:
            if facts := supposition.breaking(broken):
                steps, known = _trace(facts, supposition)
                if len(steps) <= MAX_STEPS:
                    reason = reasons.Supposing(supposed, steps, broken.number)
                    yield Argument(reason, [fact for fact in known if fact != supposed], [claim])
                return


def _trace(
    facts: Sequence[Fact], supposition: Supposition
) -> tuple[tuple[reasons.Step, ...], tuple[Fact, ...]]:
    """Only the steps that led to `facts`, and the facts that those steps started from."""
    needed = set(facts)
    steps: list[reasons.Step] = []
    for fact, (row, known) in reversed(supposition.origins.items()):
        if fact in needed:
            needed.update(known)
            later = steps.pop().forced if steps and steps[-1].row == row else ()
            steps.append(reasons.Step(row, in_order([fact, *later])))
    return tuple(reversed(steps)), in_order(needed - supposition.origins.keys())
