"""The facts that an argument may start from."""

from collections.abc import Collection, Iterator
from typing import Protocol

from games.engine.alphabets import Alphabet
from games.engine.deduction.facts import POSITIONS, Claim, Fact, FactKind
from games.engine.deduction.logic import Logic, RowSet, row_numbers


class Known(Protocol):
    alphabet: Alphabet

    def giving(self, claim: Claim) -> Fact | None: ...


class Premises:
    """What `rows` prove with a row to spare, or prove and the player has already seen.

    A hint's own fact needs every row and is new to the player, so no argument can be circular.
    """

    def __init__(self, logic: Logic, rows: RowSet, seen: Collection[Fact]) -> None:
        self._logic, self._rows, self._seen = logic, rows, seen
        self.alphabet = logic.alphabet
        self._fewer = [rows ^ 1 << number - 1 for number in row_numbers(rows)]
        self._found: dict[Claim, Fact | None] = {}

    def giving(self, claim: Claim) -> Fact | None:
        """The plainest premise from which `claim` follows."""
        if claim not in self._found:
            self._found[claim] = None
            if self._logic.proves_claim(self._rows, claim):
                self._found[claim] = next(filter(self._is_known, self._sources(claim)), None)
        return self._found[claim]

    def _is_known(self, fact: Fact) -> bool:
        choices = [self._rows] if fact in self._seen else self._fewer
        return any(self._logic.proves(rows, fact) for rows in choices)

    def _sources(self, claim: Claim) -> Iterator[Fact]:
        letter, position, copies, true = claim
        if not true:
            yield Fact(FactKind.ABSENT, letter)
        if position is not None and true:
            yield Fact(FactKind.AT, letter, position)
        elif position is not None:
            played = {row.word[position] for row in self._logic.rows} - {letter}
            yield from (Fact(FactKind.AT, c, position) for c in sorted(played))
            yield Fact(FactKind.NOT_AT, letter, position)
            yield Fact(FactKind.ELSEWHERE, letter, position)
        elif true and copies == 1:
            yield Fact(FactKind.PRESENT, letter)
            yield from (Fact(FactKind.AT, letter, place) for place in POSITIONS)
        elif true and copies == 2:
            yield Fact(FactKind.TWICE, letter)
        elif not true and copies > 1:
            yield Fact(FactKind.ONCE, letter)
