"""Turning a word as people spell it into the letters A to Z that the games use."""

import unicodedata

from games.engine.rules import WORD_LENGTH

# Letters that Unicode does not decompose into a base letter and an accent.
_PLAIN = {"æ": "ae", "œ": "oe", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}

FOLDINGS = {
    "plain": _PLAIN,
    "german": _PLAIN | {"ä": "ae", "ö": "oe", "ü": "ue"},
}
_TABLES = {name: str.maketrans(letters) for name, letters in FOLDINGS.items()}


def fold(text: str, folding: str = "plain") -> str:
    """Lower the case and drop accents. Anything that is not a letter stays, to be refused."""
    if text.isascii():
        return text.lower()
    spelled_out = unicodedata.normalize("NFKC", text).lower().translate(_TABLES[folding])
    decomposed = unicodedata.normalize("NFD", spelled_out)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def is_letters(folded: str) -> bool:
    return folded.isascii() and folded.isalpha()


def is_word(folded: str) -> bool:
    return len(folded) == WORD_LENGTH and is_letters(folded)
