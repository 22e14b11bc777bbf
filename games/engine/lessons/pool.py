"""The words that a lesson is looked for in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple

from games.engine.rules import has_repeated_letter

OPENINGS = 4
"""How many first rows are tried with each secret."""


class Pair(NamedTuple):
    """Two words that differ in one place."""

    first: str
    second: str
    position: int

    @property
    def letters(self) -> set[str]:
        return {self.first[self.position], self.second[self.position]}


class Padding(NamedTuple):
    """One or two words with no hits."""

    words: list[str]
    dark: set[str]

    def live(self, word: str) -> list[int]:
        """The places of the word's letters that might still score."""
        return [place for place, letter in enumerate(word) if letter not in self.dark]


class Pool:
    def __init__(self, words: Sequence[str]) -> None:
        """Earlier words are preferred."""
        self.words = words
        self.plain = [word for word in words if not has_repeated_letter(word)]
        self.doubled = [word for word in words if len(set(word)) == len(word) - 1]

    @cached_property
    def pairs(self) -> list[Pair]:
        alike = defaultdict(list)
        for word in self.plain:
            for place in range(len(word)):
                alike[place, word[:place] + word[place + 1 :]].append(word)
        return [
            Pair(*two, place)
            for (place, _), words in alike.items()
            for pair in pairwise(words)
            for two in (pair, pair[::-1])
        ]

    @cached_property
    def by_three_letters(self) -> dict[frozenset[str], list[str]]:
        having = defaultdict(list)
        for word in self.plain:
            for three in combinations(word, 3):
                having[frozenset(three)].append(word)
        return having

    def misses(self, secret: str) -> list[str]:
        """The words with no hits."""
        return list(filter(set(secret).isdisjoint, self.plain))

    def paddings(self, secret: str) -> Iterator[Padding]:
        misses = self.misses(secret)
        for first in misses[:OPENINGS]:
            dark = set(first)
            yield Padding([first], dark)
            second = max(misses, key=lambda word: len(dark.union(word)))
            if not dark.issuperset(second):
                yield Padding([first, second], dark.union(second))
