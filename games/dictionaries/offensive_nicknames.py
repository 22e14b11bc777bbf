"""Refusing a nickname in which a reader would see an offensive word."""

from unicodedata import normalize

import regex
from django.utils.translation import gettext as _

from games import names, preferences
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.dictionaries.offensive import may_offend
from games.models import Dictionary

_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_HUMPS = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_NAME_AND_INITIAL = regex.compile(r"\p{Lu}\p{Ll}{2,} \p{Lu}\.?")
_SPELT_OUT = regex.compile(r"\b\w(?: \w){2,}\b")
_STRETCHED = regex.compile(r"(\w)\1{2,}", regex.IGNORECASE)
_SIGNS_IN_A_WORD = regex.compile(r"(?<=\p{L})[013457@$!]+(?=\p{L})|[@$]")
_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")
_CYRILLIC, _LATIN = "АВЕКМНОРСТХІаеорсухі", "ABEKMHOPCTXIaeopcyxi"


def require_polite(nickname: str, lexicon: Lexicon) -> None:
    """In the language of the words, and in that of the pages: a French class may be in Leeds."""
    spoken = Dictionary.objects.filter(language=preferences.language(), is_active=True)
    words = _words_in(nickname)
    for each in (lexicon, *map(editions.latest, spoken.exclude(language=lexicon.language))):
        if any(may_offend(word, each) for word in words):
            raise names.BadName(_("That word may offend. Choose another."))


def _words_in(nickname: str) -> set[str]:
    """What a reader might see in it. Never a part of a word, so Cassandra is only Cassandra."""
    typed = normalize("NFKC", nickname).replace("\u200d", "").replace("\ufe0f", "")
    readings = {
        typed,
        regex.sub(r"\p{M}", "", normalize("NFD", typed)),
        _SIGNS_IN_A_WORD.sub(lambda signs: signs[0].translate(_AS_LETTERS), typed),
    }
    if regex.search(r"\p{Latin}", typed) and regex.search(r"\p{Cyrillic}", typed):
        readings.add(typed.translate(str.maketrans(_CYRILLIC, _LATIN)))
        readings.add(typed.translate(str.maketrans(_LATIN, _CYRILLIC)))
    words: set[str] = set()
    for reading in readings:
        pieces = _LETTERS.findall(reading)
        words.update(pieces, _LETTERS.findall(_HUMPS.sub(" ", reading)))
        words.update(run.replace(" ", "") for run in _SPELT_OUT.findall(" ".join(pieces)))
        if not _NAME_AND_INITIAL.fullmatch(typed):  # A class with two Anas has an Ana L.
            words.add("".join(pieces))
    return words | {_STRETCHED.sub(kept, word) for word in words for kept in (r"\1", r"\1\1")}
