"""Looking back at a finished game: what was skill and what was luck, row by row."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from games.engine.rules import Row
from games.engine.solver import Comparison, Options, Solver, Suggestion, play_all

Grade = Literal["best", "good", "fair", "poor"]
Fortune = Literal["lucky", "even", "unlucky"]

# The most expected guesses that each grade may give away; any more is poor.
GRADE_LIMITS: dict[Grade, float] = {"best": 0.02, "good": 0.15, "fair": 0.4}
FEW_TO_WEIGH = 12
"""A person can weigh a guess against this many candidates."""
_EVEN_LUCK = 0.2
_DEFAULTS = Options(aim="average")


@dataclass(frozen=True)
class RowReview:
    row: Row
    before: tuple[str, ...]
    """The candidates before the row."""
    after: tuple[str, ...]
    """The candidates after it; for the winning row, the secret alone."""
    played: Suggestion
    """The player's guess, with the solver playing on from it."""
    best: Suggestion
    """The solver's choice."""
    best_after: tuple[str, ...]
    """The candidates that the solver's choice would have left."""
    grade: Grade
    luck: float
    """From 0 to 1: the share of candidates for which this guess would have left more, counting
    half of those that would have left as many. A win leaves none. On average it is 0.5."""

    @property
    def guesses_lost(self) -> float:
        """Skill: the expected guesses given away against the solver's choice, never negative."""
        return max(0.0, self.played.expected - self.best.expected)

    @property
    def expected_after(self) -> float:
        """How many candidates the guess was to leave on average, to set beside `after`."""
        return sum(size * size for size in self.played.split.values()) / len(self.before)

    @property
    def fortune(self) -> Fortune:
        if self.luck - 0.5 > _EVEN_LUCK:
            return "lucky"
        # Missing the word is not bad luck if the clue left no more than it usually would.
        is_worse = len(self.after) > round(self.expected_after, 1)
        return "unlucky" if 0.5 - self.luck > _EVEN_LUCK and is_worse else "even"


@dataclass(frozen=True)
class Review:
    rows: tuple[RowReview, ...]
    solver_path: tuple[Row, ...]
    """How the solver, told only the clues, plays the same secret."""


def review(
    solver: Solver, secret: str, guesses: Sequence[str], options: Options = _DEFAULTS
) -> Review:
    """Review a game that is over. Its secret counts as a candidate even if it is no answer."""
    if secret not in solver.candidates([], options).words:
        options = replace(options, extra=secret)
    rows = solver.rules.rows(secret, guesses)
    reviews = tuple(
        _review_row(solver, secret, rows[:number], row, options) for number, row in enumerate(rows)
    )
    choices = {tuple(rows[:number]): each.best.word for number, each in enumerate(reviews)}

    def choose(seen: Sequence[Row]) -> str | None:
        return choices.get(tuple(seen)) or solver.best_guess(seen, options)

    [path] = play_all(solver.rules, choose, [secret])
    return Review(reviews, tuple(solver.rules.rows(secret, path)))


def _review_row(
    solver: Solver, secret: str, earlier: list[Row], row: Row, options: Options
) -> RowReview:
    risk = gamble(solver, earlier, row.word, options)
    comparison = risk or solver.compare(earlier, row.word, options)
    assert comparison, "the secret always fits"
    played, best = comparison
    instead = solver.rules.rows(secret, [best.word])
    return RowReview(
        row,
        before=solver.candidates(earlier, options).words,
        after=solver.candidates([*earlier, row], options).words,
        played=played,
        best=best,
        best_after=solver.candidates([*earlier, *instead], options).words,
        grade="poor" if risk else _grade(played, best),
        luck=_luck(played, row, won=row.word == secret),
    )


def gamble(
    solver: Solver, earlier: Sequence[Row], word: str, options: Options
) -> Comparison | None:
    """The word beside one that was sure to win in time, if it was not, among a few candidates."""
    left = solver.rules.max_guesses - len(earlier)
    candidates = solver.candidates(earlier, options).words
    if not 1 < len(candidates) <= FEW_TO_WEIGH or left < 2:
        return None
    groups = Counter(solver.rules.clue(each, word) for each in candidates)
    if max(groups.values()) < left:  # There would be time to try them one by one.
        return None
    safely = solver.compare(earlier, word, replace(options, aim="safe"))
    return safely if safely and safely.played.win_chance < safely.best.win_chance == 1 else None


def _grade(played: Suggestion, best: Suggestion) -> Grade:
    if played.win_chance == 0 < best.win_chance:
        return "poor"
    lost = round(played.expected - best.expected, 9)
    return next((grade for grade, limit in GRADE_LIMITS.items() if lost <= limit), "poor")


def _luck(played: Suggestion, row: Row, *, won: bool) -> float:
    sizes = list(played.split.values())
    outcomes = [size for size in sizes for _ in range(size)]
    if played.is_candidate:
        outcomes[outcomes.index(1)] = 0
    actual = 0 if won else played.split[row.clue]
    return sum((size > actual) + (size == actual) / 2 for size in outcomes) / len(outcomes)
