"""Which nicknames a group takes, and those that it makes up."""

import secrets
from collections.abc import Iterable
from itertools import count
from unicodedata import normalize

import regex
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games import names, preferences
from games.dictionaries import editions
from games.dictionaries.offensive import may_offend
from games.models import Dictionary, Group, Naming, Room

_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_HUMPS = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_NAME_AND_INITIAL = regex.compile(r"\p{Lu}\p{Ll}{2,} \p{Lu}\.?")
_SPELT_OUT = regex.compile(r"\b\w(?: \w){2,}\b")
_STRETCHED = regex.compile(r"(\w)\1{2,}", regex.IGNORECASE)
_SIGNS_IN_A_WORD = regex.compile(r"(?<=\p{L})[013457@$!]+(?=\p{L})|[@$]")
_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")
_CYRILLIC, _LATIN = "АВЕКМНОРСТХІаеорсухі", "ABEKMHOPCTXIaeopcyxi"


def of(group_id: int) -> str:
    return Room.objects.filter(pk=group_id).values_list("naming", flat=True).first() or Naming.TYPED


def require_polite(nickname: str, group: Group) -> None:
    """In the language of the words, and in that of the pages: a French class may be in Leeds."""
    spoken = Dictionary.objects.filter(language=preferences.language(), is_active=True)
    words = _words_in(nickname)
    for dictionary in {group.dictionary, *spoken}:
        lexicon = editions.latest(dictionary)
        if any(may_offend(word, lexicon) for word in words):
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


def made_up(group: Group, others: Iterable[str]) -> str:
    """An animal that nobody has, with a number once they run out. It is no word of the lesson."""
    taken, alphabet = list(others), editions.latest(group.dictionary).alphabet
    latest = group.rounds.order_by("-number").values_list("words", flat=True).first()
    lesson = {secret for secret, *_rest in latest or ()}
    every = _animals(group.dictionary.language)
    animals = [each for each in every if alphabet.fold(each) not in lesson] or [_("A guest")]
    secrets.SystemRandom().shuffle(animals)
    offers = (f"{each} {lap}" if lap > 1 else each for lap in count(1) for each in animals)
    return next(each for each in offers if each not in taken and names.is_distinct(each, taken))


def _animals(language: str) -> list[str]:
    is_translated = language in dict(settings.LANGUAGES)
    with translation.override(language if is_translated else translation.get_language()):
        # Translators: nicknames that are given to children, with commas between them. Use short,
        # single words with a capital. Put another animal in place of one that is used as an insult.
        listed = _(
            "Otter, Panda, Koala, Falcon, Dolphin, Tiger, Lynx, Penguin, Robin, Fox, Owl, Lion, "
            "Eagle, Zebra, Gecko, Puma, Jaguar, Toucan, Flamingo, Hedgehog, Squirrel, Badger, "
            "Gazelle, Leopard, Cheetah, Kangaroo, Swan, Wolf, Bison, Lemur, Heron, Pelican, "
            "Orca, Reindeer, Puffin, Alpaca"
        )
    return [name.strip() for name in listed.split(",")]
