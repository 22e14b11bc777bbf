"""Advice on a game played anywhere else, from rows that a visitor typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.coach import facts, showing, solvers
from games.dictionaries.editions import Lexicon
from games.display import board
from games.engine.deduction import contradiction
from games.engine.notation import MOST_ROWS, Fault, RowError, parse_rows
from games.engine.rules import Rules
from games.engine.solver import Aim, Options
from games.refusals import Refusal

MOST_LISTED = 600


class BadRows(Refusal):
    status = 422

    def __init__(self, reason: Fault, rows: Sequence[int]) -> None:
        self.rows = rows
        super().__init__(_problem(reason) % {"rows": facts.listed(rows), "most": MOST_ROWS})


def _problem(reason: Fault) -> str:
    problems: dict[Fault, str] = {
        "format": _("Row %(rows)s: give the word and its clue apart, each in its own field."),
        "word": _("Row %(rows)s: a word has five letters of the dictionary’s alphabet."),
        "counts": _("Row %(rows)s: give the numbers of green and yellow letters, from 0 to 5."),
        "colours": _("Row %(rows)s: give five colours, g for green, y for yellow and - for grey."),
        "sum": _("Row %(rows)s: green and yellow cannot add up to more than five."),
        "four-green-one-yellow": _(
            "Row %(rows)s: four green and one yellow is impossible. "
            "The yellow letter has nowhere else to go."
        ),
        "impossible": _("Row %(rows)s: no secret can give this word that clue."),
        "after-win": _("Row %(rows)s: the game was already won in the row before."),
        "too-many": _("The solver takes at most %(most)d rows."),
        "contradiction": _("Rows %(rows)s contradict each other. Check their words and clues."),
    }
    return problems[reason]


@dataclass(frozen=True)
class Solution:
    candidates: showing.Listing
    fallback: bool
    """No answer fits, so the candidates are guess-only words."""
    guesses: list[showing.Advice]
    guesses_left: int
    solved: board.Line | None


def solve(rules: Rules, lexicon: Lexicon, typed: Sequence[str], aim: Aim, hard: bool) -> Solution:
    """`typed` holds rows such as `stare=1,1`. Raises BadRows if they cannot be a game."""
    try:
        rows = parse_rows(rules, typed, lexicon.alphabet)
    except RowError as error:
        raise BadRows(error.reason, error.rows) from None
    solver, options = solvers.for_edition(rules, lexicon.digest), Options(aim=aim, hard=hard)
    words, fallback = solver.candidates(rows, options)
    if not words and (at_odds := contradiction(rows, alphabet=lexicon.alphabet)):
        raise BadRows("contradiction", at_odds)
    won = rows and not rules.misfits(rows[-1].word, rows)
    return Solution(
        candidates=showing.listing(words, lexicon, most=MOST_LISTED),
        fallback=fallback,
        guesses=[showing.advice(each, lexicon) for each in solver.suggest(rows, options)],
        guesses_left=max(0, rules.max_guesses - len(rows)),
        solved=showing.found(rows[-1].word, lexicon) if won else None,
    )
