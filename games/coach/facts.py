"""Facts in words. Each is a whole sentence, so no translation has to fit inside another."""

from collections.abc import Collection, Iterable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction import Fact, FactKind
from games.engine.deduction.facts import in_order


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    if not others:
        return last
    # Translators: the end of a list, as in "1, 2 and 3".
    return _("%(others)s and %(last)s") % {"others": ", ".join(others), "last": last}


def capitals(letters: Iterable[str], alphabet: Alphabet) -> list[str]:
    """Letters for a sentence. Right-to-left ones are isolated, or a list would run backwards."""
    form = "\N{RIGHT-TO-LEFT ISOLATE}{}\N{POP DIRECTIONAL ISOLATE}"
    shown = map(alphabet.upper, letters)
    return list(map(form.format, shown) if alphabet.direction == "rtl" else shown)


def places(*positions: int) -> str:
    names = (
        # Translators: this and the next four fill every %(place)s. Choose one form, such as
        # the "erster" of "an erster Stelle", and build those sentences around it.
        pgettext("place in a word", "first"),
        pgettext("place in a word", "second"),
        pgettext("place in a word", "third"),
        pgettext("place in a word", "fourth"),
        pgettext("place in a word", "fifth"),
    )
    *others, last = (names[position] for position in positions)
    if not others:
        return last
    # Translators: the end of a list of places that a letter is not in, as in "first or third".
    return _("%(others)s or %(last)s") % {"others": ", ".join(others), "last": last}


def sentences(facts: Collection[Fact], alphabet: Alphabet = A_TO_Z) -> list[str]:
    """The most useful first, with facts that can share a sentence joined."""
    shown = (fact._replace(letter=capitals(fact.letter, alphabet)[0]) for fact in in_order(facts))
    return list(dict.fromkeys(_sentences(tuple(shown))))


def _sentences(facts: tuple[Fact, ...]) -> Iterator[str]:
    for kind, letter, position in facts:
        names = {"letter": letter}
        match kind:
            case FactKind.AT:
                assert position is not None
                yield _("%(letter)s is %(place)s.") % (names | {"place": places(position)})
            case FactKind.ELSEWHERE | FactKind.NOT_AT:
                yield _misplaced([fact for fact in facts if fact.letter == letter])
            case FactKind.TWICE:
                yield _("%(letter)s is in the word at least twice.") % names
            case FactKind.ONCE:
                yield _("%(letter)s is in the word exactly once.") % names
            case FactKind.PRESENT | FactKind.ABSENT:
                yield _in_or_out(kind, [fact.letter for fact in facts if fact.kind is kind])


def _misplaced(facts: list[Fact]) -> str:
    """`facts` are all that is being said of one letter."""
    kinds = {fact.kind for fact in facts}
    barred = {f.position for f in facts if f.kind is not FactKind.AT and f.position is not None}
    names = {"letter": facts[0].letter, "place": places(*sorted(barred))}
    if FactKind.ELSEWHERE in kinds and FactKind.AT not in kinds:
        return _("%(letter)s is in the word, but not %(place)s.") % names
    return _("%(letter)s is not %(place)s.") % names


def _in_or_out(kind: FactKind, letters: list[str]) -> str:
    if kind is FactKind.PRESENT:
        text = ngettext("%(letters)s is in the word.", "%(letters)s are in the word.", len(letters))
    else:
        text = ngettext(
            "%(letters)s is not in the word.", "%(letters)s are not in the word.", len(letters)
        )
    return text % {"letters": listed(letters)}


def stored(fact: Fact) -> str:
    """A fact as `Game.hinted` keeps it, such as "at:a:2"."""
    return f"{fact.kind}:{fact.letter}:{'' if fact.position is None else fact.position}"


def restored(text: str) -> Fact:
    kind, letter, position = text.split(":")
    return Fact(FactKind(kind), letter, int(position) if position else None)
