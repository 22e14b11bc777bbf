import json
import textwrap
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError

from games.engine.alphabets import Alphabet
from games.engine.deduction import contradiction
from games.engine.notation import RowError, format_clue, parse_rows
from games.engine.solver import Candidates, Suggestion
from games.management.commands._solving import SolverCommand

MOST_LISTED = 60


class Command(SolverCommand):
    help = "Lists the candidates and the best next guesses for a game played anywhere."
    default_aim = "safe"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print JSON, with every candidate")
        parser.add_argument(
            "rows",
            nargs="*",
            metavar="ROW",
            help="stare=1,1 (green, yellow) in Word Code, trace=-ggy- in Secret Word",
        )

    def handle(self, *args: str, **given: Any) -> None:
        solver, options = self.load(given)
        alphabet = solver.alphabet
        try:
            rows = parse_rows(solver.rules, given["rows"], alphabet)
        except RowError as error:
            raise CommandError(error) from None
        candidates = solver.candidates(rows, options)
        if not candidates.words and (at_odds := contradiction(rows, alphabet=alphabet)):
            raise CommandError(RowError("contradiction", at_odds))
        won = bool(rows) and not solver.rules.misfits(rows[-1].word, rows)
        if not candidates.words and not won:
            raise CommandError("No word in the dictionary fits these rows. Check each clue.")
        suggestions = solver.suggest(rows, options)
        left = max(0, solver.rules.max_guesses - len(rows))
        if given["json"]:
            self.stdout.write(json.dumps(_as_data(candidates, suggestions, left)))
        elif won:
            self.stdout.write(f"Solved: the secret is {alphabet.show(rows[-1].word)}.")
        else:
            lines = [*_listing(candidates, alphabet), "", *_table(suggestions, left, alphabet)]
            self.stdout.write("\n".join(lines))


def _as_data(candidates: Candidates, suggestions: list[Suggestion], left: int) -> dict[str, Any]:
    return {
        "candidates": candidates.words,
        "fallback": candidates.fallback,
        "guesses_left": left,
        "suggestions": [
            asdict(each) | {"split": {format_clue(clue): n for clue, n in each.split.items()}}
            for each in suggestions
        ],
    }


def _listing(candidates: Candidates, alphabet: Alphabet) -> Iterator[str]:
    words = candidates.words
    if candidates.fallback:
        yield "No listed answer fits, so every accepted word is considered."
    yield "1 candidate:" if len(words) == 1 else f"{len(words):,} candidates:"
    yield from textwrap.wrap(" ".join(map(alphabet.show, words[:MOST_LISTED])), 72)
    if len(words) > MOST_LISTED:
        yield f"and {len(words) - MOST_LISTED:,} more (--json lists them all)"


def _table(suggestions: list[Suggestion], left: int, alphabet: Alphabet) -> Iterator[str]:
    yield f"Guesses left: {left}"
    yield "Guess  Kind             Expected  Worst    Wins  Groups  Largest"
    for each in suggestions:
        kind = "possible answer" if each.is_candidate else "probe"
        # A chance short of certain must not round up to 100%.
        chance = each.win_chance if each.win_chance == 1 else min(each.win_chance, 0.999)
        yield (
            f"{alphabet.show(each.word)}  {kind:15}  {each.expected:8.2f}  {each.worst:5}"
            f"  {chance:6.1%}  {len(each.split):6}  {max(each.split.values()):7}"
        )
    if suggestions[0].estimated:
        yield "These are estimates: there are too many candidates to play out."
