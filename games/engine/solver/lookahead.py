"""Playing a guess out to the end of the game, for every clue that it might get.

A pass of width w tries the w best-ranked guesses of each position. Positions are remembered and
their plans only ever improve, so a pass can stop wherever its work runs out.
"""

import math
from collections.abc import Sequence

import numpy as np

from games.engine.estimates import likely_total
from games.engine.solver.clues import ClueTable, Indices, WordList, winning_code
from games.engine.solver.positions import (
    AIMS,
    Branch,
    Group,
    Outcome,
    Position,
    Proof,
    floor,
    floor_after,
)
from games.engine.solver.ranking import Ranker

USUAL_WIDTH = 12
SMALL = 16
"""Up to this many candidates, it pays to look for one that tells all the others apart."""

# A move is dropped once it could only win if its unsolved groups took fewer guesses than usual, by
# this many times the square root of their size. The usual spread is about half of that.
_SLACK = 1.0


class Lookahead:
    def __init__(self, words: WordList, secrets: Sequence[int], aim: str, least_width: int) -> None:
        """A pass of the usual width, or more, tries at least `least_width` moves."""
        self._words = words
        self._table = ClueTable(words, secrets)
        self._table.hold(secrets)
        self._ranker = Ranker(words.rules, self._table)
        self._win = winning_code(words.rules)
        self._safe = aim == "safe"
        self._key = AIMS[aim]
        self._least_width = least_width
        self._positions: dict[tuple[Group, int, bytes], Position] = {}
        self._excess = [
            likely_total(words.rules, size) - (2 * size - 1) for size in range(len(secrets) + 1)
        ]
        self._work = 0
        self.limit = 0
        """Once `work` passes this, only moves that have no rival are played to the end."""

    @property
    def work(self) -> int:
        return self._work + self._ranker.work

    def branch(self, position: Position, word: str, proof: Proof | None = None) -> Branch:
        return Branch(word, self._words.codes_for(word, position.secrets).tobytes(), proof=proof)

    def play(
        self, position: Position, move: Branch, width: int, rival: Outcome | None
    ) -> Outcome | None:
        """The outcome of a move, or None once it cannot beat `rival` or the work has run out."""
        key, left = self._key, position.left - 1
        self._work += 6000 + 100 * len(move.codes)
        groups = position.split(move, self._win)
        total, losses, worst = floor_after(position, groups)
        groups = [group for group in groups if len(group) > 2]
        unsolved = sum(map(len, groups))
        excess = sum(self._excess[len(group)] for group in groups)
        for group in groups:
            if rival:
                hope = total + max(0, int(excess - _SLACK * math.sqrt(unsolved)))
                if self.work > self.limit or key((hope, losses, worst)) >= key(rival):
                    return None
            size = len(group)
            pool, least = self._narrow(position, move, group), floor(size, left)
            found = self._solve(tuple(group), left, pool, width)
            if found.losses and move.proof:
                proof = move.proof.later[position.code(move, group[0])]
                found = self._follow(Position(tuple(group), left, pool, least), proof, width)
            total += found.total - least.total
            losses += found.losses - least.losses
            worst = max(worst, 1 + found.worst)
            unsolved -= size
            excess -= self._excess[size]
        outcome = Outcome(total, losses, worst)
        return None if rival and key(outcome) >= key(rival) else outcome

    def _follow(self, position: Position, proof: Proof, width: int) -> Outcome:
        outcome = self.play(position, self.branch(position, proof.word, proof), width, None)
        assert outcome
        return outcome

    def _narrow(self, position: Position, move: Branch, group: list[int]) -> Indices | None:
        """In hard mode, the words that may still be played if the secret is in `group`."""
        if position.pool is None:
            return None
        self._work += 20_000 + 20 * len(position.pool)
        code = position.code(move, group[0])
        pool: Indices = position.pool[self._words.codes_for(move.word, position.pool) == code]
        return pool

    def _solve(self, secrets: Group, left: int, pool: Indices | None, width: int) -> Outcome:
        name = (secrets, left, b"" if pool is None else pool.tobytes())
        position = self._positions.get(name)
        if position is None:
            position = self._positions[name] = self._open(secrets, left, pool)
        if position.width < width:
            position.width = width
            if not position.moves or width > USUAL_WIDTH:
                position.moves = self.rank(position, self.reach(max(width, USUAL_WIDTH)))
            for move in position.moves[: self.reach(width)]:
                position.best = self.play(position, move, width, position.best) or position.best
                if position.best and self._key(position.best) <= self._key(position.floor):
                    position.width, position.moves = math.inf, []
                    break
                if self.work > self.limit:
                    break
        assert position.best
        return position.best

    def reach(self, width: int) -> int:
        """How many of a position's moves a pass tries."""
        return max(width, self._least_width) if width >= USUAL_WIDTH else width

    def _open(self, secrets: Group, left: int, pool: Indices | None) -> Position:
        """A new position. Most are settled by a candidate, without ranking any other word."""
        size = len(secrets)
        position = Position(secrets, left, pool, floor(size, left))
        if size <= SMALL:
            self._work += 15_000
            groups = self._table.most_groups(secrets)
            if groups == size:
                position.best, position.width = position.floor, math.inf
                return position
            position.floor = position.floor._replace(total=2 * size)
            if groups == size - 1 and left > 2 and not self._safe:
                position.best, position.width = Outcome(2 * size, 0, 3), math.inf
        return position

    def rank(
        self, position: Position, length: int, *, candidates_only: bool = False
    ) -> list[Branch]:
        """The most promising moves, by their next clue alone."""
        self._table.hold(position.secrets)
        secrets = np.array(position.secrets)
        pool = secrets if candidates_only or position.needs_candidate else position.pool
        found = self._ranker.shortlist(
            secrets, pool, length, most_groups=self._safe and position.left == 2
        )
        return [Branch(self._words.words[guess], codes) for guess, codes in found]
