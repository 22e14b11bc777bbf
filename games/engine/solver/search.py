"""Choosing the next guess: play the most promising ones out, in widening passes.

A Search serves one question and is then thrown away, so an answer never depends on what was asked
before.
"""

import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from games.engine.solver.clues import ClueTable, Indices, WordList, winning_code
from games.engine.solver.familiar import Familiar, too_costly
from games.engine.solver.lookahead import SMALL, USUAL_WIDTH, Lookahead
from games.engine.solver.positions import (
    AIMS,
    Branch,
    Outcome,
    Position,
    floor,
    floor_after,
    likely_outcome,
)
from games.engine.solver.proving import Prover
from games.engine.solver.ranking import Ranker, thin

_FEW_WORDS = 64  # with no more words than this to choose from, all are tried
_USUAL_WORDS = 13_000
_MOST_PROOFS = 3


class Effort(NamedTuple):
    widths: tuple[int, ...]
    """The passes that follow the first, which has width 1 and always runs to its end."""
    work: int
    """When to stop widening. A unit is about a nanosecond on a recent processor."""
    most_pairs: int
    """Past this many candidates times words, games are played out with a part of the words."""
    most_candidates: int
    """Past this many, nothing is played out: outcomes are estimated from the next clue."""
    most_games: int = sys.maxsize
    """Where only the best guess is wanted, the first pass plays out about this many games."""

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
        familiar: Familiar | None = None,
    ) -> None:
        """`pool` is None, or in hard mode the words that fit the clues so far."""
        self._words, self._secrets, self._pool = words, secrets, pool
        self._effort, self._familiar = effort, familiar
        self._estimates = effort.estimates(len(secrets), len(words))
        self._widths = () if self._estimates else effort.widths
        self._win = winning_code(words.rules)
        self._safe = aim == "safe"
        self._key = AIMS[aim]
        # With two guesses left, the ranking already puts the surest guess first.
        self._may_prove = self._safe and pool is not None and left > 2 and not self._estimates
        choices = len(words if pool is None else pool)
        if len(secrets) * choices > effort.most_pairs:
            words, secrets, pool = thin(words, secrets, pool, effort.most_pairs // len(secrets))
        self._tree = Lookahead(words, secrets, aim, _FEW_WORDS if choices <= _FEW_WORDS else 0)
        self._root = Position(tuple(secrets), left, pool, floor(len(secrets), left))

    def best_moves(self, count: int, *, settle: bool = False) -> list[tuple[str, Outcome]]:
        """The `count` best guesses, best first. `settle` saves work where only the first matters.

        If all are probes, the last makes way for the best candidate, which a player wants to see.
        """
        root, tree = self._root, self._tree
        tree.limit = self._effort.work
        root.moves = tree.rank(root, tree.reach(USUAL_WIDTH))
        if count > 1 and not any(map(self._can_win, root.moves[:count])):
            [candidate] = tree.rank(root, 1, candidates_only=True)
            root.moves = [move for move in root.moves if move.word != candidate.word]
            root.moves.insert(count - 1, candidate)
        settled = self._is_settled(count)
        if settle and settled and not self._is_rare(self._ranked()[0][0]):
            return self._leaders(1)
        affordable = max(1, self._effort.most_games // len(root.secrets))
        if settle and affordable < count and self._wins_with_one_of(root.moves[:affordable]):
            count = 1
        for move in root.moves[:count]:
            move.outcome = self._first_outcome(move)
        for width in self._widths:
            # New moves could beat a settled one, and then `settle` would change the answer.
            self._widen(min(width, USUAL_WIDTH) if settled else width, count)
        if self._may_prove and self._ranked()[0][1].losses:
            self._add_proven([move for move, _ in self._ranked()])
        if self._familiar is None:
            return self._leaders(count)
        best, outcome = self._ranked()[0]
        if self._is_rare(best) or (outcome.losses and not settled):
            self._seek_familiar(self._familiar, outcome)
        return self._leaders(count) if settle else self._filled_with_familiar(count)

    def judge(self, word: str, work: int) -> Outcome:
        """The outcome of any five letters, with `work` of its own to spend."""
        move = self._tree.branch(self._root, word)
        self._tree.limit = self._tree.work + work
        move.outcome = self._first_outcome(move)
        for width in self._widths:
            move.outcome = self._tree.play(self._root, move, width, move.outcome) or move.outcome
        if self._may_prove and move.outcome.losses:
            move.proof = self._prover.prove(word, self._proving_work)
            return self._first_outcome(move) if move.proof else move.outcome
        return move.outcome

    # Playing moves out

    def _first_outcome(self, move: Branch) -> Outcome:
        root = self._root
        if self._estimates:
            return likely_outcome(self._words.rules, root, root.split(move, self._win))
        outcome = self._tree.play(root, move, 1, None)
        assert outcome
        return outcome

    def _wins_with_one_of(self, moves: list[Branch]) -> bool:
        for move in moves:
            move.outcome = self._first_outcome(move)
        return not self._ranked()[0][1].losses

    def _widen(self, width: int, count: int) -> None:
        root, tree = self._root, self._tree
        if tree.work > tree.limit:
            return
        if width > USUAL_WIDTH:
            self._adopt(tree.rank(root, width))
        for move in root.moves[: max(tree.reach(width), count)]:
            rival = move.outcome or min((m.outcome for m in root.moves if m.outcome), key=self._key)
            move.outcome = tree.play(root, move, width, rival) or move.outcome

    def _adopt(self, moves: list[Branch]) -> list[Branch]:
        """Add moves to the root's. One that is there already keeps its outcome."""
        known = {move.word: move for move in self._root.moves}
        self._root.moves += [move for move in moves if move.word not in known]
        return [known.get(move.word, move) for move in moves]

    def _is_settled(self, count: int) -> bool:
        """Whether one of the first `count` moves reaches the best lower bound of any move."""
        root = self._root
        if len(root.secrets) > 2 * SMALL:
            return False
        hopes = [(move, floor_after(root, root.split(move, self._win))) for move in root.moves]
        move, hope = min(hopes, key=self._order)
        if move not in root.moves[:count]:
            return False
        move.outcome = self._first_outcome(move)
        return self._key(move.outcome) == self._key(hope)

    # Certain wins in hard mode

    @cached_property
    def _prover(self) -> Prover:
        assert self._pool is not None
        return Prover(self._words, self._secrets, self._pool, self._root.left)

    @property
    def _proving_work(self) -> int:
        """An opener gets more: it has the most to prove, and is saved."""
        is_opener = self._root.left == self._words.rules.max_guesses
        return self._effort.work * (10 if is_opener else 1)

    def _add_proven(self, moves: list[Branch], among: Indices | None = None) -> None:
        """Prove the first few `moves`, which are the quickest; failing that, any of `among`."""
        work = self._proving_work
        tried = (self._prover.prove(move.word, work // 8) for move in moves[:_MOST_PROOFS])
        proofs = [*filter(None, tried)] or [*islice(self._prover.proofs(work, among), _MOST_PROOFS)]
        proven = self._adopt([self._tree.branch(self._root, proof.word) for proof in proofs])
        for move, proof in zip(proven, proofs, strict=True):
            if not move.outcome or move.outcome.losses:
                move.proof = proof
                move.outcome = self._first_outcome(move)

    # Familiar words

    def _is_rare(self, move: Branch) -> bool:
        return self._familiar is not None and move.word not in self._familiar.words

    @cached_property
    def _familiar_moves(self) -> list[Branch]:
        """The most promising of all the familiar words, even if the search has thinned its list."""
        assert self._familiar
        root, secrets = self._root, np.array(self._secrets)
        allowed, pool = secrets if root.needs_candidate else self._pool, self._familiar.places
        if allowed is not None:
            pool = np.intersect1d(pool, allowed, assume_unique=True)
        ranker = Ranker(self._words.rules, ClueTable(self._words, self._secrets))
        length = self._tree.reach(USUAL_WIDTH)
        found = ranker.shortlist(secrets, pool, length, most_groups=self._safe and root.left == 2)
        return self._adopt([Branch(self._words.words[guess], codes) for guess, codes in found])

    def _seek_familiar(self, familiar: Familiar, best: Outcome) -> None:
        """Play out the familiar words that might come close enough to the best of all words."""
        self._play_familiar(1, best._replace(total=too_costly(best, len(self._secrets))))
        if self._may_prove and not best.losses and self._is_rare(self._ranked_for_player()[0][0]):
            self._add_proven(self._familiar_moves, familiar.places)

    def _play_familiar(self, count: int, rival: Outcome | None) -> None:
        """The first `count` all get an outcome, and the others if they beat `rival`."""
        moves, tree = self._familiar_moves, self._tree
        tree.limit = tree.work + self._effort.work // 3
        for move in moves[:count]:
            move.outcome = move.outcome or self._first_outcome(move)
        for width in self._widths:
            for move in moves[: max(tree.reach(width), count)]:
                if to_beat := move.outcome or rival:
                    move.outcome = tree.play(self._root, move, width, to_beat) or move.outcome

    def _filled_with_familiar(self, count: int) -> list[tuple[str, Outcome]]:
        """Look for familiar words for the later places too. The first stays, as with `settle`."""
        shown = self._ranked_for_player()[:count]
        if any(self._is_rare(move) for move, _ in shown[1:]):
            self._play_familiar(count, None)
        return self._leaders(count, first=shown[0])

    # Ranking the moves that have been played out

    def _can_win(self, move: Branch) -> bool:
        return self._win in move.codes

    def _order(self, judged: tuple[Branch, Outcome]) -> tuple[int, ...]:
        """Of two equal guesses, the one that might win comes first."""
        move, outcome = judged
        return (*self._key(outcome), not self._can_win(move))

    def _ranked(self) -> list[tuple[Branch, Outcome]]:
        judged = [(move, move.outcome) for move in self._root.moves if move.outcome]
        return sorted(judged, key=self._order)

    def _ranked_for_player(self) -> list[tuple[Branch, Outcome]]:
        if self._familiar is None:
            return self._ranked()
        return [*self._familiar.first(self._ranked(), len(self._secrets), safe=self._safe)]

    def _leaders(
        self, count: int, first: tuple[Branch, Outcome] | None = None
    ) -> list[tuple[str, Outcome]]:
        ranked = self._ranked_for_player()
        if first:
            ranked = [first, *(judged for judged in ranked if judged[0] is not first[0])]
        if count > 1 and not any(self._can_win(move) for move, _ in ranked[:count]):
            ranked[count - 1] = next(judged for judged in ranked if self._can_win(judged[0]))
        return [(move.word, outcome) for move, outcome in ranked[:count]]
