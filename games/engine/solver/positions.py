"""The pieces that the search works with, and what can be said of them without searching."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from games.engine.estimates import likely_total
from games.engine.rules import Rules
from games.engine.solver.clues import Indices

Group = tuple[int, ...]
"""Candidates, as places in the word list."""


class Outcome(NamedTuple):
    """How a plan fares over all the candidates. Play is counted on past the last guess."""

    total: int
    losses: int
    worst: int


AIMS: dict[str, Callable[[tuple[int, int, int]], tuple[int, ...]]] = {
    "average": itemgetter(0, 1),
    "safe": itemgetter(1, 2, 0),
}
"""For each aim, the sort key of an outcome: lower is better."""


class Proof(NamedTuple):
    """A way to find every candidate in time."""

    word: str
    later: "dict[int, Proof]"
    """How to go on after each code. A group no larger than the guesses left needs no entry."""


@dataclass(slots=True)
class Branch:
    word: str
    codes: bytes
    """The word's code against each candidate of its position."""
    outcome: Outcome | None = None
    proof: Proof | None = None
    """Followed wherever the search's own plan would lose a game."""


@dataclass(slots=True)
class Position:
    secrets: Group
    left: int
    pool: Indices | None
    """In hard mode, the words that may still be played."""
    floor: Outcome
    """A lower bound: no plan can do better."""
    best: Outcome | None = None
    width: float = 0
    """The widest pass so far; infinite once `best` cannot be beaten."""
    moves: list[Branch] = field(default_factory=list)

    @property
    def needs_candidate(self) -> bool:
        """Only a candidate can win with the last guess, and a lone candidate needs no probe."""
        return self.left == 1 or len(self.secrets) == 1

    def code(self, move: Branch, secret: int) -> int:
        return move.codes[self.secrets.index(secret)]

    def split(self, move: Branch, winning_code: int) -> list[list[int]]:
        """The groups that the move leaves, largest first."""
        groups = group(self.secrets, move.codes)
        groups.pop(winning_code, None)
        return sorted(groups.values(), key=len, reverse=True)


def group(secrets: Sequence[int], codes: bytes) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for secret, code in zip(secrets, codes, strict=True):
        if code in groups:
            groups[code].append(secret)
        else:
            groups[code] = [secret]
    return groups


@lru_cache(maxsize=4096)
def floor(size: int, left: int) -> Outcome:
    """The outcome if one candidate were guessed and told all the others apart."""
    losses = size if left < 1 else size - 1 if left == 1 else 0
    return Outcome(2 * size - 1, losses, min(size, 2))


def floor_after(position: Position, groups: Sequence[Sequence[int]]) -> Outcome:
    """The outcome of a move if each group that it leaves, largest first, met its floor."""
    size, rest = len(position.secrets), sum(map(len, groups))
    if position.left > 2:
        losses = 0
    elif position.left == 2:
        losses = rest - len(groups)
    else:
        losses = rest if position.left == 1 else size
    worst = 1 + min(len(groups[0]), 2) if groups else 1
    return Outcome(size + 2 * rest - len(groups), losses, worst)


def likely_outcome(rules: Rules, position: Position, groups: Sequence[Sequence[int]]) -> Outcome:
    """An estimate for a move that leaves `groups`, from their sizes alone."""
    least = floor_after(position, groups)
    means = [(size, likely_total(rules, size) / size) for size in map(len, groups)]
    total = len(position.secrets) + round(sum(size * mean for size, mean in means))
    # The slowest game of a group usually takes a guess or two more than the mean.
    worst = max((2 + math.ceil(mean) for size, mean in means if size > 2), default=least.worst)
    lost = sum(size - 1 for size, mean in means if 1 + mean > position.left)
    return Outcome(total, max(lost, least.losses), worst)
