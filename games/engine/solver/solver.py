"""The solver for one game and one dictionary. It sees rows, never a secret."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine.folding import is_word
from games.engine.rules import WORD_LENGTH, Clue, Row, Rules
from games.engine.solver.advice import (
    MOST_SUGGESTIONS,
    Candidates,
    Comparison,
    Options,
    Suggestion,
)
from games.engine.solver.clues import Indices, WordList, encode, winning_code
from games.engine.solver.openers import Openers, Ranked
from games.engine.solver.search import Effort, Outcome, Search

EFFORTS = {
    "live": Effort(widths=(1, 3, 12), work=120_000_000, most_pairs=48_000_000),
    "deep": Effort(widths=(1, 3, 8, 20, 48), work=6_000_000_000, most_pairs=500_000_000),
}
# Raise this with any change to the search's results, so that saved openers are computed again.
_SEARCH_VERSION = 1
_DEFAULTS = Options()


class _Situation(NamedTuple):
    words: WordList
    secrets: list[int]
    fitting: Indices
    fallback: bool
    left: int


class Solver:
    """Candidates and best guesses. Safe to share between threads, and small enough to keep.

    `answers` may be secrets; `accepted` are the words that may be suggested besides. All are
    folded. A row may hold any five letters. Openers are saved under `cache_folder`, if given.
    """

    def __init__(
        self,
        rules: Rules,
        answers: Iterable[str],
        accepted: Iterable[str],
        cache_folder: Path | None = None,
    ) -> None:
        self.rules = rules
        self.answers = tuple(sorted(set(answers)))
        # Ties go to the earlier word, so the familiar ones come first.
        words = [*self.answers, *sorted(set(accepted).difference(self.answers))]
        _check_words(words)
        self._words = WordList(rules, words)
        self._openers = Openers(cache_folder, self._words.words)

    def candidates(self, rows: Sequence[Row], options: Options = _DEFAULTS) -> Candidates:
        """The answers that fit the rows or, failing any, the accepted words that do."""
        now = self._situation(rows, options)
        return Candidates(tuple(sorted(now.words.words[s] for s in now.secrets)), now.fallback)

    def suggest(
        self, rows: Sequence[Row], options: Options = _DEFAULTS, count: int = MOST_SUGGESTIONS
    ) -> list[Suggestion]:
        """Up to `count` (at most five) guesses, best first; none if no word fits or a row won.

        The same question always gets the same answer, and the best does not depend on `count`.
        """
        now, ranked = self._ranked(rows, options, count)
        return [self._describe(now, options, word, outcome) for word, outcome in ranked]

    def best_guess(self, rows: Sequence[Row], options: Options = _DEFAULTS) -> str | None:
        """The word of the first suggestion."""
        _, ranked = self._ranked(rows, options, 1)
        return ranked[0][0] if ranked else None

    def compare(
        self, rows: Sequence[Row], word: str, options: Options = _DEFAULTS
    ) -> Comparison | None:
        """`word`, any five letters, beside the solver's choice; None if no word fits the rows."""
        _check_words([word])
        now = self._situation(rows, options)
        if not now.secrets:
            return None
        search = self._search(now, options)
        work = EFFORTS[options.effort].work // 2
        if rows:
            move = search.best_moves(MOST_SUGGESTIONS, settle=True)[0]
            assert move.outcome
            choice, outcome = move.word, move.outcome
        else:
            choice, outcome = self._ranked(rows, options, 1)[1][0]
        played = outcome if word == choice else search.judge(word, work)
        return Comparison(
            self._describe(now, options, word, played),
            self._describe(now, options, choice, outcome),
        )

    def _ranked(
        self, rows: Sequence[Row], options: Options, count: int
    ) -> tuple[_Situation, Ranked]:
        now = self._situation(rows, options)
        if not now.secrets or any(encode(row.clue) == winning_code(self.rules) for row in rows):
            return now, []

        def search(settle: bool = False) -> Ranked:
            moves = self._search(now, options).best_moves(MOST_SUGGESTIONS, settle=settle)
            return [(move.word, move.outcome) for move in moves if move.outcome]

        if rows:
            return now, search(settle=count == 1)[:count]
        return now, self._openers.get(self._opener_name(options), search)[:count]

    def _situation(self, rows: Sequence[Row], options: Options) -> _Situation:
        _check_words([row.word for row in rows])
        words = self._words
        is_answer = np.arange(len(words) + 1) < len(self.answers)
        if options.easy:
            is_answer[:-1] &= np.count_nonzero(words.placings, axis=0) == WORD_LENGTH
        if options.extra is not None:
            if options.extra not in words.words:
                _check_words([options.extra])
                words = WordList(self.rules, [*words.words, options.extra])
            is_answer[words.words.index(options.extra)] = True
        fits = np.ones(len(words), bool)
        for row in rows:
            fits &= words.codes_for(row.word) == encode(row.clue)
        fitting = np.flatnonzero(fits)
        secrets = fitting[is_answer[fitting]].tolist()
        fallback = not secrets and len(fitting) > 0
        left = self.rules.max_guesses - len(rows)
        return _Situation(words, secrets or fitting.tolist(), fitting, fallback, left)

    def _search(self, now: _Situation, options: Options) -> Search:
        return Search(
            now.words,
            now.secrets,
            left=now.left,
            pool=now.fitting if options.hard else None,
            aim=options.aim,
            effort=EFFORTS[options.effort],
        )

    def _describe(
        self, now: _Situation, options: Options, word: str, outcome: Outcome
    ) -> Suggestion:
        size = len(now.secrets)
        codes = now.words.codes_for(word)[now.secrets]
        kinds, firsts, sizes = np.unique(codes, return_index=True, return_counts=True)
        split: dict[Clue, int] = {
            self.rules.clue(now.words.words[now.secrets[firsts[group]]], word): int(sizes[group])
            for group in np.lexsort((kinds, -sizes))
        }
        return Suggestion(
            word,
            is_candidate=bool(kinds[-1] == winning_code(self.rules)),
            expected=outcome.total / size,
            worst=outcome.worst,
            win_chance=1 - outcome.losses / size,
            split=split,
            estimated=size * len(now.words) > EFFORTS[options.effort].most_pairs,
        )

    @cached_property
    def _digest(self) -> str:
        content = repr((self.rules, len(self.answers), "".join(self._words.words)))
        return hashlib.sha256(content.encode()).hexdigest()

    def _opener_name(self, options: Options) -> str:
        question = repr((_SEARCH_VERSION, self._digest, options, EFFORTS[options.effort]))
        return f"opener-{hashlib.sha256(question.encode()).hexdigest()[:32]}"


def _check_words(words: Iterable[str]) -> None:
    for word in words:
        if not (is_word(word) and word.islower()):
            raise ValueError(f"{word!r} is not five letters from a to z.")
