"""The review of a finished game, ready for its page."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.coach import chart, facts, positions, showing
from games.coach.positions import GameSoFar
from games.display import board
from games.engine import deduction
from games.engine.review import RowReview, review
from games.engine.rules import COLOUR_NAMES, Row, score
from games.models import Game

FEW = 12
"""This many candidates or fewer are named."""


@dataclass(frozen=True)
class Turn:
    """One of the player's rows."""

    figures: RowReview
    line: board.Line
    won: bool
    left: showing.Listing
    choice: board.Line | None
    """The solver's guess with the clue that it would have had, if it is not the player's."""
    choice_won: bool
    choice_left: showing.Listing
    by_logic: list[str]
    by_dictionary: list[str]

    @property
    def grade(self) -> str:
        return {
            "best": pgettext("grade of a guess", "Best"),
            "good": pgettext("grade of a guess", "Good"),
            "fair": pgettext("grade of a guess", "Fair"),
            "poor": pgettext("grade of a guess", "Costly"),
        }[self.figures.grade]

    @property
    def fortune(self) -> str:
        names = {"lucky": _("Lucky"), "even": _("As expected"), "unlucky": _("Unlucky")}
        return names[self.figures.fortune]

    @property
    def usually_left(self) -> float:
        expected = self.figures.expected_after
        return round(expected, 1 if expected < FEW else 0)

    @property
    def threw_the_game(self) -> bool:
        return self.figures.played.win_chance == 0 < self.figures.best.win_chance

    @property
    def beat_the_solver(self) -> bool:
        return round(self.figures.played.expected, 2) < round(self.figures.best.expected, 2)


class WrongNote(NamedTuple):
    letter: str
    place: str
    noted: str
    actual: str


class NotedRow(NamedTuple):
    line: board.Line
    mistakes: list[WrongNote]


class SolverRow(NamedTuple):
    line: board.Line | None
    """None for a challenge's word that is never suggested."""
    left: int


@dataclass(frozen=True)
class Report:
    secret: board.Line
    turns: list[Turn]
    notes: int
    wrong_notes: list[NotedRow]
    solver_rows: list[SolverRow]
    chart: chart.Chart

    @property
    def best_guesses(self) -> int:
        return sum(turn.figures.grade == "best" for turn in self.turns)


def of(game: Game) -> Report:
    if not game.is_over:
        raise ValueError("A review would give away the secret of a game under way.")
    position, secret = positions.of(game), game.secret
    guesses = [row.word for row in position.rows]
    found = review(position.solver, secret, guesses, position.options("average"))
    proved = deduction.new_facts(
        position.rows, [row.after for row in found.rows], alphabet=position.alphabet
    )
    turns = [
        _turn(position, secret, number, figures, new)
        for number, (figures, new) in enumerate(zip(found.rows, proved, strict=True), 1)
    ]
    path = found.solver_path
    start, *left = _candidates_along(position, secret, path)
    return Report(
        secret=showing.found(secret, position.lexicon),
        turns=turns,
        notes=len(position.notes),
        wrong_notes=_wrong_notes(game, position),
        solver_rows=[
            SolverRow(_suggested(position, secret, row.word), after)
            for row, after in zip(path, left, strict=True)
        ],
        chart=chart.of([start, *(turn.left.total for turn in turns)], [start, *left]),
    )


def _turn(
    position: GameSoFar, secret: str, number: int, figures: RowReview, new: deduction.NewFacts
) -> Turn:
    word, best = figures.row.word, figures.best.word
    return Turn(
        figures,
        line=_true_line(position, secret, word, number),
        won=word == secret,
        left=_if_few(position, figures.after),
        choice=None if best == word else _suggested(position, secret, best),
        choice_won=best == secret,
        choice_left=_if_few(position, figures.best_after),
        by_logic=[] if word == secret else facts.sentences(new.logic, position.alphabet),
        # Once one candidate is left, its facts would only spell it out.
        by_dictionary=facts.sentences(new.dictionary, position.alphabet)
        if len(figures.after) > 1
        else [],
    )


def _if_few(position: GameSoFar, words: tuple[str, ...]) -> showing.Listing:
    return showing.listing(words, position.lexicon, most=FEW if len(words) <= FEW else 0)


def _true_line(position: GameSoFar, secret: str, word: str, number: int = 0) -> board.Line:
    colours = [COLOUR_NAMES[colour] for colour in score(secret, word)]
    return board.line(
        number, word, position.rules.clue(secret, word), colours, alphabet=position.alphabet
    )


def _suggested(position: GameSoFar, secret: str, word: str) -> board.Line | None:
    return None if word in position.lexicon.never_suggested else _true_line(position, secret, word)


def _candidates_along(position: GameSoFar, secret: str, path: tuple[Row, ...]) -> list[int]:
    options = replace(position.options(), extra=secret, hard=False)
    return [len(position.solver.candidates(path[:n], options).words) for n in range(len(path) + 1)]


def _wrong_notes(game: Game, position: GameSoFar) -> list[NotedRow]:
    wrong = deduction.wrong_notes(
        game.secret, [row.word for row in position.rows], position.notes, alphabet=position.alphabet
    )
    rows = []
    for number, notes in groupby(wrong, key=lambda note: note.tile.row):
        word, clue = position.rows[number - 1]
        line = board.line(
            number, word, clue, game.moves[number - 1].notes, alphabet=position.alphabet
        )
        mistakes = [
            WrongNote(line.shown[at], facts.places(at), COLOUR_NAMES[noted], COLOUR_NAMES[actual])
            for (_row, at), noted, actual in notes
        ]
        rows.append(NotedRow(line, mistakes))
    return rows
