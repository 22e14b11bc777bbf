"""Hiding a word in its own meaning, in any case, with or without accents, and when inflected.

It knows no grammar, so it goes by likeness. A clue that loses a word too many is still a clue.
"""

import re
import unicodedata
from itertools import pairwise

from games.engine.alphabets import Alphabet
from games.models.groups import RoundWord

GAP = "___"

# Letters with their accents. Chinese and Japanese put no space around a word, so they part words.
_WORD = re.compile(r"(?:[^\W\d_\u2e80-\U0010ffff]|[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2])+")
_ENDINGS = ("s", "es", "x", "en", "er", "ar", "ed", "ing", "ler", "lar")
_VOWELS = "aeiouyаеиоуыяіαεηιοω"
# As part of a phrase these tell nothing, and a meaning is full of them.
_LITTLE_WORDS = re.compile(
    "an|and|at|for|in|of|on|the|to|with|der|die|das|ein|eine|sich|und|zu|de|du|des|en|et|la|le|les"
    "|se|un|une|el|las|los|una|di|gli|il|lo|as|da|do|os|um|uma|een|het|att|ett"
)


def mask(word: RoundWord, alphabet: Alphabet) -> str:
    """The word's meaning, with a gap for the word and for each part of a phrase."""
    meaning = unicodedata.normalize("NFC", word.meaning)
    wholes = _forms("".join(_WORD.findall(word.spelling)), alphabet) | {word.secret}
    parts = _WORD.findall(word.spelling or word.marked)
    telling = (p for p in parts if len(p) > 1 and not _LITTLE_WORDS.fullmatch(p))
    hidden = wholes.union(*(_forms(part, alphabet) for part in telling)) - {""}

    found = [(match.span(), _forms(match[0], alphabet)) for match in _WORD.finditer(meaning)]
    spans = {span for span, forms in found if any(_tells(f, h) for f in forms for h in hidden)}
    for (first, starts), (second, ends) in pairwise(found):  # "Ice cream" for ICECREAM.
        if any(start + end in wholes for start in starts for end in ends):
            spans |= {first, second}
    return _WORD.sub(lambda match: GAP if match.span() in spans else match[0], meaning)


def _forms(text: str, alphabet: Alphabet) -> set[str]:
    """As the game folds it, and with no accent at all: Häuser is both haeuser and hauser."""
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return {alphabet.fold(text), alphabet.fold(bare)}


def _tells(seen: str, hidden: str) -> bool:
    if seen == hidden or seen in _inflections(hidden):
        return True
    if hidden in _inflections(seen) and len(seen) > 2 and not _LITTLE_WORDS.fullmatch(seen):
        return True
    if len(hidden) < 4:
        return False
    if len(hidden) == 4:  # GOLDFISH tells FISH, but DURING does not tell RING.
        return seen.startswith(hidden) or (seen.endswith(hidden) and not hidden.endswith("ing"))
    return hidden in seen or seen.startswith(hidden[: max(5, len(hidden) - 3)])


def _inflections(word: str) -> set[str]:
    stem, last = word[:-1], word[-1:]
    if len(word) < 3:  # Or BE would hide BED and BEEN.
        return {word + "s", word + "es", word + "en"}
    forms = {word + ending for ending in _ENDINGS} | {word + last + "ed", word + last + "ing"}
    if last == "y":
        forms |= {stem + "ies", stem + "ied"}
    if word.endswith(("f", "fe")):
        forms.add(word.removesuffix("e")[:-1] + "ves")
    if last == "e":
        forms |= {stem + "ed", stem + "ing"}
    if last in _VOWELS and len(word) > 3:
        forms |= {stem + vowel for vowel in _VOWELS}
    if last == "а" and len(word) > 3:  # Cyrillic: a plural may have no ending.
        forms.add(stem)
    return forms
