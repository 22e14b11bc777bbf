import json
import random
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine import puzzles
from games.engine.alphabets import Alphabet
from games.engine.deduction.steps import Difficulty
from games.engine.rules import Counts
from games.management.commands._solving import lexicon_of
from games.models import Grade
from games.puzzles import supply, walkthrough


class Command(BaseCommand):
    help = "Makes puzzles, and prints each with its solution. It stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--language", metavar="LANG", default="en", help="default: en")
        parser.add_argument("--grade", choices=Grade.values, default="easy", help="default: easy")
        parser.add_argument("--seed", type=int, metavar="N", help="to get the same ones again")
        parser.add_argument("--count", type=int, metavar="N", default=1, help="default: 1")
        parser.add_argument("--json", action="store_true", help="an object on each line")

    def handle(self, *args: Any, **given: Any) -> None:
        if given["count"] < 1:
            raise CommandError("--count must be 1 or more.")
        lexicon = lexicon_of(given["language"])
        words, alphabet = supply.words(lexicon), lexicon.alphabet
        chance, grade = random.Random(given["seed"]), Difficulty[given["grade"].upper()]
        for _ in range(given["count"]):
            try:
                puzzle = puzzles.make(words, grade, chance, alphabet=alphabet)
            except puzzles.NoPuzzle as error:
                raise CommandError(f"{lexicon.name}: {error}") from None
            data = _data(puzzle, list(walkthrough.steps(puzzle.secret, puzzle.rows, alphabet)))
            lines = (
                [json.dumps(data, ensure_ascii=False)] if given["json"] else _text(data, alphabet)
            )
            self.stdout.write("".join(f"{line}\n" for line in lines))


def _data(puzzle: puzzles.MadePuzzle, steps: Sequence[walkthrough.Step]) -> dict[str, Any]:
    return {
        "secret": puzzle.secret,
        "rows": [
            {"word": word, "green": clue.green, "yellow": clue.yellow}
            for word, clue in puzzle.rows
            if isinstance(clue, Counts)
        ],
        "steps": [
            {
                "reason": step.kind,
                "text": f"{step.explanation.reason} {step.explanation.conclusion}",
            }
            for step in steps
        ],
    }


def _text(data: dict[str, Any], alphabet: Alphabet) -> Iterator[str]:
    for number, row in enumerate(data["rows"], 1):
        word = alphabet.show(row["word"])
        yield f"{number}  {word}  {row['green']} green, {row['yellow']} yellow"
    yield ""
    yield from (f"- {step['text']}" for step in data["steps"])
    yield f"The word is {alphabet.show(data['secret'])}."
    yield ""
