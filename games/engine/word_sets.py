"""Sets of words as the bits of an integer. They are quick to split, and need no NumPy."""

from collections.abc import Sequence

from games.engine.rules import WORD_LENGTH, Rules

WordSet = int
"""Bit 0 stands for the first word."""


class WordSets:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.everything: WordSet = (1 << len(words)) - 1
        text = "".join(words)
        self._zeros = dict.fromkeys(map(ord, set(text)), "0")
        self._columns = [text[place::WORD_LENGTH][::-1] for place in range(WORD_LENGTH)]
        self._letters: dict[str, tuple[list[WordSet], list[WordSet]]] = {}

    def at(self, letter: str, place: int) -> WordSet:
        return self._of(letter)[0][place]

    def holding(self, letter: str, copies: int = 1) -> WordSet:
        """The words with at least so many copies."""
        return self._of(letter)[1][copies] if copies <= WORD_LENGTH else 0

    def _of(self, letter: str) -> tuple[list[WordSet], list[WordSet]]:
        if letter not in self._letters:
            digits = self._zeros | {ord(letter): "1"}
            places = [int(column.translate(digits) or "0", 2) for column in self._columns]
            self._letters[letter] = places, at_least(places, self.everything)
        return self._letters[letter]

    def split(self, rules: Rules, guess: str, among: WordSet) -> list[WordSet]:
        """The groups of words that would give the guess the same clue."""
        greens = [self.at(letter, place) for place, letter in enumerate(guess)]
        hits = [self.holding(c, guess.count(c, 0, place + 1)) for place, c in enumerate(guess)]
        if not rules.shows_colours:
            by_hits = _by_number(hits, among)
            return [both for g in _by_number(greens, among) for h in by_hits if (both := g & h)]
        groups = [among]
        for test in (*hits, *greens):
            groups = [part for group in groups for part in (group & test, group & ~test) if part]
        return groups

    def members(self, words: WordSet) -> list[str]:
        bits = bin(words)[:1:-1]
        return [word for word, bit in zip(self.words, bits, strict=False) if bit == "1"]


def spread(words: Sequence[str], most: int) -> list[str]:
    """At most so many of the words, evenly spaced."""
    return list(words[:: -(-len(words) // most)])


def at_least(sets: Sequence[WordSet], among: WordSet) -> list[WordSet]:
    """For each number from 0, the words that are in so many of the sets or more."""
    tally = [among] + [0] * len(sets)
    for done, members in enumerate(sets):
        for number in range(done + 1, 0, -1):
            tally[number] |= tally[number - 1] & members
    return tally


def _by_number(sets: Sequence[WordSet], among: WordSet) -> list[WordSet]:
    tally = at_least(sets, among)
    return [some ^ more for some, more in zip(tally, [*tally[1:], 0], strict=True) if some != more]
