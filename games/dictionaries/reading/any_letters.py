"""A stand-in for the alphabet, for finding a file's words before their letters are known."""

import unicodedata
from dataclasses import astuple

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.rules import WORD_LENGTH


class _AnyLetters(Alphabet):
    """Every letter of every script is a letter of its own."""

    def fold(self, text: str) -> str:
        composed = unicodedata.normalize("NFKC", text).lower()
        return "".join(char for char in composed if not unicodedata.category(char).startswith("M"))

    def lower(self, text: str) -> str:
        """Spellings keep their case, since I is not the capital of i in every alphabet."""
        return text

    def has(self, folded: str) -> bool:
        return folded.isalpha()

    def is_word(self, folded: str, length: int = WORD_LENGTH) -> bool:
        return len(folded) == length and folded.isalpha()


ANY_LETTERS = _AnyLetters(*astuple(A_TO_Z))
