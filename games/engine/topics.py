"""The lessons by name. Unlike `lessons`, this does not import NumPy."""

from enum import StrEnum


class Topic(StrEnum):
    """In the order of the course. The values are in addresses, and are stored."""

    NO_HITS = "no-hits"
    ONE_LETTER = "one-letter"
    COUNTING = "counting"
    FILLER = "filler"
    PLACING = "placing"
    REPEATS = "repeats"


class Reasoning(StrEnum):
    """What a puzzle turns on, the easiest first. Each value is stored, and is its lesson's too."""

    COUNTING = "counting"
    REPEATS = "repeats"
    COMPARING = "comparing"
    EITHER_OR = "either-or"
    ADDING_UP = "adding-up"
    SUPPOSING = "supposing"
