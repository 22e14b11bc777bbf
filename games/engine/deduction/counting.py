"""The arguments that lead to an `Among`, and those that start from one."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from games.engine.deduction import reasons
from games.engine.deduction.arguments import CountedRow, difference, letters_found
from games.engine.deduction.facts import POSITIONS, Claim, letter_claims, place_claims
from games.engine.deduction.knowledge import Among, Knowledge, Statement
from games.engine.rules import WORD_LENGTH

MOST_HELD = 3
"""Nobody keeps "two of these four" in mind."""


class Inference(NamedTuple):
    """An `Argument` that may start from any statement, and may end in an `Among`."""

    reason: reasons.Reason
    known: Sequence[Statement]
    claims: Sequence[Claim] = ()
    among: Among | None = None


class _Rest(NamedTuple):
    """So many of these claims hold, once the others are set aside for the reasons given."""

    claims: list[Claim]
    number: int
    known: list[Statement]

    def conclusion(self) -> list[Claim]:
        if not self.number:
            return [claim.denied() for claim in self.claims]
        return self.claims if self.number == len(self.claims) else []

    def without(self, among: Among) -> "_Rest":
        left = [claim for claim in self.claims if claim not in among.claims]
        return _Rest(left, self.number - among.number, [*self.known, among])

    def holds_all_of(self, among: Among) -> bool:
        return among.exact and set(among.claims) < set(self.claims)


def _rest(claims: Sequence[Claim], number: int, knowledge: Knowledge) -> _Rest:
    true = [fact for claim in claims if (fact := knowledge.giving(claim))]
    false = [fact for claim in claims if (fact := knowledge.giving(claim.denied()))]
    return _Rest(knowledge.unsettled(claims), number - len(true), [*true, *false])


def _worth_holding(rest: _Rest, most: int = MOST_HELD) -> Among | None:
    """It may name "a second E" only once the first is known, and never a third."""
    # A copy cannot score without the copies before it, which may be more than there is room for.
    claims = [claim for claim in rest.claims if _copies_up_to(claim, rest.claims) <= rest.number]
    is_plain = all(
        c.copies == 1 or (c.copies == 2 and _copies_up_to(c, claims) == 1) for c in claims
    )
    if is_plain and 0 < rest.number < len(claims) <= most:
        return Among(tuple(sorted(claims)), rest.number)
    return None


def _copies_up_to(claim: Claim, claims: Sequence[Claim]) -> int:
    return sum(claim._replace(copies=copies + 1) in claims for copies in range(claim.copies))


def reading(row: CountedRow, knowledge: Knowledge) -> Iterator[Inference]:
    """What a row's hits say of its unsettled letters, however many those are."""
    rest = _rest(letter_claims(row.word), row.hits, knowledge)
    if among := _worth_holding(rest, WORD_LENGTH):
        yield Inference(reasons.HitsLeft(row.number), rest.known, among=among)


def from_counts(row: CountedRow, knowledge: Knowledge) -> Iterator[Inference]:
    """A row's counts, less what is certain and less one or two `Among`s that lie within it."""
    sorts = [
        (letter_claims(row.word), row.hits, reasons.HITS, MOST_HELD),
        (place_claims(row.word), row.green, reasons.GREENS, 2),
    ]
    for claims, number, (none_left, all_left, some_left), most in sorts:
        whole = _rest(claims, number, knowledge)
        inside = list(filter(whole.holds_all_of, knowledge.amongs))
        rests = [whole, *map(whole.without, inside)]
        for first, second in combinations(inside, 2):
            if (less := whole.without(first)).holds_all_of(second):
                rests.append(less.without(second))
        for rest in rests:
            if rest is not whole and (settled := rest.conclusion()):
                yield Inference(
                    (all_left if rest.number else none_left)(row.number), rest.known, settled
                )
            elif among := _worth_holding(rest, most):
                yield Inference(some_left(row.number), rest.known, among=among)


def from_trade(first: CountedRow, second: CountedRow, knowledge: Knowledge) -> Iterator[Inference]:
    """One unsettled letter was traded for another, and made no difference to the hits."""
    before, after = letter_claims(first.word), letter_claims(second.word)
    rest = _rest(*difference(before, first.hits, after, second.hits), knowledge)
    among = _worth_holding(rest, 2)
    if among and [(claim.copies, claim.true) for claim in rest.claims] == [(1, True), (1, False)]:
        dropped = "".join(claim.letter for claim in before if claim not in after)
        added = "".join(claim.letter for claim in after if claim not in before)
        change = second.hits - first.hits
        reason = reasons.LettersSwapped(first.number, second.number, dropped, added, change)
        one, other = sorted(claim.letter for claim in among.claims)
        yield Inference(reason, rest.known, among=Among((Claim(one), Claim(other).denied()), 1))


def from_knowledge(knowledge: Knowledge) -> Iterator[Inference]:
    """The arguments that need no row."""
    for among in knowledge.amongs:
        rest = _rest(among.claims, among.number, knowledge)
        if rest.known and (among.exact or rest.number > 0):
            # Only the certainties that force it: the ones that hold, or the ones that do not.
            side = [claim.denied() if rest.number else claim for claim in among.claims]
            known = [fact for claim in side if (fact := knowledge.giving(claim))]
            yield Inference(reasons.NoChoiceLeft(), [among, *known], rest.conclusion())
    for letter in dict.fromkeys(knowledge.found):
        yield from _from_places_of(letter, knowledge)
    found = letters_found(sorted(set(knowledge.found)), knowledge)
    if len(found) == WORD_LENGTH:
        every = (Claim(c, copies=copies) for c in knowledge.alphabet.letters for copies in (1, 2))
        others = [claim.denied() for claim in every if claim not in found]
        yield Inference(reasons.AllFound(), list(found.values()), others)


def _from_places_of(letter: str, knowledge: Knowledge) -> Iterator[Inference]:
    places = [Claim(letter, position) for position in POSITIONS]
    placed = [fact for place in places if (fact := knowledge.giving(place))]
    free = knowledge.unsettled(places)
    if len(placed) > 1:
        yield Inference(reasons.TwoPlaces(letter), placed, [Claim(letter, copies=2)])
    elif placed and (once := knowledge.giving(Claim(letter, copies=2, true=False))):
        yield Inference(reasons.OnlyOne(letter), [once, *placed], [c.denied() for c in free])
    elif not placed and len(free) == 2 and (present := knowledge.giving(Claim(letter))):
        barred = _rest(places, 1, knowledge).known
        among = Among(tuple(free), 1, exact=False)
        yield Inference(reasons.TwoPlacesLeft(letter), [present, *barred], among=among)
