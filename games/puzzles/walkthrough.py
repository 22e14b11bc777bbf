"""A puzzle's solution, step by step, in words and on the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.coach import reasons
from games.dictionaries import editions
from games.engine import puzzles
from games.engine.alphabets import Alphabet
from games.engine.deduction.facts import Claim
from games.engine.deduction.knowledge import Knowledge
from games.engine.deduction.steps import merged
from games.engine.rules import GREEN, GREY, YELLOW, Row, score
from games.models import Game


class Step(NamedTuple):
    kind: str
    explanation: reasons.Explanation
    colours: str
    """For each row, its tiles' colours as far as they are now known: "g.-.. ....y"."""
    pattern: str
    """The letters that are now in place: "b..c."."""


def of(game: Game) -> list[Step]:
    alphabet = editions.load(game.edition_id).alphabet
    return list(steps(game.secret, game.deal.puzzle.rows, alphabet))


def of_each(games: Sequence[Game]) -> list[list[Step]]:
    return [of(game) for game in games]


def steps(secret: str, rows: Sequence[Row], alphabet: Alphabet) -> Iterator[Step]:
    known = Knowledge(alphabet=alphabet)
    for step in merged(puzzles.solve(rows, alphabet=alphabet)):
        known.learn(step.statements)
        yield Step(
            kind=type(step.reason).__name__,
            explanation=reasons.tell(step, rows, alphabet),
            colours=" ".join(_colours(row.word, secret, known) for row in rows),
            pattern="".join(letter or "." for letter in known.pattern),
        )


def _colours(word: str, secret: str, known: Knowledge) -> str:
    shown = ""
    for place, (letter, colour) in enumerate(zip(word, score(secret, word), strict=True)):
        proof = {
            GREEN: [Claim(letter, place)],
            YELLOW: [Claim(letter), Claim(letter, place, true=False)],
            GREY: [Claim(letter, true=False)],
        }[colour]
        shown += colour if all(known.pattern) or all(map(known.giving, proof)) else "."
    return shown
