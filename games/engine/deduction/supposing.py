"""Proof by trying the opposite, for facts that no direct argument reaches."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from games.engine.deduction import reasons
from games.engine.deduction.arguments import (
    Argument,
    Tally,
    difference,
    from_one_row,
    from_total,
    from_two_rows,
    letters_found,
)
from games.engine.deduction.facts import (
    Claim,
    Fact,
    FactKind,
    in_order,
    letter_claims,
    place_claims,
)
from games.engine.deduction.premises import Known
from games.engine.rules import WORD_LENGTH

MAX_STEPS = 3
"""A longer chain is no easier to follow than the rows themselves."""
MAX_MOVES = 7
"""How many steps are tried, counting those that lead nowhere."""


def _as_fact(claim: Claim) -> Fact | None:
    letter, position, copies, true = claim
    if position is not None:
        return Fact(FactKind.AT if true else FactKind.NOT_AT, letter, position)
    if copies == 1:
        return Fact(FactKind.PRESENT if true else FactKind.ABSENT, letter)
    return Fact(FactKind.TWICE, letter) if true and copies == 2 else None


class Supposition:
    """The premises, a fact supposed on top of them, and what it has led to so far."""

    def __init__(self, supposed: Fact, premises: Known, letters: Sequence[str]) -> None:
        self._premises, self._letters = premises, letters
        self.alphabet = premises.alphabet
        self._given: dict[Claim, Fact] = {}
        self.origins: dict[Fact, tuple[tuple[int, ...], Sequence[Fact]]] = {}
        """For each consequence, the rows and the facts that it came from."""
        self._add(supposed)

    def giving(self, claim: Claim) -> Fact | None:
        return self._given.get(claim) or self._premises.giving(claim)

    def _add(self, fact: Fact) -> None:
        kind, letter, position = fact
        claims = list(fact.claims())
        if kind in (FactKind.AT, FactKind.TWICE):
            claims.append(Claim(letter))
        if kind is FactKind.AT:
            claims += [
                Claim(other, position, true=False) for other in self._letters if other != letter
            ]
        if kind is FactKind.ABSENT:
            for i in range(WORD_LENGTH):
                claims += [Claim(letter, i, true=False), Claim(letter, copies=i + 1, true=False)]
        for claim in claims:
            self._given.setdefault(claim, fact)

    def follow(self, group: Sequence[Tally]) -> bool:
        """Add what one row or two now force, and say whether there was anything."""
        made = list(from_total(group, letters_found(self._letters, self), self))
        if len(group) == 1:
            made += from_one_row(group[0], self)
        else:
            made += from_two_rows(group[0], group[1], self)
        before = len(self.origins)
        for _, known, claims in made:
            for claim in claims:
                fact = _as_fact(claim) if claim.letter in self._letters else None
                if fact and not self.giving(claim) and not self.giving(claim.denied()):
                    self.origins[fact] = tuple(row.number for row in group), known
                    self._add(fact)
        return len(self.origins) > before

    def breaking(self, group: Sequence[Tally]) -> list[Fact]:
        """Facts under which one row, or two together, cannot have their counts."""
        first, last = group[0], group[-1]
        hits = letter_claims(first.word), first.hits
        greens = place_claims(first.word), first.green
        if len(group) == 1:
            too_many = self._too_many_yellows(first) or self._too_many_letters(first)
            return self._miscounted(*hits) or self._miscounted(*greens) or too_many
        by_hits = self._miscounted(*difference(*hits, letter_claims(last.word), last.hits))
        return by_hits or self._miscounted(
            *difference(*greens, place_claims(last.word), last.green)
        )

    def _miscounted(self, claims: Sequence[Claim], true: int) -> list[Fact]:
        denials = [claim.denied() for claim in claims]
        for side, limit in ((claims, true), (denials, len(claims) - true)):
            facts = [fact for claim in side if (fact := self.giving(claim))]
            if len(facts) > limit:
                return facts[: limit + 1]
        return []

    def _too_many_yellows(self, row: Tally) -> list[Fact]:
        yellows = []
        for letter in dict.fromkeys(row.word):
            misplaced = [c.denied() for c in place_claims(row.word) if c.letter == letter]
            why = [self.giving(claim) for claim in (Claim(letter), *misplaced)]
            if all(why):
                yellows.append(why)
        if len(yellows) <= row.yellow:
            return []
        return [fact for why in yellows[: row.yellow + 1] for fact in why if fact]

    def _too_many_letters(self, row: Tally) -> list[Fact]:
        inside = letter_claims(row.word)
        outside = [f for c, f in letters_found(self._letters, self).items() if c not in inside]
        return outside if row.hits + len(outside) > WORD_LENGTH else []


def by_supposing(
    claim: Claim, rows: Sequence[Tally], premises: Known, *, width: int
) -> Iterator[Argument]:
    """An argument for `claim`, if its opposite fails in a few steps of up to `width` rows each."""
    supposed = _as_fact(claim.denied())
    if supposed is None or premises.giving(claim):
        return
    supposition = Supposition(supposed, premises, sorted({c for row in rows for c in row.word}))
    groups = [group for size in range(width) for group in combinations(rows, size + 1)]
    for _ in range(MAX_MOVES):
        for group in groups:
            if facts := supposition.breaking(group):
                steps, known = _trace(facts, supposition)
                if len(steps) <= MAX_STEPS:
                    reason = reasons.Supposing(supposed, steps, tuple(row.number for row in group))
                    yield Argument(reason, [fact for fact in known if fact != supposed], [claim])
                return
        if not any(map(supposition.follow, groups)):
            return


def _trace(
    facts: Sequence[Fact], supposition: Supposition
) -> tuple[tuple[reasons.Consequence, ...], tuple[Fact, ...]]:
    """Only the steps that led to `facts`, and the facts that those steps started from."""
    needed = set(facts)
    steps: list[reasons.Consequence] = []
    for fact, (rows, known) in reversed(supposition.origins.items()):
        if fact in needed:
            needed.update(known)
            later = steps.pop().forced if steps and steps[-1].rows == rows else ()
            steps.append(reasons.Consequence(rows, in_order([fact, *later])))
    return tuple(reversed(steps)), in_order(needed - supposition.origins.keys())
