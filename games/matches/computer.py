"""How the computer plays. `Thinker.choose` gets its own rows, and never the secret."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from games.dictionaries import editions, memory
from games.engine.estimates import likely_total
from games.engine.rules import Row, Rules
from games.engine.word_sets import WordSet, WordSets, spread
from games.models.matches import Strength

# The chance of overlooking each row, at each move. benchmarks/computer.py measures the result.
CARELESSNESS = {Strength.NOVICE: 0.53, Strength.REGULAR: 0.3, Strength.MASTER: 0.0}
MOST_COMPARED = 2000
OPENERS = 10


class Move(NamedTuple):
    word: str
    fitting: int
    """How many words fitted all the rows before it."""
    misfits: list[int]
    """The earlier rows that rule it out."""
    is_probe: bool
    """It was chosen for how it splits the words that fitted."""


class Thinker:
    """It plays everyday words, until the rows leave none that could be the secret."""

    def __init__(
        self, rules: Rules, everyday: Sequence[str], answers: Sequence[str], others: Sequence[str]
    ) -> None:
        """`others` are the further words that a player may set."""
        self.rules, self.everyday = rules, everyday
        rest = sorted(set(answers).difference(everyday))
        self.sets = WordSets([*everyday, *rest, *sorted(set(others).difference(answers))])
        self._numbers = {word: number for number, word in enumerate(self.sets.words)}
        self._everyday = (1 << len(everyday)) - 1
        self._answers = (1 << len(answers)) - 1
        self._openers = self._best_first(everyday, self._answers)[:OPENERS]

    def choose(self, rows: Sequence[Row], strength: Strength, chance: random.Random) -> Move:
        left, is_probe = self.fitting(rows), False
        if strength != Strength.MASTER:
            heeded = [row for row in rows if chance.random() >= CARELESSNESS[strength]]
            played = sum(1 << self._numbers[row.word] for row in rows)
            word = chance.choice(self._plainest(self.fitting(heeded, without=played)))
        elif not rows:
            word = chance.choice(self._openers)
        elif left.bit_count() <= 2 or len(rows) + 1 == self.rules.max_guesses:
            word = self._plainest(left)[0]
        else:
            word = self._best_first([*self._plainest(left), *self.everyday], left)[0]
            is_probe = True
        return Move(word, left.bit_count(), self.rules.misfits(word, rows), is_probe)

    def fitting(self, rows: Sequence[Row], *, without: WordSet = 0) -> WordSet:
        """The answers that fit or, failing any, the other words that do."""
        left = self.sets.everything & ~without
        for word, clue in rows:
            groups = self.sets.split(self.rules, word, left)
            left = next(g for g in groups if self.rules.clue(self._first(g), word) == clue)
        return left & self._answers or left

    def _first(self, words: WordSet) -> str:
        return self.sets.words[(words & -words).bit_length() - 1]

    def _plainest(self, words: WordSet) -> list[str]:
        return self.sets.members(words & self._everyday or words)

    def _best_first(self, words: Sequence[str], left: WordSet) -> list[str]:
        def guesses_to_come(word: str) -> float:
            groups = self.sets.split(self.rules, word, left & ~(1 << self._numbers[word]))
            return sum(likely_total(self.rules, group.bit_count()) for group in groups)

        return sorted(spread(words, MOST_COMPARED), key=guesses_to_come)

    def play(self, secret: str, strength: Strength, chance: random.Random) -> list[Move]:
        """A whole game, in which the secret serves only to give each guess its clue."""
        moves: list[Move] = []
        rows: list[Row] = []
        while len(rows) < self.rules.max_guesses and not (rows and rows[-1].word == secret):
            moves.append(move := self.choose(rows, strength, chance))
            rows.append(Row(move.word, self.rules.clue(secret, move.word)))
        return moves


@memory.per_edition(lambda thinker: 200 * len(thinker.sets.words))
def thinker(digest: str, rules: Rules) -> Thinker:
    lexicon = editions.load(digest)
    others = [*lexicon.suggestible, *lexicon.names]
    return Thinker(rules, lexicon.everyday, lexicon.answers, others)


def play(digest: str, rules: Rules, secret: str, strength: Strength) -> list[Move]:
    """For the pool. No move depends on the player's, so all are made ahead and shown in turn."""
    return thinker(digest, rules).play(secret, strength, random.Random())
