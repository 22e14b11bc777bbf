"""The search: play the most promising guesses out to the end of the game, in widening passes.

A pass of width w tries the w best-ranked guesses of each position. Plans only ever improve, so the
search can stop wherever its work runs out. A Search serves one question and is then thrown away,
which is why an answer never depends on what was asked before.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from games.engine.solver.clues import ClueTable, Indices, WordList, winning_code
from games.engine.solver.ranking import Ranker, likely_total

Group = tuple[int, ...]
"""Candidates, as places in the word list."""


# A move is dropped once its unsolved groups would have to beat their likely total by this many
# times the root of their size. They seldom do: the spread is about half of that.
_SLACK = 1.0
_LEAST_PROBES = 400
_USUAL_WIDTH = 12
_RESCUE_WIDTH = 60


class Outcome(NamedTuple):
    """How a plan fares over all the candidates. Play is counted on past the last guess."""

    total: int
    losses: int
    worst: int


AIMS: dict[str, Callable[[tuple[int, int, int]], tuple[int, ...]]] = {
    "average": itemgetter(0, 1),
    "safe": itemgetter(1, 2, 0),
}


class Effort(NamedTuple):
    widths: tuple[int, ...]
    work: int
    """When to stop widening. A unit is about a nanosecond on a recent processor."""
    most_pairs: int
    """Past this many candidates times words, games are played out with a part of the words."""
    most_candidates: int
    """Past this many, nothing is played out: outcomes are estimated from the next clue."""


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
        self.estimates = len(secrets) > effort.most_candidates
        if len(secrets) * len(words if pool is None else pool) > effort.most_pairs:
            words, secrets, pool = _thin(words, secrets, pool, effort.most_pairs // len(secrets))
        self._words = words
        self._table = ClueTable(words, secrets)
        self._ranker = Ranker(words.rules, self._table)
        self._win = winning_code(words.rules)
        self._safe = aim == "safe"
        self._effort = effort
        self._positions: dict[tuple[Group, int, bytes], Position] = {}
        self._excess = [
            likely_total(words.rules, size) - (2 * size - 1) for size in range(len(secrets) + 1)
        ]
        self._limit = effort.work
        self._widths_done: list[int] = []
        self._rescuing = False
        self.key = AIMS[aim]
        self._work = 0
        self._root = Position(tuple(secrets), left, pool, floor(len(secrets), left))

    @property
    def work(self) -> int:
        return self._work + self._ranker.work

    def best_moves(self, count: int, *, settle: bool = False) -> list[Move]:
        """The `count` best guesses, best first. With `settle`, stop at one that none can beat."""
        root = self._root
        root.moves = self._rank(root, _USUAL_WIDTH)
        if settle and (move := self._unbeatable(count)):
            return [move]
        for move in root.moves[:count]:
            move.outcome = self._first_outcome(move)
        for width in () if self.estimates else self._effort.widths:
            self._widen(width, count)
        if self._safe and not self.estimates and self._best().losses:
            self._rescue(count)
        return self._leaders(count)

    def judge(self, word: str, work: int) -> Outcome:
        """The outcome of any five letters, looked into as widely as `best_moves` went."""
        move = Move(word, self._words.codes_for(word, self._root.secrets).tobytes())
        self._limit = self.work + work
        outcome = self._first_outcome(move)
        for width in self._widths_done:
            outcome = self._play(self._root, move, width, outcome) or outcome
        return outcome

    def _widen(self, width: int, count: int) -> None:
        if self.work > self._limit:
            return
        root = self._root
        self._widths_done.append(width)
        if width > _USUAL_WIDTH:
            known = {move.word for move in root.moves}
            root.moves += [move for move in self._rank(root, width) if move.word not in known]
        for move in root.moves[: max(width, count)]:
            rival = move.outcome or self._best()
            move.outcome = self._play(root, move, width, rival) or move.outcome

    def _rescue(self, count: int) -> None:
        """One wider pass, spent only on the positions where a game is still lost."""
        self._rescuing, self._limit = True, self.work + self._effort.work // 2
        self._widen(_RESCUE_WIDTH, count)
        self._widths_done.pop()
        self._rescuing = False

    def _best(self) -> Outcome:
        return min((move.outcome for move in self._root.moves if move.outcome), key=self.key)

    def _leaders(self, count: int) -> list[Move]:
        known = [(move, move.outcome) for move in self._root.moves if move.outcome]
        return [move for move, _ in sorted(known, key=self._order)[:count]]

    def _order(self, judged: tuple[Move, Outcome]) -> tuple[int, ...]:
        """Of two equal guesses, the one that might win comes first."""
        move, outcome = judged
        return (*self.key(outcome), self._win not in move.codes)

    def _unbeatable(self, count: int) -> Move | None:
        """One of the first moves, if it does as well as any move could hope to."""
        hopes = [(move, self._divide(self._root, move)[0]) for move in self._root.moves]
        move, hope = min(hopes, key=self._order)
        if hope.total > 2 * len(move.codes) + 4 or move not in self._root.moves[:count]:
            return None
        move.outcome = self._first_outcome(move)
        return move if self.key(move.outcome) == self.key(hope) else None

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
            floor(each, left - 1).losses if total / each <= left - 1 else each - (left > 1)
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

    def _divide(self, position: Position, move: Move) -> tuple[Outcome, list[list[int]]]:
        """The best that a move could hope for, and the groups that may do worse, largest first."""
        size, left = len(move.codes), position.left - 1
        self._work += 4000 + 80 * size
        groups = sorted(self._split(position, move).values(), key=len, reverse=True)
        rest = size - (self._win in move.codes)
        losses = size if left < 0 else rest if left == 0 else rest - len(groups) if left == 1 else 0
        worst = 1 + min(len(groups[0]), 2) if groups else 1
        least = Outcome(size + 2 * rest - len(groups), losses, worst)
        return least, [group for group in groups if len(group) > 2]

    def _play(
        self, position: Position, move: Move, width: int, rival: Outcome | None
    ) -> Outcome | None:
        """The outcome of a move, or None once it cannot beat `rival` or the work has run out."""
        key, left = self.key, position.left - 1
        (total, losses, worst), groups = self._divide(position, move)
        unsolved = sum(map(len, groups))
        excess = sum(self._excess[len(group)] for group in groups)
        for group in groups:
            if rival:
                hope = total + max(0, int(excess - _SLACK * math.sqrt(unsolved)))
                if self.work > self._limit or key((hope, losses, worst)) >= key(rival):
                    return None
            size = len(group)
            found = self._solve(tuple(group), left, self._narrow(position, move, group), width)
            least = floor(size, left)
            total += found.total - least.total
            losses += found.losses - least.losses
            worst = max(worst, 1 + found.worst)
            unsolved -= size
            excess -= self._excess[size]
        outcome = Outcome(total, losses, worst)
        return None if rival and key(outcome) >= key(rival) else outcome

    def _narrow(self, position: Position, move: Move, group: list[int]) -> Indices | None:
        """In hard mode, the words that may still be played if the secret is in `group`."""
        if position.pool is None:
            return None
        self._work += 20_000 + 20 * len(position.pool)
        code = move.codes[position.secrets.index(group[0])]
        return position.pool[self._words.codes_for(move.word, position.pool) == code]

    def _solve(self, secrets: Group, left: int, pool: Indices | None, width: int) -> Outcome:
        name = (secrets, left, b"" if pool is None else pool.tobytes())
        position = self._positions.get(name)
        if position is None:
            position = self._positions[name] = self._open(secrets, left, pool)
        if position.width < width and not self._is_rescued(position):
            position.width = width
            if not position.moves or width > len(position.moves) >= _USUAL_WIDTH:
                position.moves = self._rank(position, max(width, _USUAL_WIDTH))
            for move in position.moves[:width]:
                position.best = self._play(position, move, width, position.best) or position.best
                if position.best and self.key(position.best) <= self.key(position.floor):
                    position.width, position.moves = math.inf, []
                    break
                if self._is_rescued(position) or self.work > self._limit:
                    break
        assert position.best
        return position.best

    def _is_rescued(self, position: Position) -> bool:
        return self._rescuing and position.best is not None and not position.best.losses

    def _open(self, secrets: Group, left: int, pool: Indices | None) -> Position:
        """A new position. Most are settled by a candidate, without ranking any other word."""
        size = len(secrets)
        position = Position(secrets, left, pool, floor(size, left))
        if size <= 16:
            self._work += 15_000
            places = np.array(secrets)
            groups = max(map(len, map(set, self._table.codes(places, places).T.tolist())))
            if groups == size:
                position.best, position.width = position.floor, math.inf
                return position
            position.floor = position.floor._replace(total=2 * size)
            if groups == size - 1 and left > 2 and not self._safe:
                position.best, position.width = Outcome(2 * size, 0, 3), math.inf
        return position

    def _rank(self, position: Position, length: int) -> list[Move]:
        secrets = np.array(position.secrets)
        # Only a candidate can win with the last guess, and a lone candidate needs no probe.
        pool = secrets if position.left == 1 or len(secrets) == 1 else position.pool
        found = self._ranker.shortlist(
            secrets, pool, length, most_groups=self._safe and position.left == 2
        )
        return [Move(self._words.words[guess], codes) for guess, codes in found]


def _thin(
    words: WordList, secrets: Sequence[int], pool: Indices | None, width: int
) -> tuple[WordList, list[int], Indices | None]:
    """The same position in a shorter list, of about `width` words if the candidates allow.

    It keeps the best next guesses of all the words, and an even spread of others for later probes.
    """
    ranker = Ranker(words.rules, ClueTable(words, secrets))
    best = ranker.sift(np.array(secrets), pool, _LEAST_PROBES)
    allowed = np.arange(len(words)) if pool is None else pool
    spread = allowed[:: 1 + len(allowed) // max(_LEAST_PROBES, width - len(secrets))]
    kept = np.array(sorted({*secrets, *best.tolist(), *spread.tolist()}))
    shorter = WordList(words.rules, [words.words[word] for word in kept.tolist()])
    places = np.searchsorted(kept, secrets).tolist()
    return shorter, places, None if pool is None else np.arange(len(kept))


@lru_cache(maxsize=4096)
def floor(size: int, left: int) -> Outcome:
    """The outcome if one candidate were guessed and told all the others apart."""
    losses = size if left < 1 else size - 1 if left == 1 else 0
    return Outcome(2 * size - 1, losses, min(size, 2))
