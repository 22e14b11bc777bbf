"""Find five letters that fit some rows, or show that there are none.

Hits depend only on which letters the secret has, and greens only on where they stand. So a row is
a set of multisets and a demand on positions, and the search tries only ways to supply the greens.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from games.engine.alphabets import Alphabet
from games.engine.deduction import multisets
from games.engine.deduction.facts import POSITIONS, Claim, letter_claims, place_claims
from games.engine.rules import COLOUR_NAMES, GREEN, GREY, WORD_LENGTH, Counts, Row

# The greens that each row still needs are packed into one integer, five bits a row. A field holds
# ZERO plus the need, so one mask tests every row for too many greens, and another for too few.
FIELD, ZERO, OVERFLOW = 5, 8, 16


class Demand(NamedTuple):
    """What a row or a claim asks of the secret."""

    letters: int
    """The multisets that it allows."""
    places: tuple[Claim, ...] = ()
    greens: tuple[str, int] | None = None
    """A guess, and how many of its letters are in place."""


def colour_claims(word: str, colours: str) -> list[Claim] | None:
    """All that a coloured row says, or None if no secret could colour it so."""
    if len(colours) != WORD_LENGTH or not set(colours) <= set(COLOUR_NAMES):
        return None
    places = zip(place_claims(word), colours, strict=True)
    claims = [claim if colour == GREEN else claim.denied() for claim, colour in places]
    for letter in dict.fromkeys(word):
        own = "".join(colours[i] for i in POSITIONS if word[i] == letter)
        if GREY in own.replace(GREEN, "").rstrip(GREY):
            return None  # Yellows are given out from the left.
        hits = len(own) - own.count(GREY)
        if hits:
            claims.append(Claim(letter, copies=hits))
        if GREY in own:
            claims.append(Claim(letter, copies=hits + 1, true=False))
    return claims


class ExampleFinder:
    def __init__(self, rows: Sequence[Row], alphabet: Alphabet, *, no_repeats: bool) -> None:
        played = dict.fromkeys("".join(row.word for row in rows))
        # No clue tells unplayed letters apart: one to ask about and one other stand for them all.
        # Where no letter may repeat, it takes five.
        spare = [letter for letter in alphabet.letters if letter not in played]
        self.letters = "".join([*spare[: WORD_LENGTH if no_repeats else 2], *played])
        size = len(self.letters)
        self._holding = {c: multisets.holding(i, size) for i, c in enumerate(self.letters)}
        self._everything = multisets.everything(size)
        for letter in self.letters if no_repeats else "":
            self._everything &= ~self._holding[letter][2]

    def demand_of_row(self, row: Row) -> Demand:
        if not isinstance(row.clue, Counts):
            claims = colour_claims(row.word, row.clue)
            return Demand(0) if claims is None else self.demand_of_claims(claims)
        if min(row.clue) < 0 or sum(row.clue) != WORD_LENGTH:
            return Demand(0)
        tiles = [self._holding[claim.letter][claim.copies] for claim in letter_claims(row.word)]
        letters = multisets.in_exactly(row.clue.green + row.clue.yellow, tiles, self._everything)
        return Demand(letters, greens=(row.word, row.clue.green))

    def demand_of_claims(self, claims: Sequence[Claim]) -> Demand:
        letters = self._everything
        for claim in claims:
            holding = letters & self._holding[claim.letter][claim.copies]
            if claim.true:
                letters = holding
            elif claim.position is None:
                letters ^= holding
        return Demand(letters, tuple(claim for claim in claims if claim.position is not None))

    def example(self, demands: Sequence[Demand]) -> str | None:
        """Five letters that meet every demand, if there are any."""
        letters = self._everything
        for demand in demands:
            letters &= demand.letters
        if not letters:
            return None
        allowed = [set(self.letters) for _ in POSITIONS]
        for claim in (claim for demand in demands for claim in demand.places):
            assert claim.position is not None
            if claim.true:
                allowed[claim.position] &= {claim.letter}
            else:
                allowed[claim.position].discard(claim.letter)
        greens = [demand.greens for demand in demands if demand.greens]
        free = [allowed[i] - {word[i] for word, _ in greens} for i in POSITIONS]
        for pattern, fitting in self._patterns(greens, allowed, free, letters):
            if word := self._complete(pattern, free, fitting):
                return word
        return None

    def _patterns(
        self,
        greens: Sequence[tuple[str, int]],
        allowed: Sequence[set[str]],
        free: Sequence[set[str]],
        letters: int,
    ) -> Iterator[tuple[str, int]]:
        """Each way to supply the greens, such as "..a.t", with the multisets that allow it."""
        ones = sum(1 << FIELD * n for n in range(len(greens)))
        zeros, overflows = ZERO * ones, OVERFLOW * ones
        # A gap that only one letter can fill is filled here: `_complete` would be slow to see it.
        choices = [dict.fromkeys("." if len(gap) > 1 else gap, 0) for gap in free]
        for n, (word, _) in enumerate(greens):
            for i, letter in enumerate(word):
                if letter in allowed[i]:
                    choices[i][letter] = choices[i].get(letter, 0) + (1 << FIELD * n)
        needs = zeros + sum(green << FIELD * n for n, (_, green) in enumerate(greens))
        stack = [("", needs, letters)]
        while stack:
            pattern, needs, fitting = stack.pop()
            if len(pattern) == WORD_LENGTH:
                yield pattern, fitting
                continue
            headroom = (OVERFLOW - ZERO - WORD_LENGTH + len(pattern)) * ones
            for letter, supplied in choices[len(pattern)].items():
                left = needs - supplied
                if left & zeros != zeros or (left + headroom) & overflows:
                    continue
                if letter == ".":
                    stack.append((pattern + letter, left, fitting))
                elif narrowed := fitting & self._holding[letter][pattern.count(letter) + 1]:
                    stack.append((pattern + letter, left, narrowed))

    def _complete(self, pattern: str, free: Sequence[set[str]], letters: int) -> str | None:
        """Fill the pattern's gaps with the rest of one of the multisets."""
        placed = pattern.replace(".", "")
        gaps = [free[i] for i in POSITIONS if pattern[i] == "."]
        while letters:
            rest = [self.letters[number] for number in multisets.pick(letters, len(self.letters))]
            for letter in placed:
                rest.remove(letter)
            for order in permutations(rest):
                if all(map(set.__contains__, gaps, order)):
                    return pattern.replace(".", "{}").format(*order)
            # Every multiset with those letters fails in the same way, so drop them all at once.
            letters ^= self._containing(placed + _homeless(rest, gaps), letters)
        return None

    def _containing(self, part: str, letters: int) -> int:
        for letter in part:
            letters &= self._holding[letter][part.count(letter)]
        return letters


def _homeless(letters: Sequence[str], gaps: Sequence[set[str]]) -> str:
    """Of letters that cannot all be placed, the fewest that outnumber the gaps open to them."""
    groups = (group for size in POSITIONS for group in combinations(letters, size + 1))
    return next("".join(g) for g in groups if sum(not gap.isdisjoint(g) for gap in gaps) < len(g))
