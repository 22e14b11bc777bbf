"""The limit on a dictionary's size. A word that has been removed does not count."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.dictionaries.reading.words import MOST_WORDS
from games.models import Dictionary, Role
from games.refusals import EditRefused


def obstacle(dictionary: Dictionary, *, adding: int) -> str:
    """Why the dictionary cannot grow by so many words, if it cannot."""
    if adding > 0 and (size := _size(dictionary) + adding) > MOST_WORDS:
        return _too_many(dictionary, size)
    return ""


@contextmanager
def limited(dictionary: Dictionary) -> Iterator[None]:
    """Use it inside a transaction. A dictionary that is already too large may still shrink."""
    before = _size(dictionary)
    yield
    if (size := _size(dictionary)) > max(before, MOST_WORDS):
        raise EditRefused(_too_many(dictionary, size))


def _size(dictionary: Dictionary) -> int:
    return dictionary.words.exclude(role=Role.REMOVED).count()


def _too_many(dictionary: Dictionary, size: int) -> str:
    return (
        f"That would give {dictionary} {size:,} words, past the limit of {MOST_WORDS:,}. "
        "Remove some words first."
    )
