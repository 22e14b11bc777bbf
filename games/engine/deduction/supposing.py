"""Proof by trying the opposite, for facts that no direct argument reaches."""

from collections.abc import Iterator, Sequence

from games.engine.deduction import reasons
from games.engine.deduction.arguments import (
    Argument,
    CountedRow,
    from_one_row,
    from_total,
    letters_found,
    tiles_by_letter,
)
from games.engine.deduction.facts import (
    Claim,
    Fact,
    FactKind,
    in_order,
    letter_claims,
    place_claims,
)
from games.engine.deduction.knowledge import Knowledge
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

    def __init__(self, supposed: Fact, premises: Knowledge, letters: Sequence[str]) -> None:
        self._letters = letters
        self.alphabet = premises.alphabet
        self._own: set[Claim] = set()
        self._given = premises.by_claim()
        self.giving = self._given.get  # A puzzle's solution asks it a million times.
        self.origins: dict[Fact, tuple[int, bool, Sequence[Fact]]] = {}
        """For each consequence, its row, whether that row lacks its letter, and its premises."""
        self._found = letters_found(letters, premises)
        self._add(supposed)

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
        self._given.update(dict.fromkeys(set(claims) - self._own, fact))
        self._own.update(claims)
        if kind not in (FactKind.ABSENT, FactKind.NOT_AT):
            self._found = letters_found(self._letters, self)

    def follow(self, row: CountedRow) -> bool:
        """Add what the row now forces, and say whether there was anything."""
        made = [*from_total([row], self._found, self), *from_one_row(row, self)]
        before = len(self.origins)
        for _, known, claims in made:
            for claim in claims:
                fact = _as_fact(claim) if claim.letter in self._letters else None
                if fact and not self.giving(claim) and not self.giving(claim.denied()):
                    self.origins[fact] = row.number, fact.letter not in row.word, known
                    self._add(fact)
        return len(self.origins) > before

    def breaking(self, row: CountedRow) -> list[Fact]:
        """Facts under which the row cannot have its counts."""
        return (
            self._miscounted(letter_claims(row.word), row.hits)
            or self._miscounted(place_claims(row.word), row.green)
            or self._too_many_yellows(row)
            or self._too_many_letters(row)
        )

    def _miscounted(self, claims: Sequence[Claim], true: int) -> list[Fact]:
        denials = list(map(Claim.denied, claims))
        for side, limit in ((claims, true), (denials, len(claims) - true)):
            facts = list(filter(None, map(self.giving, side)))
            if len(facts) > limit:
                return facts[: limit + 1]
        return []

    def _too_many_yellows(self, row: CountedRow) -> list[Fact]:
        yellows = []
        for _, _, yellow in tiles_by_letter(row.word):
            why = list(map(self.giving, yellow))
            if all(why):
                yellows.append(why)
        if len(yellows) <= row.yellow:
            return []
        return [fact for why in yellows[: row.yellow + 1] for fact in why if fact]

    def _too_many_letters(self, row: CountedRow) -> list[Fact]:
        inside = letter_claims(row.word)
        outside = [f for c, f in self._found.items() if c not in inside]
        return outside if row.hits + len(outside) > WORD_LENGTH else []


def by_supposing(
    claim: Claim, rows: Sequence[CountedRow], premises: Knowledge
) -> Iterator[Argument]:
    """An argument for `claim`, if its opposite fails in a few steps of one row each."""
    supposed = _as_fact(claim.denied())
    if supposed is None or premises.giving(claim):
        return
    supposition = Supposition(supposed, premises, sorted({c for row in rows for c in row.word}))
    for _ in range(MAX_MOVES):
        for row in rows:
            if facts := supposition.breaking(row):
                steps, known = _trace(facts, supposition)
                if len(steps) <= MAX_STEPS:
                    reason = reasons.Supposing(supposed, steps, row.number)
                    yield Argument(reason, [fact for fact in known if fact != supposed], [claim])
                return
        if not any(map(supposition.follow, rows)):
            return


def _trace(
    facts: Sequence[Fact], supposition: Supposition
) -> tuple[tuple[reasons.Consequence, ...], tuple[Fact, ...]]:
    """Only the steps that led to `facts`, and the facts that those steps started from."""
    needed = set(facts)
    steps: list[reasons.Consequence] = []
    for fact, (row, is_outside, known) in reversed(supposition.origins.items()):
        if fact in needed:
            needed.update(known)
            is_same = steps and (steps[-1].row, steps[-1].makes_five) == (row, is_outside)
            later = steps.pop().forced if is_same else ()
            steps.append(reasons.Consequence(row, in_order([fact, *later]), is_outside))
    return tuple(reversed(steps)), in_order(needed - supposition.origins.keys())
