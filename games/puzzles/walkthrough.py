"""A puzzle's solution, step by step, in words and on the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.coach import reasons
from games.dictionaries import editions
from games.engine import puzzles
from games.engine.alphabets import Alphabet
from games.engine.deduction.knowledge import Knowledge
from games.engine.deduction.steps import merged
from games.engine.hindsight import proved_colours
from games.engine.rules import Row, score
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
            colours=" ".join(
                score(secret, row.word) if all(known.pattern) else proved_colours(row.word, known)
                for row in rows
            ),
            pattern="".join(letter or "." for letter in known.pattern),
        )
