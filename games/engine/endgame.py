"""Whether a guess is sure to win in the last few turns. It is exact, and needs no solver."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import or_, xor

from games.engine.rules import WORD_LENGTH, Clue, Row, Rules
from games.engine.word_sets import WordSet, WordSets, at_least

MOST_TURNS = 3


class Endgame:
    def __init__(self, rules: Rules, guesses: Sequence[str]) -> None:
        self._rules, self._guesses = rules, WordSets(guesses)

    def is_sure(
        self, word: str, answers: Sequence[str], turns: int, must_fit: Sequence[Row] | None
    ) -> bool:
        """With 2 or 3 `turns`, this one included. `must_fit` is the rows so far on Hard."""
        groups = defaultdict[Clue, list[str]](list)
        for answer in answers:
            groups[self._rules.clue(answer, word)].append(answer)
        for clue, group in groups.items():
            if len(group) < turns:  # There is time to try them one by one.
                continue
            rows = [] if must_fit is None else [*must_fit, Row(word, clue)]
            if turns < MOST_TURNS or not self._telling_apart(group) & self._fitting(rows):
                return False
        return True

    def telling_apart(self, answers: Sequence[str]) -> list[str]:
        """The guesses to which each of the answers gives a different clue."""
        return self._guesses.members(self._telling_apart(answers))

    def _telling_apart(self, answers: Sequence[str]) -> WordSet:
        words = self._guesses.everything
        for one, other in combinations(map(self._clues, answers), 2):
            words &= reduce(or_, map(xor, one, other))
        return words

    def _clues(self, secret: str) -> list[WordSet]:
        """Every guess's clue at once: each set is one yes or no of it."""
        at, everything = self._guesses.at, self._guesses.everything
        greens = [at(letter, place) for place, letter in enumerate(secret)]
        hits = [0] * WORD_LENGTH
        for letter in set(secret):
            copies, places = secret.count(letter), [at(letter, p) for p in range(WORD_LENGTH)]
            for place, here in enumerate(places):
                is_spare = at_least(places[:place], here)[copies] if copies <= place else 0
                hits[place] |= here ^ is_spare
        if self._rules.shows_colours:
            return greens + hits
        return at_least(greens, everything) + at_least(hits, everything)

    def _fitting(self, rows: Sequence[Row]) -> WordSet:
        words, left = self._guesses.words, self._guesses.everything
        for guess, clue in rows:
            groups = self._guesses.split(self._rules, guess, left)
            same = (g for g in groups if self._rules.clue(words[g.bit_length() - 1], guess) == clue)
            left = next(same, 0)
        return left
