"""Putting words that a player knows before rare ones that are hardly better."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.solver.clues import Indices
from games.engine.solver.positions import Branch, Outcome

_MARGIN = 20  # a familiar word may cost less than one part in this many of a guess


class Familiar(NamedTuple):
    words: frozenset[str]
    places: Indices
    """Where they stand in the word list, in order."""
    next_best: frozenset[str] = frozenset()
    """Preferred in turn where no familiar word is good enough, but not searched for."""

    def first(
        self, ranked: Sequence[tuple[Branch, Outcome]], candidates: int, *, safe: bool
    ) -> Iterator[tuple[Branch, Outcome]]:
        """The ranking, with each rare word behind the familiar ones that are nearly as good."""
        waiting = list(ranked)
        while waiting:
            best = waiting[0][1]
            stand_ins = (
                place
                for known in (self.words, self.next_best)
                for place, (move, outcome) in enumerate(waiting)
                if move.word in known
                and outcome.losses <= best.losses
                and (outcome.worst <= best.worst or not safe)
                and outcome.total < too_costly(best, candidates)
            )
            yield waiting.pop(next(stand_ins, 0))


def too_costly(best: Outcome, candidates: int) -> int:
    """The lowest total of guesses at which a familiar word is no longer preferred to `best`."""
    return best.total + (candidates + _MARGIN - 1) // _MARGIN
