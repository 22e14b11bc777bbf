"""The languages that come from hunspell. Answers are drafted from their common base forms."""

from pathlib import Path

from games.engine.alphabets import Alphabet
from scripts.wordlists.hunspell import HUNSPELL, Hunspell
from scripts.wordlists.recipe import Draft, Recipe, lower_case, playable, read_words, zipf

ITALIAN_LIST = Path("/usr/share/dict/italian")
SPANISH_LIST = Path("/usr/share/dict/spanish")
GERMAN_LIST = Path("/usr/share/dict/ngerman")
DUTCH_LIST = Path("/usr/share/dict/dutch")


def _common(words: set[str], language: str, least: float = 2.8) -> set[str]:
    """A word ten times commoner in English owes its frequency to English quotations."""
    return {word for word in words if zipf(word, language) >= max(least, zipf(word, "en") - 1)}


def _italian(alphabet: Alphabet) -> Draft:
    hunspell = Hunspell("it_IT", alphabet)
    inflecting = lower_case(hunspell.stems("^/"))
    guesses = lower_case(hunspell.forms() | playable(read_words(ITALIAN_LIST), alphabet))
    return Draft(_common(inflecting, "it"), guesses)


def _spanish(alphabet: Alphabet) -> Draft:
    hunspell = Hunspell("es_ES", alphabet)
    headwords = lower_case(playable(read_words(SPANISH_LIST), alphabet))
    base_forms = hunspell.stems() & headwords
    return Draft(_common(base_forms, "es"), lower_case(hunspell.forms()) | headwords)


def _french(alphabet: Alphabet) -> Draft:
    hunspell = Hunspell("fr", alphabet)
    base_forms = lower_case(hunspell.stems(r"po:(nom|adj|adv|prep|nb|v[123])(?!.*is:pl)"))
    return Draft(_common(base_forms, "fr"), lower_case(hunspell.forms()))


def _german(alphabet: Alphabet) -> Draft:
    hunspell = Hunspell("de_DE", alphabet)
    forms = hunspell.forms() | playable(read_words(GERMAN_LIST), alphabet)
    guesses = {word for word in forms if word[1:].islower()}
    return Draft(_common(hunspell.stems() & guesses, "de"), guesses)


def _portuguese(alphabet: Alphabet) -> Draft:
    european = Hunspell("pt_PT", alphabet)
    base_forms = lower_case(european.stems(r"CAT=(nc|adj|a_nc|adv|card|v,T=inf)\b(?!.*N=p)"))
    # The Brazilian dictionary has thousands of words that nobody uses.
    brazilian = {word for word in Hunspell("pt_BR", alphabet).forms() if zipf(word, "pt") > 0}
    return Draft(_common(base_forms, "pt"), lower_case(european.forms() | brazilian))


def _dutch(alphabet: Alphabet) -> Draft:
    hunspell = Hunspell("nl", alphabet)
    inflecting = lower_case(hunspell.stems("^/"))
    guesses = lower_case(hunspell.forms() | playable(read_words(DUTCH_LIST), alphabet))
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
