"""The search: play the most promising guesses out to the end of the game, in widening passes.

A pass of width w tries the w best-ranked guesses of each position. Plans only ever improve, so the
search can stop wherever its work runs out. A Search serves one question and is then thrown away,
which is why an answer never depends on what was asked before.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from games.engine.solver.clues import ClueTable, Indices, WordList, winning_code
from games.engine.solver.ranking import Ranker, likely_total

Group = tuple[int, ...]
"""Candidates, as places in the word list."""


class Outcome(NamedTuple):
    """How a plan fares over all the candidates. Play is counted on past the last guess."""

    total: int
    losses: int
    worst: int


AIMS: dict[str, Callable[[Outcome], tuple[int, ...]]] = {
    "average": itemgetter(0, 1),
    "safe": itemgetter(1, 2, 0),
}


class Effort(NamedTuple):
    widths: tuple[int, ...]
    work: int
    """When to stop widening. A unit is about a nanosecond on a recent processor."""
    most_pairs: int
    """Past this many candidates times words, outcomes are estimated from the next clue alone."""


@dataclass(slots=True)
class Move:
    word: str
    codes: bytes
    outcome: Outcome | None = None


@dataclass(slots=True)
class Position:
    secrets: Group
    left: int
    pool: Indices | None
    floor: Outcome
    """No plan can do better than this."""
    best: Outcome | None = None
    width: float = 0
    moves: list[Move] = field(default_factory=list)


class Search:
    def __init__(
        self,
        words: WordList,
        secrets: Sequence[int],
        *,
        left: int,
        pool: Indices | None,
        aim: str,
        effort: Effort,
    ) -> None:
        """`pool` is None, or in hard mode the words that fit the clues so far."""
        self._words = words
        self._table = ClueTable(words, secrets)
        self._ranker = Ranker(words.rules, self._table)
        self._win = winning_code(words.rules)
        self._safe = aim == "safe"
        self._effort = effort
        self._positions: dict[tuple[Group, int, bytes], Position] = {}
        self._limit = effort.work
        self._width = 1
        self.key = AIMS[aim]
        self.work = 0
        self.estimates = len(secrets) * len(words) > effort.most_pairs
        self._root = Position(tuple(secrets), left, pool, _floor(len(secrets), left))

    def best_moves(self, count: int, *, settle: bool = False) -> list[Move]:
        """The `count` best guesses, best first. With `settle`, stop at one that none can beat."""
        root = self._root
        root.moves = self._rank(root, max(count, self._effort.widths[-1]))
        for move in root.moves[:count]:
            move.outcome = self._first_outcome(move)
            if settle and self.key(move.outcome) <= self.key(root.floor):
                return [move]
        for width in () if self.estimates else self._effort.widths:
            if self.work > self._limit:
                break
            self._width = width
            for move in root.moves[: max(width, count)]:
                rival = move.outcome or self._leaders(1)[0].outcome
                move.outcome = self._play(root, move, width, rival) or move.outcome
        return self._leaders(count)

    def judge(self, word: str, work: int) -> Outcome:
        """The outcome of any five letters, looked into as widely as `best_moves` went."""
        move = Move(word, self._words.codes_for(word)[list(self._root.secrets)].tobytes())
        self._limit = self.work + work
        outcome = self._first_outcome(move)
        for width in () if self.estimates else self._effort.widths:
            if width <= self._width:
                outcome = self._play(self._root, move, width, outcome) or outcome
        return outcome

    def _leaders(self, count: int) -> list[Move]:
        known = [
            (self.key(move.outcome), self._win not in move.codes, place)
            for place, move in enumerate(self._root.moves)
            if move.outcome
        ]
        return [self._root.moves[place] for *_, place in sorted(known)[:count]]

    def _first_outcome(self, move: Move) -> Outcome:
        if self.estimates:
            return self._estimate(move)
        outcome = self._play(self._root, move, 1, None)
        assert outcome
        return outcome

    def _estimate(self, move: Move) -> Outcome:
        size, left = len(move.codes), self._root.left
        sizes = [len(group) for group in self._split(self._root, move).values()]
        totals = [likely_total(self._words.rules, each) for each in sizes]
        largest = max(sizes, default=0)
        worst = 1 + math.ceil(max(totals) / largest + (largest > 2)) if sizes else 1
        losses = sum(
            _floor(each, left - 1).losses if total / each <= left - 1 else each - (left > 1)
            for each, total in zip(sizes, totals, strict=True)
        )
        return Outcome(size + round(sum(totals)), size if left < 1 else losses, worst)

    def _split(self, position: Position, move: Move) -> dict[int, list[int]]:
        groups: dict[int, list[int]] = {}
        for secret, code in zip(position.secrets, move.codes, strict=True):
            if code in groups:
                groups[code].append(secret)
            else:
                groups[code] = [secret]
        groups.pop(self._win, None)
        return groups

    def _play(
        self, position: Position, move: Move, width: int, rival: Outcome | None
    ) -> Outcome | None:
        """The outcome of a move, or None once it cannot beat `rival` or the work has run out."""
        key, left = self.key, position.left - 1
        total, losses, worst = len(move.codes), int(left < 0 and self._win in move.codes), 0
        self.work += 4000 + 100 * total
        open_groups = []
        for code, group in self._split(position, move).items():
            floor = _floor(len(group), left)
            total, losses, worst = total + floor[0], losses + floor[1], max(worst, floor[2])
            if len(group) > 2:
                open_groups.append((len(group), code, group, floor))
        open_groups.sort(reverse=True)
        fits = None
        for _, code, group, floor in open_groups:
            if rival and (
                self.work > self._limit or key(Outcome(total, losses, worst + 1)) >= key(rival)
            ):
                return None
            pool = position.pool
            if pool is not None:
                if fits is None:
                    fits = self._words.codes_for(move.word)[pool]
                    self.work += 4 * len(self._words)
                pool = pool[fits == code]
            found = self._solve(tuple(group), left, pool, width)
            total, losses = total + found[0] - floor[0], losses + found[1] - floor[1]
            worst = max(worst, found[2])
        outcome = Outcome(total, losses, worst + 1)
        return None if rival and key(outcome) >= key(rival) else outcome

    def _solve(self, secrets: Group, left: int, pool: Indices | None, width: int) -> Outcome:
        name = (secrets, left, b"" if pool is None else pool.tobytes())
        position = self._positions.get(name)
        if position is None:
            position = self._positions[name] = self._open(secrets, left, pool)
        if position.width < width:
            position.width = width
            for move in position.moves[:width]:
                position.best = self._play(position, move, width, position.best) or position.best
                if position.best and self.key(position.best) <= self.key(position.floor):
                    position.width, position.moves = math.inf, []
                    break
        assert position.best
        return position.best

    def _open(self, secrets: Group, left: int, pool: Indices | None) -> Position:
        """A new position. Most are settled by a candidate, without ranking any other word."""
        size = len(secrets)
        position = Position(secrets, left, pool, _floor(size, left))
        if size <= 16:
            self.work += 15_000
            places = np.array(secrets)
            groups = max(map(len, map(set, self._table.codes(places, places).T.tolist())))
            if groups == size:
                position.best, position.width = position.floor, math.inf
                return position
            position.floor = position.floor._replace(total=2 * size)
            if groups == size - 1 and left > 2 and not self._safe:
                position.best, position.width = Outcome(2 * size, 0, 3), math.inf
                return position
        position.moves = self._rank(position, self._effort.widths[-1])
        return position

    def _rank(self, position: Position, length: int) -> list[Move]:
        secrets = np.array(position.secrets)
        # Only a candidate can win with the last guess, and a lone candidate needs no probe.
        pool = secrets if position.left == 1 or len(secrets) == 1 else position.pool
        found = self._ranker.shortlist(
            secrets, pool, length, most_groups=self._safe and position.left == 2
        )
        self.work += found.work
        words = self._words.words
        return [Move(words[g], codes) for g, codes in zip(found.guesses, found.codes, strict=True)]


def _floor(size: int, left: int) -> Outcome:
    """The outcome if one candidate were guessed and told all the others apart."""
    losses = size if left < 1 else size - 1 if left == 1 else 0
    return Outcome(2 * size - 1, losses, min(size, 2))
