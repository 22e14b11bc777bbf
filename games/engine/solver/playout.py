"""Playing games by following a strategy, one clue at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from games.engine.rules import Clue, Row, Rules

Strategy = Callable[[Sequence[Row]], str | None]
"""Names the next guess, given only the rows so far."""


def play_all(
    rules: Rules, strategy: Strategy, secrets: Sequence[str], opener: str | None = None
) -> Iterator[list[str]]:
    """The guesses that find each secret, going on past the last allowed one if need be.

    Games that have had the same clues share one question to the strategy.
    """

    def play(rows: list[Row], hidden: Sequence[str], guess: str | None) -> Iterator[list[str]]:
        guess = guess or strategy(rows)
        if guess is None:
            raise ValueError("The secret is not among the words that the solver knows.")
        groups: dict[Clue, list[str]] = defaultdict(list)
        for secret in hidden:
            if secret == guess:
                yield [*(row.word for row in rows), guess]
            else:
                groups[rules.clue(secret, guess)].append(secret)
        for clue, group in groups.items():
            yield from play([*rows, Row(guess, clue)], group, None)

    return play([], secrets, opener)
