"""The solver's words and figures as a template shows them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from games.dictionaries.editions import Lexicon
from games.engine.rules import COLOUR_NAMES, GREEN, WORD_LENGTH, Rules, score
from games.engine.solver import Suggestion
from games.play import board

MOST_GROUPS = 8
FEW = 12
"""This many candidates or fewer are named."""


class Listing(NamedTuple):
    total: int
    spellings: list[str]

    @property
    def unlisted(self) -> int:
        return self.total - len(self.spellings)


def listing(words: Sequence[str], lexicon: Lexicon, *, most: int) -> Listing:
    # A challenge's word is a candidate whatever its role.
    fit = (word for word in words if word not in lexicon.never_suggested)
    return Listing(len(words), [lexicon.display(word) for word in islice(fit, most)])


def if_few(words: Sequence[str], lexicon: Lexicon) -> Listing:
    return listing(words, lexicon, most=FEW if len(words) <= FEW else 0)


class ClueGroup(NamedTuple):
    """The candidates that would give a guess the same clue."""

    line: board.Line
    size: int


@dataclass(frozen=True)
class Advice:
    suggestion: Suggestion
    line: board.Line
    spelling: str
    groups: list[ClueGroup]
    """The largest few, largest first."""

    @property
    def candidates(self) -> int:
        return sum(self.suggestion.split.values())

    @property
    def largest(self) -> int:
        return self.groups[0].size

    @property
    def other_groups(self) -> int:
        return len(self.suggestion.split) - len(self.groups)

    @property
    def win_percent(self) -> int:
        """Rounded down, so that a chance short of certain is never 100."""
        return math.floor(round(100 * self.suggestion.win_chance, 6))


def advice(suggestion: Suggestion, lexicon: Lexicon) -> Advice:
    word = suggestion.word
    largest = islice(suggestion.split.items(), MOST_GROUPS)
    groups = [
        ClueGroup(board.line(0, word, clue, alphabet=lexicon.alphabet), size)
        for clue, size in largest
    ]
    return Advice(
        suggestion, board.line(0, word, alphabet=lexicon.alphabet), lexicon.display(word), groups
    )


def found(word: str, lexicon: Lexicon) -> board.Line:
    return board.line(0, word, GREEN * WORD_LENGTH, alphabet=lexicon.alphabet)


def true_line(rules: Rules, secret: str, word: str, lexicon: Lexicon) -> board.Line:
    """A row of a finished game, with its tiles in their true colours."""
    colours = [COLOUR_NAMES[colour] for colour in score(secret, word)]
    return board.line(0, word, rules.clue(secret, word), colours, alphabet=lexicon.alphabet)
