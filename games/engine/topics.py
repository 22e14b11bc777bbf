"""The lessons by name. Unlike `lessons`, this does not import NumPy."""

from enum import StrEnum


class Topic(StrEnum):
    """In the order in which they are taught. The values are in addresses, and are stored."""

    NO_HITS = "no-hits"
    ONE_LETTER = "one-letter"
    COUNTING = "counting"
    FILLER = "filler"
    PLACING = "placing"
    REPEATS = "repeats"
    COMPARING = "comparing"
    EITHER_OR = "either-or"
    ADDING_UP = "adding-up"
    SUPPOSING = "supposing"


COURSE = tuple(Topic)[:6]
"""What a newcomer is offered."""
FURTHER = tuple(Topic)[6:]
"""What Medium, Hard and Expert puzzles need besides."""


class Reasoning(StrEnum):
    """What a puzzle turns on, the easiest first. Each value is stored, and is its lesson's too."""

    COUNTING = "counting"
    REPEATS = "repeats"
    COMPARING = "comparing"
    EITHER_OR = "either-or"
    ADDING_UP = "adding-up"
    SUPPOSING = "supposing"
