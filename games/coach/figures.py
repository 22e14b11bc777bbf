"""The solver's part of a review. It is slow, so the page asks for it once it is drawn."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach import display, remarks
from games.coach.positions import GameSoFar
from games.engine.review import GRADE_LIMITS, RowReview, review
from games.play import board


@dataclass(frozen=True)
class Figures:
    """One of the player's rows."""

    of: RowReview
    choice: board.Line | None
    """The solver's guess with the clue that it would have had, if it is not the player's."""
    choice_won: bool
    choice_left: display.Listing

    @property
    def fortune(self) -> str:
        names = {"lucky": _("Lucky"), "even": _("As expected"), "unlucky": _("Unlucky")}
        return names[self.of.fortune]

    @property
    def usually_left(self) -> float:
        return remarks.rounded(self.of.expected_after)

    @property
    def is_worse(self) -> bool:
        """By more than a player could notice."""
        return round(self.of.guesses_lost, 9) > GRADE_LIMITS["best"]

    @property
    def beat_the_solver(self) -> bool:
        return round(self.of.played.expected, 2) < round(self.of.best.expected, 2)


class SolverRow(NamedTuple):
    line: board.Line | None
    """None for a challenge's word that is never suggested."""
    left: int


class SolversView(NamedTuple):
    figures: list[Figures]
    path: list[SolverRow]


def of(game: GameSoFar, secret: str) -> SolversView:
    guesses = [row.word for row in game.rows]
    found = review(game.solver, secret, guesses, replace(game.options("average"), effort="quick"))
    options, path = replace(game.options(), extra=secret, hard=False), found.solver_path
    left = (game.solver.candidates(path[: n + 1], options).words for n in range(len(path)))
    return SolversView(
        [_figures(game, secret, row) for row in found.rows],
        [
            SolverRow(_suggested(game, secret, row.word), len(words))
            for row, words in zip(path, left, strict=True)
        ],
    )


def _figures(game: GameSoFar, secret: str, row: RowReview) -> Figures:
    best = row.best.word
    return Figures(
        row,
        choice=None if best == row.row.word else _suggested(game, secret, best),
        choice_won=best == secret,
        choice_left=display.if_few(row.best_after, game.lexicon),
    )


def _suggested(game: GameSoFar, secret: str, word: str) -> board.Line | None:
    if word in game.lexicon.never_suggested:
        return None
    return display.true_line(game.rules, secret, word, game.lexicon)
