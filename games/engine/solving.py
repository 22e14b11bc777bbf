"""What can be said of typed rows, for both the solver's page and its command."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine.corrections import Correction, corrections, slips_from_an_answer
from games.engine.deduction import contradiction
from games.engine.notation import parse_rows
from games.engine.solver import Candidates, Options, Solver, Suggestion


@dataclass(frozen=True)
class Findings:
    candidates: Candidates
    rarer: tuple[str, ...]
    """Accepted words that fit besides the candidates. With no rows, none are given."""
    suggestions: list[Suggestion]
    guesses_left: int
    secret: str | None
    """The last row's word, if it won and the other rows agree."""
    contradiction: tuple[int, ...]
    """The numbers of rows that no five letters fit together, if there are any."""
    corrections: Sequence[Correction]
    """Looked for when the game is not won and no answer fits."""

    @property
    def rows_to_check(self) -> list[int]:
        return sorted({number for each in self.corrections for number, _ in each.changes})


def examine(solver: Solver, typed: Iterable[str], options: Options) -> Findings:
    """`typed` holds rows such as `stare=1,1`. Raises RowError if one is malformed or impossible."""
    rules, alphabet = solver.rules, solver.alphabet
    rows = parse_rows(rules, typed, alphabet)
    candidates = solver.candidates(rows, options)
    won = bool(rows) and not rules.misfits(rows[-1].word, rows)
    stuck = not candidates.words and not won
    if stuck:
        offered = corrections(solver, rows)
    else:
        offered = slips_from_an_answer(solver, rows) if candidates.fallback and not won else []
    return Findings(
        candidates=candidates,
        rarer=solver.rarer(rows) if rows and not candidates.fallback else (),
        suggestions=solver.suggest(rows, options),
        guesses_left=max(0, rules.max_guesses - len(rows)),
        secret=rows[-1].word if won else None,
        contradiction=(contradiction(rows, alphabet=alphabet) or ()) if stuck else (),
        corrections=offered,
    )
