"""A dictionary's letters, as data.

swedish = known("sv")
swedish.fold("HÅLLA")  # "hålla"
"""

from games.engine.alphabets.alphabet import MOST_LETTERS, Alphabet, AlphabetError
from games.engine.alphabets.languages import A_TO_Z, known, named, of_list, with_latin_defaults
from games.engine.alphabets.proposing import from_letters, propose

__all__ = [
    "A_TO_Z",
    "MOST_LETTERS",
    "Alphabet",
    "AlphabetError",
    "from_letters",
    "known",
    "named",
    "of_list",
    "propose",
    "with_latin_defaults",
]
