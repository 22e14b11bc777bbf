"""Finding guesses that are certain to win in hard mode.

There, every guess must fit the clues, so lookalikes such as BATCH, CATCH and HATCH can only be
tried one by one once their common letters are green. The guesses that split the candidates best
lead into such traps. This search asks only whether a guess can lose, and first tries the words
that tell lookalikes apart.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from games.engine.rules import WORD_LENGTH
from games.engine.solver.clues import ClueTable, Indices, WordList
from games.engine.solver.positions import Proof, group
from games.engine.solver.ranking import Ranker

_FIRST_GUESSES = 100
_LATER_GUESSES = 12


class Prover:
    """It tries a limited number of guesses, so finding no proof does not show that none exists."""

    def __init__(self, words: WordList, secrets: Sequence[int], pool: Indices, left: int) -> None:
        self._words, self._secrets, self._pool, self._left = words, secrets, pool, left
        self._table = ClueTable(words, secrets)
        self._ranker = Ranker(words.rules, self._table)
        self._known: dict[tuple[int, bytes], Proof | None] = {}
        self._work = self._limit = 0

    def proofs(self, work: int, among: Indices | None = None) -> Iterator[Proof]:
        """Proofs for different next guesses, of `among` if given, until `work` is spent."""
        self._allow(work)
        choices = self._pool if among is None else np.intersect1d(self._pool, among)
        guesses = self._promising(self._secrets, choices, self._left, _FIRST_GUESSES)
        return self._prove_each(self._secrets, self._pool, self._left, guesses)

    def prove(self, word: str, work: int) -> Proof | None:
        self._allow(work)
        return self._prove_guess(self._secrets, self._pool, self._left, word)

    def _allow(self, work: int) -> None:
        self._limit = self._work + self._ranker.work + work

    @property
    def _is_spent(self) -> bool:
        return self._work + self._ranker.work > self._limit

    def _prove_each(
        self, secrets: Sequence[int], pool: Indices, left: int, guesses: list[int]
    ) -> Iterator[Proof]:
        for guess in guesses:
            if self._is_spent:
                return
            if proof := self._prove_guess(secrets, pool, left, self._words.words[guess]):
                yield proof

    def _prove_guess(
        self, secrets: Sequence[int], pool: Indices, left: int, word: str
    ) -> Proof | None:
        self._work += 40_000 + 20 * len(pool) + 100 * len(secrets)
        codes = self._words.codes_for(word, pool)
        groups = group(secrets, codes[np.searchsorted(pool, secrets)].tobytes())
        later = {}
        # Small groups are settled soonest, and one that can be lost refutes the guess.
        for code in sorted(groups, key=lambda code: len(groups[code])):
            if len(groups[code]) >= left:
                proof = self._prove_position(groups[code], pool[codes == code], left - 1)
                if proof is None:
                    return None
                later[code] = proof
        return Proof(word, later)

    def _prove_position(self, secrets: Sequence[int], pool: Indices, left: int) -> Proof | None:
        """For more candidates than there are guesses left. The pool decides the candidates."""
        name = (left, pool.tobytes())
        if left > 1 and name not in self._known:
            guesses = self._promising(secrets, pool, left, _LATER_GUESSES)
            proof = next(self._prove_each(secrets, pool, left, guesses), None)
            if proof or not self._is_spent:
                self._known[name] = proof
        return self._known.get(name)

    def _promising(
        self, secrets: Sequence[int], choices: Indices, left: int, most: int
    ) -> list[int]:
        families = self._lookalikes(secrets, left - 1) if left > 2 else []
        if not families:
            most = most if left > 2 else 1
            found = self._ranker.shortlist(np.array(secrets), choices, most, most_groups=left == 2)
            return [guess for guess, _ in found]
        danger = np.zeros(len(choices), np.int64)
        for family in families:
            codes = self._table.codes(np.array(family), choices)
            still_alike = (codes[:, None] == codes).sum(axis=0, dtype=np.uint8).max(axis=0)
            # A family that is left larger by one is taken to be four times as dangerous.
            danger += 4 ** still_alike.clip(max=20).astype(np.int64)
            self._work += 40_000 + 8 * codes.size
        guesses: list[int] = choices[np.argsort(danger, kind="stable")[:most]].tolist()
        return guesses

    def _lookalikes(self, secrets: Sequence[int], least: int) -> list[list[int]]:
        """Families of at least so many candidates that differ in the same one place."""
        self._work += 2500 * len(secrets)
        families: dict[tuple[str, str], list[int]] = defaultdict(list)
        for secret in secrets:
            word = self._words.words[secret]
            for place in range(WORD_LENGTH):
                families[word[:place], word[place + 1 :]].append(secret)
        return [family for family in families.values() if len(family) >= least]
