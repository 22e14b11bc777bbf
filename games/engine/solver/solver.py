"""The solver for one game and one dictionary. It sees rows, never a secret."""

import copy
import hashlib
import sys
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.rules import Clue, Row, Rules, has_repeated_letter
from games.engine.solver import sampling
from games.engine.solver.advice import (
    MOST_SUGGESTIONS,
    Candidates,
    Comparison,
    Options,
    Suggestion,
)
from games.engine.solver.clues import Indices, WordList, encode, winning_code
from games.engine.solver.familiar import Familiar
from games.engine.solver.openers import Openers, Ranked
from games.engine.solver.positions import Outcome, floor, group
from games.engine.solver.search import Effort, Search

EFFORTS = {
    "quick": Effort(
        widths=(3, 12), work=25_000_000, most_pairs=1_000_000, most_candidates=4000, most_games=1200
    ),
    "live": Effort(widths=(3, 12), work=70_000_000, most_pairs=3_000_000, most_candidates=4000),
    "deep": Effort(
        widths=(3, 12, 40, 120), work=3_000_000_000, most_pairs=100_000_000, most_candidates=50_000
    ),
}
# Raise this with any change to the search's results, so that saved openers are computed again.
_SEARCH_VERSION = 5
_FEW = 8
_WIDE_OPEN = 100
_MOST_GROUPED = 20_000
_GROUPINGS = 8
_DEFAULTS = Options()


class _Situation(NamedTuple):
    words: WordList
    secrets: Sequence[int]
    pool: Indices | None
    fallback: bool
    left: int


class Solver:
    """Candidates and best guesses. It is small enough to keep.

    `answers` may be secrets; `accepted` are the words that may be suggested besides. All are
    folded by `alphabet`. A row may hold any five of its letters. Openers are saved under
    `cache_folder`, if given, in files named `opener-LABEL-*.json`. `everyday` are the answers that
    everybody knows: by default, all.
    """

    def __init__(
        self,
        rules: Rules,
        answers: Iterable[str],
        accepted: Iterable[str],
        cache_folder: Path | None = None,
        *,
        alphabet: Alphabet = A_TO_Z,
        label: str = "any",
        everyday: Iterable[str] = (),
    ) -> None:
        self.alphabet, self._label, self._cache_folder = alphabet, label, cache_folder
        self.answers = tuple(sorted(set(answers)))
        self.everyday = tuple(sorted(set(everyday).intersection(self.answers))) or self.answers
        # Ties go to the earlier word, so the answers come first.
        words = [*self.answers, *sorted(set(accepted).difference(self.answers))]
        self._check_words(words)
        self._take_up(WordList(rules, words, alphabet))

    def for_game(self, rules: Rules) -> "Solver":
        """A solver for the same words under other rules. The two share their largest tables."""
        other = copy.copy(self)
        other._take_up(self._words.for_game(rules))
        return other

    def _take_up(self, words: WordList) -> None:
        self.rules, self._words = words.rules, words
        # Through a proxy, so that a solver is freed as soon as it is dropped.
        self._groups = lru_cache(_GROUPINGS)(partial(Solver._group_answers, weakref.proxy(self)))
        self._openers = Openers(self._cache_folder, self._words.words)

    def footprint(self) -> int:
        """About the most bytes that it and its twin for the other game hold between questions."""
        words, answers = self._words, len(self.answers)
        grouped = _GROUPINGS * 40 * answers if answers <= _MOST_GROUPED else 0
        each = sys.getsizeof(words.words[-1]) + 20
        return words.placings.nbytes + each * len(words) + 2 * (80 * answers + grouped)

    def __contains__(self, word: str) -> bool:
        """Whether the word is one that may be suggested."""
        return word in self._words.words

    def candidates(self, rows: Sequence[Row], options: Options = _DEFAULTS) -> Candidates:
        """The answers that fit the rows or, failing any, the accepted words that do."""
        now = self._situation(rows, options)
        words = [now.words.words[secret] for secret in now.secrets]
        return Candidates(tuple(self.alphabet.in_order(words)), now.fallback)

    def rarer(self, rows: Sequence[Row]) -> tuple[str, ...]:
        """The accepted words that fit the rows but are no answers, in alphabetical order."""
        self._check_words(row.word for row in rows)
        fitting = _fitting(self._words, rows)
        places = fitting[fitting >= len(self.answers)].tolist()
        return tuple(self.alphabet.in_order(self._words.words[place] for place in places))

    def near_misses(self, rows: Sequence[Row], most: int) -> tuple[str, ...]:
        """The accepted words that misfit at least one row and at most `most`, answers first."""
        self._check_words(row.word for row in rows)
        misfits = np.zeros(len(self._words), np.intp)
        for row in rows:
            misfits += self._words.codes_for(row.word) != encode(row.clue)
        places = np.flatnonzero((misfits > 0) & (misfits <= most)).tolist()
        return tuple(self._words.words[place] for place in places)

    def suggest(
        self, rows: Sequence[Row], options: Options = _DEFAULTS, count: int = MOST_SUGGESTIONS
    ) -> list[Suggestion]:
        """Up to `count` (at most five) guesses, best first; none if no word fits or a row won.

        The five always include a candidate. The same question always gets the same answer, and
        the best does not depend on `count`.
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
        self._check_words([word])
        now = self._situation(rows, options)
        if not now.secrets:
            return None
        effort = EFFORTS[options.effort]
        count = 1 if options.effort == "quick" and rows else MOST_SUGGESTIONS
        # A review compares every row. Without this, ten rows with many candidates take seconds.
        if len(rows) > 1 and len(now.secrets) > _WIDE_OPEN:
            effort, count = effort._replace(work=effort.work // 6), 1
        search = self._search(now, options, effort)
        if rows:
            known = dict(search.best_moves(count, settle=True))
        else:
            # Use the saved opener: one extra candidate would hardly change it.
            known = dict(self._ranked(rows, replace(options, extra=None), count)[1])
        choice = next(iter(known), word)
        if not rows and options.extra:
            known = {}
        for each in (choice, word):
            known[each] = known.get(each) or search.judge(each, effort.work // 2)
        return Comparison(
            self._describe(now, options, word, known[word]),
            self._describe(now, options, choice, known[choice]),
        )

    def _ranked(
        self, rows: Sequence[Row], options: Options, count: int
    ) -> tuple[_Situation, Ranked]:
        if options.hard or not rows:
            # A sure win on the hard level needs the whole search, and an opener is saved.
            options = _unhurried(options)
        now = self._situation(rows, options)
        if not now.secrets or any(encode(row.clue) == winning_code(self.rules) for row in rows):
            return now, []

        def rank(settle: bool = False) -> Ranked:
            search = self._search(now, options, EFFORTS[options.effort])
            return search.best_moves(MOST_SUGGESTIONS, settle=settle)

        word = _clean_candidate(now) if rows and count == 1 else None
        if word and (not options.familiar or word in self._familiar.words):
            return now, [(word, floor(len(now.secrets), now.left))]
        if not rows:
            return now, self._openers.get(self._opener_name(options), rank)[:count]
        if count == 1 and len(now.secrets) > _WIDE_OPEN and self._is_own_opener(rows, options):
            # Every review plays the solver's own game, and only a few clues leave so many words.
            name = self._opener_name(options, *rows)
            return now, self._openers.get(name, lambda: rank(settle=True)[:1])
        return now, rank(settle=count == 1)[:count]

    def _is_own_opener(self, rows: Sequence[Row], options: Options) -> bool:
        if len(rows) > 1:
            return False
        saved = self._openers.saved(self._opener_name(_unhurried(options)))
        return bool(saved) and saved[0][0] == rows[0].word

    def _situation(self, rows: Sequence[Row], options: Options) -> _Situation:
        words = self._words
        secrets = self._fitting_answers(tuple(rows))
        if options.easy:
            secrets = [secret for secret in secrets if not has_repeated_letter(words.words[secret])]
        if options.everyday:
            secrets = [secret for secret in secrets if words.words[secret] in self._familiar.words]
        if (extra := options.extra) is not None:
            if extra not in words.words:
                self._check_words([extra])
                words = WordList(self.rules, [*words.words, extra], self.alphabet)
            if not self.rules.misfits(extra, rows):
                secrets = sorted({*secrets, words.words.index(extra)})
        left = self.rules.max_guesses - len(rows)
        if secrets and not options.hard:
            return _Situation(words, secrets, None, False, left)
        fitting = _fitting(words, rows)
        fallback = not secrets and len(fitting) > 0
        pool = fitting if options.hard else None
        return _Situation(words, secrets or fitting.tolist(), pool, fallback, left)

    def _fitting_answers(self, rows: tuple[Row, ...]) -> Sequence[int]:
        if not rows:
            return range(len(self.answers))
        if len(self.answers) > _MOST_GROUPED:
            self._check_words(row.word for row in rows)
            fitting = _fitting(self._words, rows)
            return list(fitting[fitting < len(self.answers)].tolist())
        return self._groups(rows[:-1], rows[-1].word).get(encode(rows[-1].clue), ())

    def _group_answers(self, earlier: tuple[Row, ...], word: str) -> dict[int, list[int]]:
        """The answers that fit the earlier rows, by the code that they give `word`."""
        self._check_words([word])
        answers = self._fitting_answers(earlier)
        return group(answers, self._words.codes_for(word, answers).tobytes())

    def _search(
        self, now: _Situation, options: Options, effort: Effort
    ) -> Search | sampling.SampledSearch:
        search = Search if len(now.words) <= sampling.MOST_WORDS else sampling.SampledSearch
        return search(
            now.words,
            now.secrets,
            left=now.left,
            pool=now.pool,
            aim=options.aim,
            effort=effort,
            familiar=self._familiar if options.familiar else None,
        )

    def _describe(
        self, now: _Situation, options: Options, word: str, outcome: Outcome
    ) -> Suggestion:
        size = len(now.secrets)
        codes = now.words.codes_for(word, now.secrets)
        kinds, firsts, sizes = np.unique(codes, return_index=True, return_counts=True)
        split: dict[Clue, int] = {
            self.rules.clue(now.words.words[now.secrets[firsts[kind]]], word): int(sizes[kind])
            for kind in np.lexsort((kinds, -sizes))
        }
        return Suggestion(
            word,
            is_candidate=bool(kinds[-1] == winning_code(self.rules)),
            expected=outcome.total / size,
            worst=outcome.worst,
            win_chance=1 - outcome.losses / size,
            split=split,
            estimated=EFFORTS[options.effort].estimates(size, len(now.words)),
        )

    def _check_words(self, words: Iterable[str]) -> None:
        for word in filterfalse(self.alphabet.is_word, words):
            raise ValueError(f"{word!r} is not five letters of the alphabet.")

    @cached_property
    def _familiar(self) -> Familiar:
        """The words that players are taken to know."""
        words = frozenset(self.everyday)
        places = np.flatnonzero([word in words for word in self._words.words])
        return Familiar(words, places, next_best=frozenset(self.answers))

    @cached_property
    def _digest(self) -> str:
        familiar = self._familiar.places.tolist()
        content = repr((len(self.answers), "".join(self._words.words), familiar))
        return hashlib.sha256(content.encode()).hexdigest()

    def _opener_name(self, options: Options, *rows: Row) -> str:
        question = repr(
            (_SEARCH_VERSION, self.rules, self._digest, options, EFFORTS[options.effort], *rows)
        )
        return f"opener-{self._label}-{hashlib.sha256(question.encode()).hexdigest()[:32]}"


def _unhurried(options: Options) -> Options:
    return replace(options, effort="live") if options.effort == "quick" else options


def _fitting(words: WordList, rows: Sequence[Row]) -> Indices:
    fitting = np.arange(len(words))
    for row in rows:
        fitting = fitting[words.codes_for(row.word, fitting) == encode(row.clue)]
    return fitting


def _clean_candidate(now: _Situation) -> str | None:
    """Among a few candidates, the first that tells all apart, which the search would choose too."""
    size = len(now.secrets)
    if size > _FEW:
        return None
    words = (now.words.words[secret] for secret in now.secrets)
    for word in words:
        if size <= 2 or len(set(now.words.codes_for(word, now.secrets).tobytes())) == size:
            return word
    return None
