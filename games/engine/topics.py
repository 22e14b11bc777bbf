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
