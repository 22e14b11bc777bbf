import json
import textwrap
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError

from games.engine.alphabets import Alphabet
from games.engine.notation import RowError, format_clue, format_row
from games.engine.solver import Candidates, Suggestion
from games.engine.solving import Findings, examine
from games.management.commands._solving import SolverCommand

MOST_LISTED = 60
MOST_EXAMPLES = 5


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
            found = examine(solver, given["rows"], options)
        except RowError as error:
            raise CommandError(error) from None
        if not found.candidates.words and not found.secret:
            problem = (
                str(RowError("contradiction", found.contradiction))
                if found.contradiction
                else "No word in the dictionary fits these rows. Check each clue."
            )
            raise CommandError("\n".join([problem, *_corrections(found, alphabet)]))
        if given["json"]:
            self.stdout.write(json.dumps(_as_data(found)))
        elif found.secret:
            self.stdout.write(f"Solved: the secret is {alphabet.show(found.secret)}.")
        else:
            parts = [
                _listing(found.candidates, alphabet),
                _table(found.suggestions, found.guesses_left, alphabet),
                _rarer(found.rarer, alphabet),
                _corrections(found, alphabet),
            ]
            self.stdout.write("\n\n".join(filter(None, map("\n".join, parts))))


def _as_data(found: Findings) -> dict[str, Any]:
    return {
        "candidates": found.candidates.words,
        "fallback": found.candidates.fallback,
        "guesses_left": found.guesses_left,
        "suggestions": [
            asdict(each) | {"split": {format_clue(clue): n for clue, n in each.split.items()}}
            for each in found.suggestions
        ],
        "rarer": found.rarer,
        "corrections": [
            {
                "changes": [
                    {"row": number, "word": row.word, "clue": format_clue(row.clue)}
                    for number, row in each.changes
                ],
                "candidates": each.words,
            }
            for each in found.corrections
        ],
    }


def _listing(candidates: Candidates, alphabet: Alphabet) -> Iterator[str]:
    words = candidates.words
    if candidates.fallback:
        yield "No listed answer fits, so every accepted word is considered."
    yield "1 candidate:" if len(words) == 1 else f"{len(words):,} candidates:"
    yield from _wrapped(words, alphabet)


def _rarer(words: Sequence[str], alphabet: Alphabet) -> Iterator[str]:
    if words:
        total = len(words)
        yield "1 rarer word also fits:" if total == 1 else f"{total:,} rarer words also fit:"
        yield from _wrapped(words, alphabet)


def _wrapped(words: Sequence[str], alphabet: Alphabet) -> Iterator[str]:
    yield from textwrap.wrap(" ".join(map(alphabet.show, words[:MOST_LISTED])), 72)
    if len(words) > MOST_LISTED:
        yield f"and {len(words) - MOST_LISTED:,} more (--json lists them all)"


def _corrections(found: Findings, alphabet: Alphabet) -> Iterator[str]:
    if found.corrections:
        rows = ", ".join(map(str, found.rows_to_check))
        yield f"Rows to check: {rows}. The smallest corrections, likeliest first:"
    for each in found.corrections:
        changes = " and ".join(f"row {number} as {format_row(row)}" for number, row in each.changes)
        words = " ".join(map(alphabet.show, each.words[:MOST_EXAMPLES]))
        unlisted = len(each.words) - MOST_EXAMPLES
        more = f" and {unlisted:,} more" if unlisted > 0 else ""
        yield f"  {changes} leaves {words}{more}{' (rarer)' if each.fallback else ''}"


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
