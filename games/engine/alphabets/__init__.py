"""A dictionary's letters, as data.

swedish = known("sv")
swedish.fold("HÅLLA")  # "hålla"
"""

from games.engine.alphabets.alphabet import MOST_LETTERS, Alphabet, AlphabetError
from games.engine.alphabets.languages import A_TO_Z, known, named, with_latin_defaults

__all__ = [
    "A_TO_Z",
    "MOST_LETTERS",
    "Alphabet",
    "AlphabetError",
    "known",
    "named",
    "with_latin_defaults",
]
