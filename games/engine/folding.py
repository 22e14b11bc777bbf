"""Folding to A to Z by a rule's name, as release 1.0.0 offered it. See `alphabets` for the rest."""

from games.engine.alphabets import Alphabet, languages, named
from games.engine.rules import WORD_LENGTH

FOLDINGS = {
    name: dict(rule.split("=") for rule in named(name).folds.split()) for name in languages.FOLDINGS
}


def fold(text: str, folding: Alphabet | str = "plain") -> str:
    return named(folding).fold(text)


def is_letters(folded: str) -> bool:
    return folded.isascii() and folded.isalpha()


def is_word(folded: str) -> bool:
    return len(folded) == WORD_LENGTH and is_letters(folded)
