"""The search: play the most promising guesses out to the end of the game, in widening passes.

A pass of width w tries the w best-ranked guesses of each position. Plans only ever improve, so the
search can stop wherever its work runs out. A Search serves one question and is then thrown away,
which is why an answer never depends on what was asked before.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.engine.estimates import likely_total
from games.engine.solver.clues import ClueTable, Indices, WordList, winning_code
from games.engine.solver.positions import (
    AIMS,
    Branch,
    Group,
    Outcome,
    Position,
    floor,
    floor_after,
    likely_outcome,
)
from games.engine.solver.ranking import Ranker, thin

# A move is dropped once its unsolved groups would have to beat their likely total by this many
# times the root of their size. They seldom do: the spread is about half of that.
_SLACK = 1.0
_USUAL_WIDTH = 12
_FEW_WORDS = 64  # a pass of the usual width tries all of so few: a small list, or hard mode
_USUAL_WORDS = 13_000
_SMALL = 16  # few larger positions have a candidate that tells all the others apart


class Effort(NamedTuple):
    widths: tuple[int, ...]
    """The passes that follow the first, which has width 1 and always runs to its end."""
    work: int
    """When to stop widening. A unit is about a nanosecond on a recent processor."""
    most_pairs: int
    """Past this many candidates times words, games are played out with a part of the words."""
    most_candidates: int
    """Past this many, nothing is played out: outcomes are estimated from the next clue."""

    def estimates(self, candidates: int, words: int) -> bool:
        """A larger dictionary lowers the limit in proportion."""
        return candidates * max(words, _USUAL_WORDS) > self.most_candidates * _USUAL_WORDS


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
        self._estimates = effort.estimates(len(secrets), len(words))
        choices = len(words if pool is None else pool)
        self._few_words = choices <= _FEW_WORDS
        if len(secrets) * choices > effort.most_pairs:
            words, secrets, pool = thin(words, secrets, pool, effort.most_pairs // len(secrets))
        self._words = words
        self._table = ClueTable(words, secrets)
        self._ranker = Ranker(words.rules, self._table)
        self._win = winning_code(words.rules)
        self._safe = aim == "safe"
        self._effort = effort
        self._widths = () if self._estimates else effort.widths
        self._positions: dict[tuple[Group, int, bytes], Position] = {}
        self._excess = [
            likely_total(words.rules, size) - (2 * size - 1) for size in range(len(secrets) + 1)
        ]
        self._limit = effort.work
        self._key = AIMS[aim]
        self._work = 0
        self._root = Position(tuple(secrets), left, pool, floor(len(secrets), left))

    @property
    def work(self) -> int:
        return self._work + self._ranker.work

    def best_moves(self, count: int, *, settle: bool = False) -> list[tuple[str, Outcome]]:
        """The `count` best guesses, best first. With `settle`, stop at one that none can beat.

        If all are probes, the last makes way for the best candidate, which a player wants to see.
        """
        root = self._root
        root.moves = self._rank(root, self._reach(_USUAL_WIDTH))
        if count > 1 and not any(map(self._can_win, root.moves[:count])):
            [candidate] = self._rank(root, 1, candidates_only=True)
            root.moves = [move for move in root.moves if move.word != candidate.word]
            root.moves.insert(count - 1, candidate)
        settled = self._is_settled(count)
        if settle and settled:
            return self._leaders(1)
        for move in root.moves[:count]:
            move.outcome = self._first_outcome(move)
        for width in self._widths:
            # New moves could unseat a settled one, and then `settle` would change the answer.
            self._widen(min(width, _USUAL_WIDTH) if settled else width, count)
        return self._leaders(count)

    def judge(self, word: str, work: int) -> Outcome:
        """The outcome of any five letters, with `work` of its own to spend."""
        move = Branch(word, self._words.codes_for(word, self._root.secrets).tobytes())
        self._limit = self.work + work
        outcome = self._first_outcome(move)
        for width in self._widths:
            outcome = self._play(self._root, move, width, outcome) or outcome
        return outcome

    def _widen(self, width: int, count: int) -> None:
        if self.work > self._limit:
            return
        root = self._root
        if width > _USUAL_WIDTH:
            known = {move.word for move in root.moves}
            root.moves += [move for move in self._rank(root, width) if move.word not in known]
        for move in root.moves[: max(self._reach(width), count)]:
            rival = move.outcome or self._best()
            move.outcome = self._play(root, move, width, rival) or move.outcome

    def _best(self) -> Outcome:
        return min((move.outcome for move in self._root.moves if move.outcome), key=self._key)

    def _leaders(self, count: int) -> list[tuple[str, Outcome]]:
        known = [(move, move.outcome) for move in self._root.moves if move.outcome]
        known.sort(key=self._order)
        winners = [judged for judged in known if self._can_win(judged[0])]
        if count > 1 and winners[0] not in known[:count]:
            known[count - 1] = winners[0]
        return [(move.word, outcome) for move, outcome in known[:count]]

    def _can_win(self, move: Branch) -> bool:
        return self._win in move.codes

    def _order(self, judged: tuple[Branch, Outcome]) -> tuple[int, ...]:
        """Of two equal guesses, the one that might win comes first."""
        move, outcome = judged
        return (*self._key(outcome), not self._can_win(move))

    def _is_settled(self, count: int) -> bool:
        """Whether one of the first `count` moves does as well as any move could hope to."""
        root = self._root
        if len(root.secrets) > 2 * _SMALL:
            return False
        hopes = [(move, floor_after(root, root.split(move, self._win))) for move in root.moves]
        move, hope = min(hopes, key=self._order)
        if move not in root.moves[:count]:
            return False
        move.outcome = self._first_outcome(move)
        return self._key(move.outcome) == self._key(hope)

    def _first_outcome(self, move: Branch) -> Outcome:
        root = self._root
        if self._estimates:
            return likely_outcome(self._words.rules, root, root.split(move, self._win))
        outcome = self._play(root, move, 1, None)
        assert outcome
        return outcome

    def _play(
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

    def _narrow(self, position: Position, move: Branch, group: list[int]) -> Indices | None:
        """In hard mode, the words that may still be played if the secret is in `group`."""
        if position.pool is None:
            return None
        self._work += 20_000 + 20 * len(position.pool)
        code = move.codes[position.secrets.index(group[0])]
        pool: Indices = position.pool[self._words.codes_for(move.word, position.pool) == code]
        return pool

    def _solve(self, secrets: Group, left: int, pool: Indices | None, width: int) -> Outcome:
        name = (secrets, left, b"" if pool is None else pool.tobytes())
        position = self._positions.get(name)
        if position is None:
            position = self._positions[name] = self._open(secrets, left, pool)
        if position.width < width:
            position.width = width
            if not position.moves or width > _USUAL_WIDTH:
                position.moves = self._rank(position, self._reach(max(width, _USUAL_WIDTH)))
            for move in position.moves[: self._reach(width)]:
                position.best = self._play(position, move, width, position.best) or position.best
                if position.best and self._key(position.best) <= self._key(position.floor):
                    position.width, position.moves = math.inf, []
                    break
                if self.work > self._limit:
                    break
        assert position.best
        return position.best

    def _reach(self, width: int) -> int:
        """How many of a position's moves a pass tries."""
        return max(width, _FEW_WORDS) if self._few_words and width >= _USUAL_WIDTH else width

    def _open(self, secrets: Group, left: int, pool: Indices | None) -> Position:
        """A new position. Most are settled by a candidate, without ranking any other word."""
        size = len(secrets)
        position = Position(secrets, left, pool, floor(size, left))
        if size <= _SMALL:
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

    def _rank(
        self, position: Position, length: int, *, candidates_only: bool = False
    ) -> list[Branch]:
        secrets = np.array(position.secrets)
        # Only a candidate can win with the last guess, and a lone candidate needs no probe.
        candidates_only = candidates_only or position.left == 1 or len(secrets) == 1
        pool = secrets if candidates_only else position.pool
        found = self._ranker.shortlist(
            secrets, pool, length, most_groups=self._safe and position.left == 2
        )
        return [Branch(self._words.words[guess], codes) for guess, codes in found]
