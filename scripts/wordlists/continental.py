"""The languages that come from hunspell. Answers are drafted from their common base forms."""

from pathlib import Path

from scripts.wordlists.hunspell import HUNSPELL, Hunspell
from scripts.wordlists.recipe import Draft, Recipe, lower_case, playable, read_words, zipf

ITALIAN_LIST = Path("/usr/share/dict/italian")
SPANISH_LIST = Path("/usr/share/dict/spanish")
GERMAN_LIST = Path("/usr/share/dict/ngerman")
DUTCH_LIST = Path("/usr/share/dict/dutch")


def _common(words: set[str], language: str, least: float = 2.8) -> set[str]:
    """A word ten times commoner in English owes its frequency to English quotations."""
    return {word for word in words if zipf(word, language) >= max(least, zipf(word, "en") - 1)}


def _italian() -> Draft:
    hunspell = Hunspell("it_IT")
    inflecting = lower_case(hunspell.stems("^/"))
    guesses = lower_case(hunspell.forms() | playable(read_words(ITALIAN_LIST)))
    return Draft(_common(inflecting, "it"), guesses)


def _spanish() -> Draft:
    hunspell = Hunspell("es_ES")
    headwords = lower_case(playable(read_words(SPANISH_LIST)))
    # The keyboard has no ñ, and to a Spanish speaker it is not an n with an accent.
    base_forms = {word for word in hunspell.stems() & headwords if "ñ" not in word}
    return Draft(_common(base_forms, "es"), lower_case(hunspell.forms()) | headwords)


def _french() -> Draft:
    hunspell = Hunspell("fr")
    base_forms = lower_case(hunspell.stems(r"po:(nom|adj|adv|prep|nb|v[123])(?!.*is:pl)"))
    return Draft(_common(base_forms, "fr"), lower_case(hunspell.forms()))


def _german() -> Draft:
    hunspell = Hunspell("de_DE", "german")
    forms = hunspell.forms() | playable(read_words(GERMAN_LIST), "german")
    guesses = {word for word in forms if word[1:].islower()}
    return Draft(_common(hunspell.stems() & guesses, "de"), guesses)


def _portuguese() -> Draft:
    european = Hunspell("pt_PT")
    base_forms = lower_case(european.stems(r"CAT=(nc|adj|a_nc|adv|card|v,T=inf)\b(?!.*N=p)"))
    # The Brazilian dictionary has thousands of words that nobody uses.
    brazilian = {word for word in Hunspell("pt_BR").forms() if zipf(word, "pt") > 0}
    return Draft(_common(base_forms, "pt"), lower_case(european.forms() | brazilian))


def _dutch() -> Draft:
    hunspell = Hunspell("nl")
    inflecting = lower_case(hunspell.stems("^/"))
    guesses = lower_case(hunspell.forms() | playable(read_words(DUTCH_LIST)))
    return Draft(_common(inflecting, "nl", least=3.0), guesses)


ITALIAN = Recipe(_italian, {"hunspell-it": HUNSPELL / "it_IT.dic", "witalian": ITALIAN_LIST})
SPANISH = Recipe(_spanish, {"hunspell-es": HUNSPELL / "es_ES.dic", "wspanish": SPANISH_LIST})
# The other French packages install a smaller fr.dic, so look for a file that only this one has.
FRENCH = Recipe(
    _french,
    {"hunspell-fr-comprehensive": Path("/usr/share/doc/hunspell-fr-comprehensive/copyright")},
)
GERMAN = Recipe(_german, {"hunspell-de-de": HUNSPELL / "de_DE.dic", "wngerman": GERMAN_LIST})
PORTUGUESE = Recipe(
    _portuguese,
    {"hunspell-pt-pt": HUNSPELL / "pt_PT.dic", "hunspell-pt-br": HUNSPELL / "pt_BR.dic"},
)
DUTCH = Recipe(_dutch, {"hunspell-nl": HUNSPELL / "nl.dic", "wdutch": DUTCH_LIST})
