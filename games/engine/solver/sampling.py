"""Searching a huge dictionary by a sample of it, since a search's tables grow with its words."""

from collections.abc import Sequence

import numpy as np

from games.engine.solver.clues import Indices, WordList
from games.engine.solver.familiar import Familiar
from games.engine.solver.positions import Outcome
from games.engine.solver.search import Effort, Search

MOST_WORDS = 100_000
"""Up to here, every word is searched. `ranking` has room for no more than 2**17."""
_SECRETS, _PROBES = 10_000, 30_000


class SampledSearch:
    """A Search of an even spread of the candidates, with an even spread of the other words."""

    def __init__(
        self,
        words: WordList,
        secrets: Sequence[int],
        *,
        left: int,
        pool: Indices | None,
        aim: str,
        effort: Effort,
        familiar: Familiar | None = None,
    ) -> None:
        sample = np.array(secrets[:: 1 + len(secrets) // _SECRETS])
        allowed = np.arange(len(words)) if pool is None else pool
        kept = np.union1d(sample, allowed[:: 1 + len(allowed) // _PROBES])
        if familiar:
            familiar = familiar._replace(places=np.flatnonzero(np.isin(kept, familiar.places)))
        if effort.estimates(len(secrets), len(words)):
            effort = effort._replace(most_candidates=0)
        self._scale = len(secrets) / len(sample)
        self._search = Search(
            WordList(words.rules, [words.words[word] for word in kept.tolist()], words.alphabet),
            np.searchsorted(kept, sample).tolist(),
            left=left,
            pool=None if pool is None else np.arange(len(kept)),
            aim=aim,
            effort=effort,
            familiar=familiar,
        )

    def best_moves(self, count: int, *, settle: bool = False) -> list[tuple[str, Outcome]]:
        moves = self._search.best_moves(count, settle=settle)
        return [(word, self._scaled(outcome)) for word, outcome in moves]

    def judge(self, word: str, work: int) -> Outcome:
        return self._scaled(self._search.judge(word, work))

    def _scaled(self, outcome: Outcome) -> Outcome:
        total, losses, worst = outcome
        return Outcome(round(total * self._scale), round(losses * self._scale), worst)
