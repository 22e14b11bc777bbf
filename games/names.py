"""The names that players type: each can be seen, and a nickname can be told from the others."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

import regex
from django.utils.translation import gettext as _

from games.refusals import Conflict

# Beside spaces: the Hangul fillers, the empty Braille cell, and two placeholders.
_BLANKS = regex.compile(r"[\s\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]+")
# These could hide or reorder the text around them. Emoji need the joiner and the selector.
_HIDDEN = regex.compile(r"(?![\u200d\ufe0f])[\p{Default_Ignorable_Code_Point}\p{Other}]")
_INK = regex.compile(r"[\p{Letter}\p{Number}\p{Punctuation}\p{Symbol}]")
# A second dot on an i is drawn on top of the first.
_NO_DIFFERENCE = regex.compile(r"\p{Default_Ignorable_Code_Point}|(?<=\p{Soft_Dotted})\u0307")


class BadName(Conflict):
    status = 422


class Taken(BadName):
    pass


def visible(text: str) -> str:
    """Without what cannot be seen. It is empty if nothing can."""
    shown = " ".join(_HIDDEN.sub("", _BLANKS.sub(" ", text)).split())
    return shown if _INK.search(shown) else ""


def is_distinct(nickname: str, others: Iterable[str]) -> bool:
    looks = _looks(nickname)
    return not any(looks & _looks(other) for other in others)


def require_distinct(nickname: str, others: Iterable[str]) -> None:
    if not is_distinct(nickname, others):
        raise Taken(_("Someone here has that nickname, or one that looks like it. Choose another."))


def _looks(nickname: str) -> set[tuple[int, str]]:
    """As typed, in small letters and in capitals. Kept apart, Ian matches lan but not Lan."""
    plain = normalize("NFKC", visible(nickname))
    return set(enumerate(map(_skeleton, (plain, plain.casefold(), plain.upper()))))


def _skeleton(text: str) -> str:
    """The same for texts that look alike, as Unicode's standard UTS 39 defines it."""
    shapes = normalize("NFD", "".join(map(_shape, normalize("NFD", text))))
    return " ".join(_NO_DIFFERENCE.sub("", shapes).split())


@lru_cache(maxsize=4096)
def _shape(character: str) -> str:
    """A family of look-alikes has one head, which lists the rest. They list only the head."""
    match _look_alikes(character):
        case [other] if len(other) == 1 and _look_alikes(other) == [character]:
            return min(character, other)
        case [head]:
            return head
    return character


def _look_alikes(character: str) -> list[str]:
    from confusable_homoglyphs import confusables  # Its tables are large, and seldom needed.

    found = confusables.is_confusable(character) or []
    return [glyph["c"] for each in found for glyph in each["homoglyphs"]]
