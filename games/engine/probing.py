"""Choosing a test whose clue a person can read. Importing this imports NumPy.

The solver wants the most from a clue, and gets it from five unknown letters, whose counts nobody
can read. A person learns for certain only when all the unsettled letters of a guess score or none
does, or when the guess is an earlier row with little changed. So each word is judged by how likely
that is and how much it would settle, beside how well it splits the candidates.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.deduction.facts import Claim, letter_claims, place_claims
from games.engine.deduction.knowledge import Knowledge
from games.engine.rules import WORD_LENGTH, Row, has_repeated_letter
from games.engine.solver import Options, Solver
from games.engine.word_sets import WordSet, WordSets, spread

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int8]

# Fitted with benchmarks.learner. A bit of information counts as 1.
_READABLE = 5.0
_EACH_SETTLED = 0.2
_LEAST_SHARE = 0.6
"""A word that tells less than this share of the best, as FUZZY may, gains nothing by being easy."""
FEW_TO_THINK_OF = 8
"""With this many answers or fewer left by the facts alone, it is time to try for the word."""
_MOST_SECRETS = 120
_MOST_WORDS = 4000
_MOST_CHANGED = 3


class Probe(NamedTuple):
    word: str
    is_try: bool
    """It fits every row, and is played in the hope of winning."""
    beside: int | None = None
    """The row to compare it with, if that is the easier way to read it."""
    is_urgent: bool = False
    """It is the solver's choice, because too few guesses are left for a lesson."""


def propose(solver: Solver, rows: Sequence[Row], knowledge: Knowledge, options: Options) -> Probe:
    """Some word must fit the rows."""
    candidates = solver.candidates(rows, options).words
    if _is_for_the_solver(solver, rows, candidates):
        word = solver.best_guess(rows, options) or candidates[0]
        is_try = word in candidates and bool(rows)
        return Probe(word, is_try, is_urgent=not solver.rules.shows_colours)
    if should_try(solver, rows, knowledge, options):
        return Probe(_ranked(candidates, rows, knowledge, candidates)[0], is_try=True)
    word = readable_test(solver, rows, knowledge, candidates)
    return Probe(word, is_try=False, beside=nearest_row(word, rows, knowledge))


def readable_test(
    solver: Solver, rows: Sequence[Row], knowledge: Knowledge, candidates: Sequence[str]
) -> str:
    """An everyday word that nobody would take for a bad try."""
    # The last candidates are kept back: naming one would give the word away.
    barred = {*(row.word for row in rows), *(candidates if len(candidates) <= 2 else ())}
    pool = [word for word in solver.everyday if word not in barred]
    if knowledge.no_repeats:
        pool = [word for word in pool if not has_repeated_letter(word)]
    ranked = _ranked(pool, rows, knowledge, candidates) if pool else ()
    fit = (word for word in ranked if word in candidates or not looks_like_a_try(word, knowledge))
    return next(fit, candidates[0])


def _ranked(
    pool: Sequence[str], rows: Sequence[Row], knowledge: Knowledge, candidates: Sequence[str]
) -> list[str]:
    pool = spread(pool, _MOST_WORDS)
    scores = _Trial(pool, spread(candidates, _MOST_SECRETS), knowledge).scores(rows)
    return [pool[number] for number in np.argsort(-scores, kind="stable").tolist()]


def should_try(solver: Solver, rows: Sequence[Row], knowledge: Knowledge, options: Options) -> bool:
    """Whether a person could think of the word from the facts, or has to play one that fits."""
    candidates = solver.candidates(rows, options).words
    if not rows:
        return False
    if _is_for_the_solver(solver, rows, candidates):
        return solver.best_guess(rows, options) in candidates
    if len(candidates) == 1:
        return True  # A review would call any other word wasted.
    answers = solver.candidates([], options).words if options.easy else solver.answers
    thinkable = fitting(WordSets(answers), knowledge).bit_count()
    return options.hard or thinkable <= FEW_TO_THINK_OF


def _is_for_the_solver(solver: Solver, rows: Sequence[Row], candidates: Sequence[str]) -> bool:
    """Every coloured clue can be read. And a lesson must never cost the game."""
    left = solver.rules.max_guesses - len(rows)
    return solver.rules.shows_colours or left <= _guesses_to_keep(len(candidates))


def _guesses_to_keep(candidates: int) -> int:
    """Enough for the solver to be sure of the word, and a little more."""
    return next(keep for most, keep in ((2, 3), (8, 4), (60, 5), (np.inf, 6)) if candidates <= most)


def fitting(sets: WordSets, knowledge: Knowledge) -> WordSet:
    """The words that agree with every certainty, whether or not they fit the rows."""
    words = sets.everything
    for letter, position, copies, true in (c for fact in knowledge.certain for c in fact.claims()):
        holding = sets.holding(letter, copies) if position is None else sets.at(letter, position)
        words &= holding if true else ~holding
    return words


def looks_like_a_try(word: str, knowledge: Knowledge) -> bool:
    """It keeps all of two or more known letters, in their places, and has little filler."""
    found = knowledge.found
    filler = sum(bool(knowledge.giving(Claim(letter, true=False))) for letter in word)
    return (
        len(found) >= 2
        and filler <= 1
        and all(word.count(letter) >= found.count(letter) for letter in found)
        and all(
            known in ("", letter) for known, letter in zip(knowledge.pattern, word, strict=True)
        )
    )


def changed(word: str, earlier: str, knowledge: Knowledge) -> list[Claim]:
    """The unsettled letters that are in one of two words and not in the other."""
    return knowledge.unsettled(set(letter_claims(word)) ^ set(letter_claims(earlier)))


def nearest_row(word: str, rows: Sequence[Row], knowledge: Knowledge) -> int | None:
    sizes = [len(knowledge.unsettled(letter_claims(word)))]
    sizes += [len(changed(word, row.word, knowledge)) for row in rows]
    return sizes.index(min(sizes)) or None


class _Claims:
    """One sort of claim, five for each word of the pool, against each secret."""

    def __init__(
        self,
        claims_of: Callable[[str], tuple[Claim, ...]],
        pool: Sequence[str],
        secrets: Sequence[str],
        knowledge: Knowledge,
    ) -> None:
        self._claims_of, self._secrets, self._knowledge = claims_of, secrets, knowledge
        numbers: dict[Claim, int] = {}
        self._tiles = np.array(
            [[numbers.setdefault(c, len(numbers)) for c in claims_of(word)] for word in pool]
        )
        self._claims = list(numbers)
        self._true = np.array([[c.holds(s) for s in secrets] for c in self._claims], np.int8)
        self._open = np.array([not knowledge.settles(claim) for claim in self._claims])
        self.count = self.holding(np.ones(len(self._claims), bool))

    def marked(self, is_marked: Callable[[Claim], bool]) -> Flags:
        return np.asarray(self._open & list(map(is_marked, self._claims)))

    def size(self, among: Flags) -> Numbers:
        """For each word, how many of its claims are among those marked."""
        return np.asarray(among[self._tiles].sum(axis=1, dtype=np.int8, keepdims=True))

    def holding(self, among: Flags, words: NDArray[np.intp] | slice = slice(None)) -> Numbers:
        """For each word and secret, how many of those hold."""
        tiles = (self._true * among[:, None])[self._tiles[words]]
        return np.asarray(tiles.sum(axis=1, dtype=np.int8))

    def settled(self, earlier: str, worth_denying: Flags) -> Numbers:
        """For each word and secret, the claims that the count settles, read beside `earlier`.

        A denial counts only if it is marked as worth something.
        """
        theirs = self._knowledge.unsettled(self._claims_of(earlier))
        shared = self.marked(theirs.__contains__)
        added = self._open & ~shared
        new, dropped = self.size(added), len(theirs) - self.size(shared)
        near = np.flatnonzero((new + dropped <= _MOST_CHANGED) | (not earlier))
        their_count = np.array([sum(c.holds(s) for c in theirs) for s in self._secrets], np.int8)
        change = self.holding(added, near) - (their_count - self.holding(shared, near))
        settled = np.zeros(self.count.shape, np.int8)
        if_fewer = (dropped + self.size(added & worth_denying))[near]
        settled[near] = np.where(change == new[near], new[near], 0) + np.where(
            change == -dropped[near], if_fewer, 0
        )
        return settled


class _Trial:
    def __init__(self, pool: Sequence[str], secrets: Sequence[str], knowledge: Knowledge) -> None:
        self._letters = _Claims(letter_claims, pool, secrets, knowledge)
        self._places = _Claims(place_claims, pool, secrets, knowledge)
        unplaced = knowledge.unplaced
        self._any_letter = self._letters.marked(lambda claim: claim.copies == 1)
        self._known_letter = self._places.marked(lambda claim: claim.letter in unplaced)

    def scores(self, rows: Sequence[Row]) -> NDArray[np.float64]:
        if not rows:
            return self._information()
        earlier = ["", *(row.word for row in rows)]
        letters = np.maximum.reduce([self._letters.settled(w, self._any_letter) for w in earlier])
        places = np.maximum.reduce([self._places.settled(w, self._known_letter) for w in earlier])
        settled = letters + places
        gain = _READABLE * (settled > 0).mean(axis=1) + _EACH_SETTLED * settled.mean(axis=1)
        # A test whose answer is plain from the words that are left teaches less.
        information = self._information()
        gain *= information >= _LEAST_SHARE * information.max()
        return np.asarray(information + gain * (1 + information.clip(max=1)) / 2).round(9)

    def _information(self) -> NDArray[np.float64]:
        """In bits, for each word."""
        clues = (WORD_LENGTH + 1) ** 2
        codes = self._letters.count * (WORD_LENGTH + 1) + self._places.count
        cells = codes + clues * np.arange(len(codes))[:, None]
        shares = np.bincount(cells.ravel()).take(cells) / codes.shape[1]
        return np.asarray(-np.log2(shares).mean(axis=1))
