"""Writing systems, and those that cannot be played with one character to a tile."""

import unicodedata
from collections.abc import Iterable
from functools import cache


@cache
def script_of(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


def obstacle(texts: Iterable[str]) -> str:
    """Why words in these characters cannot be added to a dictionary, if they cannot.

    Alphabet itself allows them, so that the dictionaries and games that are stored still open.
    """
    scripts = set(map(script_of, set().union(*texts))) & _with_vowel_signs()
    if not scripts:
        return ""
    return (
        f"{min(scripts).capitalize()} writes vowels as signs joined to its letters. A tile holds "
        "one letter, so the words would lose their vowels. Use a list in another script."
    )


@cache
def _with_vowel_signs() -> set[str]:
    marks = (char for char in map(chr, range(0x10000)) if unicodedata.category(char)[0] == "M")
    named = {script_of(mark) for mark in marks if "VOWEL SIGN" in unicodedata.name(mark)}
    # Arabic is whole without its signs. Unicode has other names for those of Thai and Thaana.
    return named - {"ARABIC"} | {"THAI", "THAANA"}
