"""From a host's text to a word of a round."""

import re
import unicodedata

from django.utils.translation import gettext as _

from games.engine.alphabets import Alphabet
from games.engine.rules import LONGEST, SHORTEST, letters_of
from games.models.games import MOST_MARKS
from games.models.groups import RoundWord

_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘`´′", "'") | dict.fromkeys("‐‑‒–—−־", "-"))


class Unplayable(ValueError):
    """Its text is the reason, for the host to read."""


def round_word(text: str, alphabet: Alphabet, meaning: str = "") -> RoundWord:
    """The text must be the item alone, with no bullet or brackets. The meaning is kept as given."""
    plain = _tidy(unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS))
    phrase = _tidy(alphabet.fold(plain))
    secret = letters_of(phrase)
    if not alphabet.has(secret):
        raise Unplayable(_("Not only letters of this language"))
    if not SHORTEST <= len(secret) <= LONGEST:
        reason = _("Not %(least)d to %(most)d letters long")
        raise Unplayable(reason % {"least": SHORTEST, "most": LONGEST})
    if len(phrase) - len(secret) > MOST_MARKS:
        reason = _("More than %(most)d spaces, hyphens and apostrophes")
        raise Unplayable(reason % {"most": MOST_MARKS})
    spelling = alphabet.lower(plain)[: 4 * LONGEST]  # Any number of accents fold to nothing.
    return RoundWord(
        secret, spelling if spelling != secret else "", meaning, phrase if phrase != secret else ""
    )


def _tidy(text: str) -> str:
    single = re.sub("'+", "'", " ".join(text.split()))
    return re.sub(" ?-[ -]*", "-", single).strip(" -")
