"""Advice on a game played anywhere else, from rows that a visitor typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach import display, facts, solvers
from games.dictionaries.editions import Lexicon
from games.engine.corrections import Correction
from games.engine.notation import MOST_ROWS, Fault, RowError
from games.engine.rules import Rules
from games.engine.solver import Aim, Options
from games.engine.solving import examine
from games.play import board
from games.refusals import Refusal

MOST_LISTED = 600
MOST_RARER = 20
MOST_EXAMPLES = 3


class Offer(NamedTuple):
    """A correction, as the page shows it."""

    correction: Correction
    lines: list[board.Line]
    """The changed rows, with their numbers and new clues."""
    leaves: display.Listing


class Doubt(NamedTuple):
    """The rows that may have a mistyped clue, and what they may have been."""

    rows: list[int]
    offers: list[Offer]

    @property
    def listed(self) -> str:
        return facts.listed(self.rows)


class BadRows(Refusal):
    status = 422

    def __init__(self, reason: Fault, rows: Sequence[int], doubt: Doubt | None = None) -> None:
        self.rows, self.doubt = rows, doubt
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
    candidates: display.Listing
    fallback: bool
    """No answer fits, so the candidates are guess-only words."""
    rarer: display.Listing
    """Guess-only words that fit besides the candidates."""
    guesses: list[display.Advice]
    guesses_left: int
    solved: board.Line | None
    doubt: Doubt | None

    @property
    def is_stuck(self) -> bool:
        return not self.candidates.total and not self.solved


def solve(rules: Rules, lexicon: Lexicon, typed: Sequence[str], aim: Aim, hard: bool) -> Solution:
    """`typed` holds rows such as `stare=1,1`. Raises BadRows if they cannot be a game."""
    solver = solvers.for_edition(rules, lexicon.digest)
    try:
        found = examine(solver, typed, Options(aim=aim, hard=hard, familiar=True))
    except RowError as error:
        raise BadRows(error.reason, error.rows) from None
    offers = [_offer(each, lexicon) for each in found.corrections]
    doubt = Doubt(found.rows_to_check, offers) if offers else None
    if found.contradiction:
        raise BadRows("contradiction", found.contradiction, doubt)
    return Solution(
        candidates=display.listing(found.candidates.words, lexicon, most=MOST_LISTED),
        fallback=found.candidates.fallback,
        rarer=display.listing(found.rarer, lexicon, most=MOST_RARER),
        guesses=[display.advice(each, lexicon) for each in found.suggestions],
        guesses_left=found.guesses_left,
        solved=display.found(found.secret, lexicon) if found.secret else None,
        doubt=doubt,
    )


def _offer(correction: Correction, lexicon: Lexicon) -> Offer:
    lines = [board.line(n, *row, alphabet=lexicon.alphabet) for n, row in correction.changes]
    return Offer(correction, lines, display.listing(correction.words, lexicon, most=MOST_EXAMPLES))
