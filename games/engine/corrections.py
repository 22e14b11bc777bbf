"""Finding a mistyped clue: the smallest changes to the clues that let some word fit."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.engine.rules import Clue, Counts, Row
from games.engine.solver import Solver

MOST_CORRECTIONS = 6
MOST_ROWS_CHANGED = 3

Changes = tuple[tuple[int, Row], ...]
"""Each changed row's number, from 1, and the row with its new clue."""


class Correction(NamedTuple):
    changes: Changes
    words: tuple[str, ...]
    """The candidates once it is applied, in alphabetical order."""
    fallback: bool
    """No answer would fit, so `words` are other accepted words."""
    slips: int
    """How many small mistakes it would put right."""


def corrections(solver: Solver, rows: Sequence[Row]) -> list[Correction]:
    """The likeliest few corrections among those that change the fewest rows, likeliest first."""
    for most in range(1, MOST_ROWS_CHANGED + 1):
        if found := sorted(_changing(solver, rows, most), key=_unlikeliness):
            limit = _cost(found[0]) + 1
            return [each for each in found[:MOST_CORRECTIONS] if _cost(each) <= limit]
    return []


def slips_from_an_answer(solver: Solver, rows: Sequence[Row]) -> list[Correction]:
    """For rows that only rarer words fit: the single slips that could have ruled an answer out."""
    found = (each for each in _changing(solver, rows, 1) if each.slips == 1 and not each.fallback)
    return sorted(found, key=_unlikeliness)[:MOST_CORRECTIONS]


def slips(typed: Clue, true: Clue) -> int:
    """How many tiles were miscoloured. Swapping the two counts, or two neighbours, is one slip."""
    if isinstance(typed, Counts) and isinstance(true, Counts):
        tiles = max(abs(one - other) for one, other in zip(typed, true, strict=True))
        return min(tiles, 1) if (typed.yellow, typed.green) == true[:2] else tiles
    wrong = [place for place, colour in enumerate(typed) if colour != true[place]]
    neighbours = len(wrong) == 2 and wrong[1] == wrong[0] + 1
    swapped = neighbours and [typed[at] for at in wrong] == [true[at] for at in reversed(wrong)]
    return 1 if swapped else len(wrong)


def _changing(solver: Solver, rows: Sequence[Row], most: int) -> list[Correction]:
    """Every correction of at most so many rows, found by taking each word as the secret."""
    rules, answers = solver.rules, frozenset(solver.answers)
    # A player knows whether they have won, so a word that did not win is not the secret.
    missed = {row.word for row in rows if rules.misfits(row.word, [row])}
    by_changes: dict[Changes, list[str]] = defaultdict(list)
    for word in solver.near_misses(rows, most):
        if word not in missed:
            true = enumerate(rules.rows(word, (row.word for row in rows)), 1)
            by_changes[tuple((n, row) for n, row in true if row != rows[n - 1])].append(word)
    return [
        Correction(
            changes,
            tuple(solver.alphabet.in_order(answers.intersection(words) or words)),
            fallback=answers.isdisjoint(words),
            slips=sum(slips(rows[number - 1].clue, row.clue) for number, row in changes),
        )
        for changes, words in by_changes.items()
    ]


def _cost(correction: Correction) -> int:
    """A secret that is a rare word is about as unlikely as one more slip."""
    return correction.slips + correction.fallback


def _unlikeliness(correction: Correction) -> tuple[int, bool, int, Changes]:
    """Of equally small corrections, the one that leaves more words is more often the true one."""
    return _cost(correction), correction.fallback, -len(correction.words), correction.changes
