"""What a word means: its definition, and where a player can look it up."""

from urllib.parse import quote

from games.dictionaries import shipped
from games.dictionaries.editions import Lexicon
from games.models.dictionaries import WORD_PLACEHOLDER

# A search goes straight to an exact match, forgives a wrong capital, and else lists near ones.
_WIKTIONARY = f"https://%s.wiktionary.org/w/index.php?search={WORD_PLACEHOLDER}"
_WIKTIONARY_CODES = {"nb": "no", "fil": "tl"}  # Where they differ from a browser's.


def definition(language: str, word: str, stored: str | None) -> str:
    """The one that players see: an editor's, or else the shipped one. It may be empty."""
    return shipped.definitions(language).get(word, "") if stored is None else stored


def to_store(language: str, word: str, text: str) -> str | None:
    """The shipped definition is not stored, so that upgrades go on correcting it."""
    return None if text == definition(language, word, None) else text


def url(lexicon: Lexicon, word: str, address: str | None = None) -> str:
    """The page about a folded word: at an editor's address, or else in its Wiktionary."""
    alphabet = lexicon.alphabet
    # A challenge's own word has no stored spelling, and folding took away its final form.
    spelling = lexicon.spellings.get(word) or alphabet.lower(alphabet.show(word))
    code = lexicon.language.partition("-")[0]
    address = address or _WIKTIONARY % _WIKTIONARY_CODES.get(code, code)
    return address.replace(WORD_PLACEHOLDER, quote(spelling, safe=""))
