"""Whether a typed word can be played at all."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.dictionaries.editions import Lexicon
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.rules import WORD_LENGTH
from games.refusals import BadWord, UnknownWord


def require_letters(word: str, alphabet: Alphabet = A_TO_Z, length: int = WORD_LENGTH) -> None:
    if word and not alphabet.has(word):
        first, last = map(alphabet.upper, (alphabet.letters[0], alphabet.letters[-1]))
        message = _("Use only the letters %(first)s to %(last)s.")
        raise BadWord(message % {"first": first, "last": last})
    if len(word) != length:
        raise BadWord(wrong_length(length))


def wrong_length(length: int) -> str:
    if length == WORD_LENGTH:
        return _("A word has five letters.")
    message = ngettext(
        "This word has %(length)d letter.", "This word has %(length)d letters.", length
    )
    return message % {"length": length}


def require_accepted(word: str, lexicon: Lexicon) -> None:
    require_letters(word, lexicon.alphabet)
    if word not in lexicon.accepted:
        message = _("%(word)s is not in the dictionary.") % {"word": lexicon.alphabet.show(word)}
        raise UnknownWord(message, language=lexicon.language, word=word)
