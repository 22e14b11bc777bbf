"""How much a guess can be expected to do, before its clue. It is cheap, and needs no solver."""

from collections.abc import Sequence
from functools import cache, cached_property, partial

from games.engine.endgame import Endgame
from games.engine.estimates import likely_total
from games.engine.rules import Rules
from games.engine.word_sets import WordSet, WordSets, at_least, spread

_RIVAL_CANDIDATES = 20
_RIVAL_TESTS = 24
_LETTERS_TO_TEST = 9


class Judge:
    """For one game and one list of answers, which must hold the secret."""

    def __init__(
        self, rules: Rules, answers: Sequence[str], everyday: Sequence[str], guesses: Sequence[str]
    ) -> None:
        self.rules, self.sets = rules, WordSets(answers)
        self.everyday = frozenset(everyday)
        self._numbers = {word: number for number, word in enumerate(answers)}
        self._letters = sorted(set("".join(answers)))
        self._likely_total = cache(partial(likely_total, rules))
        self._tests, self._guesses = WordSets(everyday), guesses

    @cached_property
    def endgame(self) -> Endgame:
        return Endgame(self.rules, self._guesses)

    def footprint(self) -> int:
        """In bytes, roughly, once it has been used."""
        return 150 * len(self._numbers) + 120 * len(self.everyday) + 50 * len(self._guesses)

    def alone(self, word: str) -> WordSet:
        """Empty if it is no answer."""
        return 1 << self._numbers[word] if word in self._numbers else 0

    def split(self, guess: str, left: WordSet) -> list[WordSet]:
        return self.sets.split(self.rules, guess, left)

    def left_after(self, guess: str, secret: str, left: WordSet) -> WordSet:
        return next(group for group in self.split(guess, left) if group & self.alone(secret))

    def progress(self, guess: str, left: WordSet) -> float:
        """By how many guesses it is likely to bring the end nearer."""
        groups = self.split(guess, left & ~self.alone(guess))
        later = sum(self._likely_total(group.bit_count()) for group in groups)
        return (self._likely_total(left.bit_count()) - later) / left.bit_count()

    def rivals(self, left: WordSet, *, must_fit: bool) -> dict[str, float]:
        """Words that a person could have played, with the progress of each."""
        if left == self.sets.everything:
            return self._openers
        return self._with_progress(left, with_tests=not must_fit)

    @cached_property
    def _openers(self) -> dict[str, float]:
        return self._with_progress(self.sets.everything, with_tests=True)

    def _with_progress(self, left: WordSet, *, with_tests: bool) -> dict[str, float]:
        words = self.candidates(left)
        if with_tests and left.bit_count() > 2:
            words += self._tests_for(left)
        return {word: self.progress(word, left) for word in words}

    def candidates(self, left: WordSet) -> list[str]:
        """Some of the answers left: everyday ones, if there are any."""
        words = self.sets.members(left)
        return spread([word for word in words if word in self.everyday] or words, _RIVAL_CANDIDATES)

    def _tests_for(self, left: WordSet) -> list[str]:
        """Everyday words with many of the letters that are most in doubt."""
        size = left.bit_count()
        having = {c: (self.sets.holding(c) & left).bit_count() for c in self._letters}
        doubt = {letter: min(n, size - n) for letter, n in having.items() if 0 < n < size}
        letters = sorted(doubt, key=lambda letter: -doubt[letter])[:_LETTERS_TO_TEST]
        tiers = at_least(list(map(self._tests.holding, letters)), self._tests.everything)
        enough = next((t for t in reversed(tiers) if t.bit_count() >= _RIVAL_TESTS), tiers[0])
        words = self._tests.members(enough)
        words.sort(key=lambda word: -sum(doubt.get(letter, 0) for letter in set(word)))
        return words[:_RIVAL_TESTS]
