"""What can be said of a secret, and which of those things are worth saying."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from games.engine.rules import WORD_LENGTH, Row

POSITIONS = range(WORD_LENGTH)


class Cell(NamedTuple):
    """Where a tile is. Rows count from 1 and positions from 0, throughout this package."""

    row: int
    position: int


class FactKind(StrEnum):
    """The kinds of fact, the most useful first."""

    AT = "at"
    """A is third."""
    ELSEWHERE = "elsewhere"
    """T is in the word, but not second."""
    TWICE = "twice"
    """E is in the word at least twice."""
    PRESENT = "present"
    """T is in the word."""
    ABSENT = "absent"
    """O is not in the word."""
    ONCE = "once"
    """E is in the word exactly once."""
    NOT_AT = "not-at"
    """S is not first. S may or may not be in the word."""
    UNREPEATED = "unrepeated"
    """Easy promises no second A, and so none but in its known place. Only ever a premise."""


class Claim(NamedTuple):
    """The unit of proof: `letter` is at `position` or, without one, occurs `copies` times or more.

    A row's greens count its true claims of the first sort, and its hits those of the second.
    """

    letter: str
    position: int | None = None
    copies: int = 1
    true: bool = True

    @cache  # noqa: B019 (there are only a few hundred claims, and each is asked for many times)
    def denied(self) -> "Claim":
        return self._replace(true=not self.true)

    def holds(self, word: str) -> bool:
        if self.position is None:
            return (word.count(self.letter) >= self.copies) == self.true
        return (word[self.position] == self.letter) == self.true


class Fact(NamedTuple):
    kind: FactKind
    letter: str
    position: int | None = None
    """Set for AT, ELSEWHERE and NOT_AT, and for UNREPEATED once the letter has its place."""

    def claims(self) -> tuple[Claim, ...]:
        """The claims that together say the same as this fact."""
        return _claims(self)

    def holds(self, word: str) -> bool:
        return all(claim.holds(word) for claim in self.claims())


# There are only a few hundred facts, and a hint asks for each of them many times.
@cache
def _claims(fact: Fact) -> tuple[Claim, ...]:
    claim = Claim(fact.letter, fact.position)
    match fact.kind:
        case FactKind.AT | FactKind.PRESENT:
            return (claim,)
        case FactKind.NOT_AT | FactKind.ABSENT:
            return (claim.denied(),)
        case FactKind.ELSEWHERE:
            return (Claim(fact.letter), claim.denied())
        case FactKind.TWICE:
            return (Claim(fact.letter, copies=2),)
        case FactKind.ONCE:
            return (claim, Claim(fact.letter, copies=2, true=False))
        case FactKind.UNREPEATED:
            return (Claim(fact.letter, copies=2, true=False),)


USEFULNESS = {kind: rank for rank, kind in enumerate(FactKind)}


def in_order(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """Each fact once, the most useful first."""
    return tuple(sorted(set(facts), key=lambda f: (USEFULNESS[f.kind], f.position or 0, f.letter)))


def most_useful(facts: Sequence[Fact]) -> tuple[Fact, ...]:
    """The best one of `facts`, or all the absent letters if there is nothing better."""
    best = in_order(facts)[0]
    if best.kind is FactKind.ABSENT:
        return in_order(fact for fact in facts if fact.kind is FactKind.ABSENT)
    return (best,)


def joined(known: Collection[Fact]) -> tuple[Fact, ...]:
    """Say "T is in the word, but not second" in place of its two halves."""
    present = {fact.letter for fact in known if fact.kind in (FactKind.PRESENT, FactKind.ELSEWHERE)}
    whole = [
        fact._replace(kind=FactKind.ELSEWHERE)
        if fact.kind is FactKind.NOT_AT and fact.letter in present
        else fact
        for fact in known
    ]
    stronger = {f.letter for f in whole if f.kind not in (FactKind.PRESENT, FactKind.NOT_AT)}
    return in_order(f for f in whole if f.kind is not FactKind.PRESENT or f.letter not in stronger)


def common_facts(words: Sequence[str], rows: Sequence[Row]) -> tuple[Fact, ...]:
    """The facts that hold for all of `words`. A denial counts only if `rows` raise the question."""
    if not words:
        return ()
    facts = {Fact(FactKind.AT, letter, position) for position, letter in enumerate(words[0])}
    facts |= {
        Fact(kind, letter) for letter in words[0] for kind in (FactKind.PRESENT, FactKind.TWICE)
    }
    for word, _ in rows:
        for position, letter in enumerate(word):
            facts |= {Fact(FactKind.ABSENT, letter), Fact(FactKind.ELSEWHERE, letter, position)}
            if word.count(letter) > 1:
                facts.add(Fact(FactKind.ONCE, letter))
    return in_order(f for f in facts if all(all(map(c.holds, words)) for c in f.claims()))


def follows_from(fact: Fact, others: Collection[Fact]) -> bool:
    """Whether `others` make `fact` too obvious to mention."""
    rest = [other for other in others if other != fact]
    kinds = [other.kind for other in rest if other.letter == fact.letter]
    present = any(kind not in (FactKind.ABSENT, FactKind.NOT_AT) for kind in kinds)
    match fact.kind:
        case FactKind.PRESENT:
            return present
        case FactKind.TWICE:
            return kinds.count(FactKind.AT) > 1
        case FactKind.ELSEWHERE:
            taken = any(o.kind is FactKind.AT and o.position == fact.position for o in rest)
            return (present and taken) or (FactKind.AT in kinds and FactKind.ONCE in kinds)
        case FactKind.ABSENT | FactKind.ONCE:
            return _letters_found(rest) == WORD_LENGTH
        case _:
            return False


def _letters_found(facts: Sequence[Fact]) -> int:
    placed = [fact.letter for fact in facts if fact.kind is FactKind.AT]
    present = {fact.letter for fact in facts if fact.kind not in (FactKind.ABSENT, FactKind.NOT_AT)}
    return sum(
        max(placed.count(letter), 2 if Fact(FactKind.TWICE, letter) in facts else 1)
        for letter in present
    )


def without_redundant(facts: Iterable[Fact], known: Iterable[Fact] = ()) -> tuple[Fact, ...]:
    """Those of `facts` that add something to `known` and to each other."""
    background = set(known)
    kept = set(facts) - background
    for fact in reversed(in_order(kept)):
        if follows_from(fact, kept | background):
            kept.remove(fact)
    return in_order(kept)


# Choosing a test asks for the claims of every everyday word, so they are kept, and shared.
_shared_claim = cache(Claim)


@lru_cache(maxsize=8192)
def letter_claims(word: str) -> tuple[Claim, ...]:
    """One claim for each tile; as many are true as the row has hits (greens plus yellows)."""
    return tuple(_shared_claim(c, None, word[: i + 1].count(c)) for i, c in enumerate(word))


@lru_cache(maxsize=8192)
def place_claims(word: str) -> tuple[Claim, ...]:
    """One claim for each tile; as many are true as the row has greens."""
    return tuple(_shared_claim(letter, position) for position, letter in enumerate(word))
