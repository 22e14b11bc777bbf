"""What a player has established so far: certainties, and the facts that lie between them."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction.facts import POSITIONS, Claim, Fact, FactKind
from games.engine.rules import GREEN, GREY, WORD_LENGTH, Row


class Among(NamedTuple):
    """So many of these claims hold, and nobody knows yet which. There are four forms:

    Exactly one of S and T is in the word.       Claims of letters.
    S and T are both in the word, or neither.    One of "S is in" and "T is not".
    Either S is first or T is second.            Claims of places.
    A is third or fourth.                        One letter's places. Not `exact`: it may be both.
    """

    claims: tuple[Claim, ...]
    number: int
    exact: bool = True

    @property
    def is_plain(self) -> bool:
        """It names no second copy of a letter, which nobody would say unless it were needed."""
        return all(claim.copies == 1 for claim in self.claims)

    def holds(self, word: str) -> bool:
        true = sum(claim.holds(word) for claim in self.claims)
        return true == self.number if self.exact else true >= self.number


Statement = Fact | Among


class Known(Protocol):
    """The facts that an argument may start from."""

    alphabet: Alphabet

    def giving(self, claim: Claim, /) -> Fact | None: ...


class Knowledge:
    """It draws no conclusion by itself, beyond what a fact plainly says."""

    def __init__(
        self,
        statements: Iterable[Statement] = (),
        *,
        alphabet: Alphabet = A_TO_Z,
        no_repeats: bool = False,
    ) -> None:
        """`no_repeats` is the easy level's promise that no letter is in the secret twice."""
        self.alphabet, self.no_repeats = alphabet, no_repeats
        self.statements: dict[Statement, None] = {}  # In the order in which they were learnt.
        self._giving: dict[Claim, Fact] = {}
        for letter in alphabet.letters if no_repeats else "":
            self._giving |= dict.fromkeys(_no_second(letter), Fact(FactKind.UNREPEATED, letter))
        self.learn(statements)

    def copy(self) -> "Knowledge":
        twin = copy.copy(self)
        twin.statements, twin._giving = self.statements.copy(), self._giving.copy()
        return twin

    def learn(self, statements: Iterable[Statement]) -> None:
        for statement in statements:
            self.statements[statement] = None
            if isinstance(statement, Among):
                continue
            for claim in self._plainly_said(statement):
                # "S is out" is the plainest reason why S is not first.
                if statement.kind is FactKind.ABSENT or claim not in self._giving:
                    self._giving[claim] = statement
            if statement.kind is FactKind.AT and self.no_repeats:
                promised = statement._replace(kind=FactKind.UNREPEATED)
                for other in set(POSITIONS) - {statement.position}:
                    self._giving.setdefault(Claim(statement.letter, other, true=False), promised)

    def _plainly_said(self, fact: Fact) -> Iterator[Claim]:
        kind, letter, position = fact
        yield from fact.claims()
        if kind is FactKind.NOT_AT:
            return
        if kind is not FactKind.ABSENT:
            yield Claim(letter)
        if kind is FactKind.AT:
            yield from (
                Claim(c, position, true=False) for c in self.alphabet.letters if c != letter
            )
        if kind is FactKind.ABSENT:
            yield from (Claim(letter, other, true=False) for other in POSITIONS)
        if kind in (FactKind.ABSENT, FactKind.ONCE):
            yield from _no_second(letter)

    def giving(self, claim: Claim) -> Fact | None:
        """The fact from which the claim plainly follows."""
        return self._giving.get(claim)

    def by_claim(self) -> dict[Claim, Fact]:
        """A copy of all that `giving` can answer."""
        return self._giving.copy()

    def settles(self, claim: Claim) -> bool:
        return claim in self._giving or claim.denied() in self._giving

    def unsettled(self, claims: Iterable[Claim]) -> list[Claim]:
        known = self._giving
        return [claim for claim in claims if claim not in known and claim.denied() not in known]

    def needs_no_repeats(self, claims: Iterable[Claim]) -> bool:
        """Whether any of the claims is ruled out only by the easy level's promise."""
        against = (self.giving(claim.denied()) for claim in claims)
        return any(fact and fact.kind is FactKind.UNREPEATED for fact in against)

    def leaves_open(self, among: Among) -> bool:
        return not any(map(self.settles, among.claims))

    @property
    def amongs(self) -> list[Among]:
        return [each for each in self.statements if isinstance(each, Among)]

    @property
    def certain(self) -> list[Fact]:
        return [each for each in self.statements if isinstance(each, Fact)]

    @property
    def pattern(self) -> list[str]:
        """The letter that is known to be in each place, or ""."""
        placed = {f.position: f.letter for f in self.certain if f.kind is FactKind.AT}
        return [placed.get(position, "") for position in POSITIONS]

    @property
    def found(self) -> list[str]:
        """The letters that are known to be in the word, as often as they are known to be."""
        placed = self.pattern
        return [
            letter
            for letter in self.alphabet.letters
            if Claim(letter) in self._giving
            for _ in range(max(placed.count(letter), 1 + (Claim(letter, None, 2) in self._giving)))
        ]

    @property
    def unplaced(self) -> list[str]:
        """Those of `found` that have no place yet."""
        letters = self.found
        for letter in filter(None, self.pattern):
            letters.remove(letter)
        return letters


def _no_second(letter: str) -> Iterator[Claim]:
    return (Claim(letter, None, copies, False) for copies in range(2, WORD_LENGTH + 1))


def shown_by_colours(rows: Sequence[Row]) -> list[Fact]:
    """What Secret Word's rows say outright. Word Code's say nothing outright."""
    facts = []
    for word, clue in rows:
        for position, letter in enumerate(word if isinstance(clue, str) else ""):
            own = [colour for other, colour in zip(word, clue, strict=True) if other == letter]
            hits = len(own) - own.count(GREY)
            if not hits:
                facts.append(Fact(FactKind.ABSENT, letter))
                continue
            kind = FactKind.AT if clue[position] == GREEN else FactKind.ELSEWHERE
            facts.append(Fact(kind, letter, position))
            if len(own) > 1:
                facts.append(Fact(FactKind.TWICE if hits > 1 else FactKind.ONCE, letter))
    return facts
