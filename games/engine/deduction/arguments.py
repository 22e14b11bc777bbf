"""The arguments that people make from rows, the simplest first."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from games.engine.deduction import reasons
from games.engine.deduction.facts import POSITIONS, Claim, Fact, letter_claims, place_claims
from games.engine.deduction.knowledge import Known
from games.engine.rules import WORD_LENGTH, Counts, Row


class Argument(NamedTuple):
    reason: reasons.Reason
    known: Sequence[Fact]
    claims: Sequence[Claim]
    """What follows from the reason and `known`."""


class CountedRow(NamedTuple):
    """A row of Word Code."""

    number: int
    word: str
    green: int
    yellow: int

    @property
    def hits(self) -> int:
        return self.green + self.yellow


def tallies_of(rows: Mapping[int, Row]) -> list[CountedRow]:
    return [
        CountedRow(number, word, clue.green, clue.yellow)
        for number, (word, clue) in rows.items()
        if isinstance(clue, Counts)
    ]


def from_one_row(row: CountedRow, premises: Known) -> Iterator[Argument]:
    yield from _from_hits(row, premises)
    yield from _from_greens(row, premises)
    yield from _from_yellows(row, premises)


def _forced(
    claims: Sequence[Claim], true: int, premises: Known
) -> Iterator[tuple[list[Fact], list[Claim]]]:
    """Exactly `true` of `claims` hold. If the rest are known not to: why not, and those that do."""
    against = list(map(premises.giving, map(Claim.denied, claims)))
    if against.count(None) == true:
        left = [claim for claim, fact in zip(claims, against, strict=True) if not fact]
        yield list(filter(None, against)), left


def _denied(claims: Sequence[Claim]) -> list[Claim]:
    return list(map(Claim.denied, claims))


@lru_cache(maxsize=256)
def tiles_by_letter(word: str) -> tuple[tuple[str, tuple[Claim, ...], tuple[Claim, ...]], ...]:
    """Each letter, its places in the word, and the claims that would make it yellow."""
    places = {c: tuple(p for p in place_claims(word) if p.letter == c) for c in word}
    return tuple((c, own, (Claim(c), *_denied(own))) for c, own in places.items())


def _from_hits(row: CountedRow, premises: Known) -> Iterator[Argument]:
    letters, places = letter_claims(row.word), place_claims(row.word)
    for known, out in _forced(_denied(letters), WORD_LENGTH - row.hits, premises):
        reason = reasons.HitsAccountedFor if row.hits else reasons.NoHits
        yield Argument(reason(row.number), known, out)
    for known, caught in _forced(letters, row.hits, premises):
        if not row.green:
            caught += _denied(places)
        elif not row.yellow:
            whole = [c.letter for c in caught if c.copies == row.word.count(c.letter)]
            caught += [place for place in places if place.letter in whole]
        if row.hits == WORD_LENGTH:
            every = premises.alphabet.letters
            absent = [Claim(c, copies=row.word.count(c) + 1, true=False) for c in every]
            yield Argument(reasons.AllCaught(row.number), known, caught + absent)
        elif row.hits:
            yield Argument(reasons.OthersRuledOut(row.number), known, caught)
    yield from _from_repeats(row, premises)


def _from_repeats(row: CountedRow, premises: Known) -> Iterator[Argument]:
    """When the other letters cannot supply the hits, a repeated letter must make up the rest."""
    for letter in dict.fromkeys(c for c in row.word if row.word.count(c) > 1):
        others = [claim for claim in letter_claims(row.word) if claim.letter != letter]
        known = [fact for claim in others if (fact := premises.giving(claim.denied()))]
        needed = row.hits - (len(others) - len(known))
        if needed > 0:
            claims = [Claim(letter, copies=needed)]
            if len(known) == len(others) and needed < row.word.count(letter):
                claims.append(Claim(letter, copies=needed + 1, true=False))
            if not row.green:
                claims += _denied(place_claims(row.word))
            yield Argument(reasons.TooFewOthers(row.number, letter), known, claims)


def _from_greens(row: CountedRow, premises: Known) -> Iterator[Argument]:
    places = place_claims(row.word)
    for known, misplaced in _forced(_denied(places), WORD_LENGTH - row.green, premises):
        reason = reasons.GreensAccountedFor if row.green else reasons.NoGreens
        yield Argument(reason(row.number), known, misplaced)
    for known, placed in _forced(places, row.green, premises):
        yield Argument(reasons.OnlyGreensLeft(row.number), known, placed)


def _from_yellows(row: CountedRow, premises: Known) -> Iterator[Argument]:
    """Once the yellows are found, any other letter is in the word only if it is in place."""
    known: list[Fact] = []
    rest = []
    for letter, places, yellow in tiles_by_letter(row.word):
        why = list(map(premises.giving, yellow))
        if all(why):
            known += filter(None, why)
        else:
            rest.append((letter, places))
    if len(set(row.word)) - len(rest) != row.yellow:
        return
    reason = (reasons.YellowsAccountedFor if row.yellow else reasons.NoYellows)(row.number)
    for letter, places in rest:
        why = [premises.giving(claim) for claim in _denied(places)]
        open_places = [place for place, fact in zip(places, why, strict=True) if not fact]
        closed = [*known, *filter(None, why)]
        if not open_places:
            yield Argument(reason, closed, [Claim(letter, true=False)])
        elif len(open_places) == 1 and (present := premises.giving(Claim(letter))):
            yield Argument(reason, [*closed, present], open_places)


def difference(
    before: Sequence[Claim], true_before: int, after: Sequence[Claim], true_after: int
) -> tuple[list[Claim], int]:
    """Cancel what two rows share: the claims that are left, and how many of them hold."""
    dropped = [claim for claim in before if claim not in after]
    added = [claim for claim in after if claim not in before]
    return added + _denied(dropped), len(dropped) + true_after - true_before


def _from_difference(
    before: Sequence[Claim], after: Sequence[Claim], change: int, premises: Known
) -> Iterator[tuple[list[Fact], list[Claim]]]:
    """What follows when `after` has `change` more true claims than `before`."""
    claims, true = difference(before, 0, after, change)
    yield from _forced(claims, true, premises)
    yield from _forced(_denied(claims), len(claims) - true, premises)


def _from_one_change(
    first: CountedRow, second: CountedRow, position: int, premises: Known
) -> Iterator[Argument]:
    greens, hits = second.green - first.green, second.hits - first.hits
    reason = reasons.OneLetterChanged(first.number, second.number, position, greens, hits - greens)
    before, after = letter_claims(first.word), letter_claims(second.word)
    old, new = Claim(first.word[position], position), Claim(second.word[position], position)
    placed = [old if greens < 0 else old.denied(), new if greens > 0 else new.denied()]
    swapped = sorted(set(before) ^ set(after))
    if not hits and any(place.true and Claim(place.letter) in swapped for place in placed):
        placed += swapped  # The green letter is a hit, so the one that it traded with is too.
    yield Argument(reason, [], placed)
    for known, claims in _from_difference(before, after, hits, premises):
        yield Argument(reason, known, placed + claims)


def from_two_rows(first: CountedRow, second: CountedRow, premises: Known) -> Iterator[Argument]:
    pair = first.number, second.number
    changed = tuple(i for i in POSITIONS if first.word[i] != second.word[i])
    greens, hits = second.green - first.green, second.hits - first.hits
    before, after = letter_claims(first.word), letter_claims(second.word)
    places = place_claims(first.word), place_claims(second.word)
    if len(changed) == 1:
        yield from _from_one_change(first, second, changed[0], premises)
        return
    dropped = "".join(claim.letter for claim in before if claim not in after)
    added = "".join(claim.letter for claim in after if claim not in before)
    for known, claims in _from_difference(before, after, hits, premises):
        yield Argument(reasons.LettersSwapped(*pair, dropped, added, hits), known, claims)
    moved = reasons.PlacesChanged if dropped else reasons.Rearranged
    for known, claims in _from_difference(*places, greens, premises):
        yield Argument(moved(*pair, changed, greens), known, claims)


def from_places(letters: Sequence[str], premises: Known) -> Iterator[Argument]:
    for letter in letters:
        for copies in (1, 2):
            if present := premises.giving(Claim(letter, copies=copies)):
                places = [Claim(letter, position) for position in POSITIONS]
                for known, left in _forced(places, copies, premises):
                    yield Argument(reasons.OnePlaceLeft(letter), [present, *known], left)
        for position in POSITIONS:
            if placed := premises.giving(Claim(letter, position)):
                others = [Claim(c, position, true=False) for c in letters if c != letter]
                yield Argument(reasons.PlaceTaken(), [placed], others)


def letters_found(letters: Sequence[str], premises: Known) -> dict[Claim, Fact]:
    claims = chain.from_iterable(map(_once_and_twice, letters))
    return {claim: fact for claim in claims if (fact := premises.giving(claim))}


@cache
def _once_and_twice(letter: str) -> tuple[Claim, Claim]:
    return Claim(letter), Claim(letter, copies=2)


def from_all_five(found: Mapping[Claim, Fact], premises: Known) -> Iterator[Argument]:
    if len(found) == WORD_LENGTH:
        for position in POSITIONS:
            places = [Claim(claim.letter, position) for claim in found if claim.copies == 1]
            for known, left in _forced(places, 1, premises):
                yield Argument(reasons.OneLetterLeft(position), [*found.values(), *known], left)


def from_total(
    group: Sequence[CountedRow], found: Mapping[Claim, Fact], premises: Known
) -> Iterator[Argument]:
    """Rows that catch different letters can catch only five between them."""
    claims = [claim for row in group for claim in letter_claims(row.word)]
    if not all(row.hits for row in group):
        return
    repeats = [claim for i, claim in enumerate(claims) if claim in claims[:i]]
    known = [fact for claim in repeats if (fact := premises.giving(claim.denied()))]
    shared = [claim for claim in repeats if not premises.giving(claim.denied())]
    outside = {claim: fact for claim, fact in found.items() if claim not in claims}
    hits = sum(row.hits for row in group)
    if hits - len(shared) + len(outside) == WORD_LENGTH:
        every = (Claim(c, copies=copies) for c in premises.alphabet.letters for copies in (1, 2))
        rest = [claim.denied() for claim in every if claim not in claims and claim not in outside]
        numbers = tuple(row.number for row in group)
        reason = reasons.FiveBetweenThem(numbers, hits, "".join(claim.letter for claim in shared))
        yield Argument(reason, [*known, *outside.values()], shared + rest)
