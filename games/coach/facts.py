"""Facts in words. Each is a whole sentence, so no translation has to fit inside another."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games import preferences
from games.coach.claims import Checkable, Proved, Sentence, Statements, join
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction import Fact, FactKind
from games.engine.deduction.facts import Claim, follows_from, joined
from games.engine.deduction.knowledge import Among, Statement

Standing = Callable[[Statements], Checkable]
"""What a sentence claims of its statements: that they are proved, say, or only supposed."""
Rank = Callable[[str], int]
"""Where a letter comes in a list."""

# Where "and" changes before one letter: Spanish says "A e I", and Italian "A ed E".
_BEFORE_ITS_OWN_SOUND = {"es": (" y ", "I", " e "), "it": (" e ", "E", " ed ")}


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    if not others:
        return last
    # Translators: the end of a list, as in "1, 2 and 3".
    ending = _("%(others)s and %(last)s")
    usual, letter, before_it = _BEFORE_ITS_OWN_SOUND.get(preferences.language(), ("", None, ""))
    if last == letter:
        ending = ending.replace(usual, before_it)
    return ending % {"others": ", ".join(others), "last": last}


def _isolated(texts: Iterable[str], alphabet: Alphabet) -> list[str]:
    """Right-to-left ones are isolated, or a list would run backwards."""
    form = "\N{RIGHT-TO-LEFT ISOLATE}{}\N{POP DIRECTIONAL ISOLATE}"
    return list(map(form.format, texts) if alphabet.direction == "rtl" else texts)


def capitals(letters: Iterable[str], alphabet: Alphabet) -> list[str]:
    return _isolated(map(alphabet.upper, letters), alphabet)


def shown(word: str, alphabet: Alphabet) -> str:
    [isolated] = _isolated([alphabet.show(word)], alphabet)
    return isolated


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


def letters(some: Iterable[str], alphabet: Alphabet) -> str:
    """A list such as "A, E and T"."""
    return listed(capitals(some, alphabet))


def named(claims: Iterable[Claim], alphabet: Alphabet) -> str:
    """Claims of letters as a list, such as "C, P and a second E"."""
    # Translators: an item in a list of letters, as in "C, P and a second E".
    again = _("a second %(letter)s")
    names = (
        (letters(claim.letter, alphabet), claim.copies)
        for claim in sorted(claims, key=lambda claim: claim.copies)
    )
    forms = {1: "%(letter)s", 2: again, 3: _("a third %(letter)s")}
    return listed(dict.fromkeys(forms[min(copies, 3)] % {"letter": name} for name, copies in names))


def sentences(
    statements: Collection[Statement],
    alphabet: Alphabet = A_TO_Z,
    standing: Standing = Proved,
    order: str = "",
) -> list[Sentence]:
    """The most useful first, with facts that can share a sentence joined.

    A list of letters follows `order`, which is the rows being read, and then the alphabet.
    """
    certain = joined([each for each in statements if isinstance(each, Fact)])
    amongs = dict.fromkeys(each for each in statements if isinstance(each, Among))
    rank = (order + alphabet.letters).index
    return [
        *(Sentence(_among(among, alphabet, rank), [standing([among])]) for among in amongs),
        *(Sentence(_certain(some, alphabet, rank), [standing(some)]) for some in _grouped(certain)),
    ]


def text(
    statements: Collection[Statement],
    alphabet: Alphabet,
    standing: Standing = Proved,
    order: str = "",
) -> Sentence:
    return join(sentences(statements, alphabet, standing, order))


def _among(among: Among, alphabet: Alphabet, rank: Rank) -> str:
    claims = sorted(among.claims, key=lambda claim: rank(claim.letter))
    first, second, *others = claims
    one, other = capitals((first.letter, second.letter), alphabet)
    if first.position is not None and second.position is not None:
        if not among.exact:
            sentence = _("%(one)s is %(place)s or %(other_place)s.")
        elif one == other:
            sentence = _("%(one)s is %(place)s or %(other_place)s, but not both.")
        else:
            sentence = _(
                "Either %(one)s is %(place)s or %(other)s is %(other_place)s, but not both."
            )
        return sentence % {
            "one": one,
            "place": places(first.position),
            "other": other,
            "other_place": places(second.position),
        }
    if not (first.true and second.true):
        sentence = _("%(letters)s are both in the word, or both out.")
        return sentence % {"letters": listed((one, other))}
    if first.copies == second.copies == 1 and not others:
        sentence = _("Either %(one)s or %(other)s is in the word, but not both.")
        return sentence % {"one": one, "other": other}
    by_number = (
        _("Just one of %(letters)s is in the word."),
        _("Just two of %(letters)s are in the word."),
        _("Just three of %(letters)s are in the word."),
        _("Just four of %(letters)s are in the word."),
    )
    return by_number[among.number - 1] % {"letters": named(claims, alphabet)}


def _grouped(facts: Collection[Fact]) -> Iterable[list[Fact]]:
    """The facts of each sentence."""
    groups = defaultdict[object, list[Fact]](list)
    for fact in facts:
        if fact.kind in (FactKind.PRESENT, FactKind.ABSENT):
            groups[fact.kind].append(fact)
        elif fact.kind in (FactKind.ELSEWHERE, FactKind.NOT_AT):
            is_placed = any(f.kind is FactKind.AT and f.letter == fact.letter for f in facts)
            groups[fact.letter].append(fact._replace(kind=FactKind.NOT_AT) if is_placed else fact)
        elif fact.kind is not FactKind.TWICE or not follows_from(fact, facts):
            groups[fact.kind, fact.letter].append(fact)
    return groups.values()


def _certain(facts: list[Fact], alphabet: Alphabet, rank: Rank) -> str:
    kind, letter, _position = facts[0]
    if kind in (FactKind.PRESENT, FactKind.ABSENT):
        return _in_or_out(kind, {fact.letter for fact in facts}, alphabet, rank)
    names = {"letter": letters(letter, alphabet)}
    if positions := sorted({fact.position for fact in facts if fact.position is not None}):
        names["place"] = places(*positions)
    match kind:
        case FactKind.AT:
            return _("%(letter)s is %(place)s.") % (
                names | {"place": listed(map(places, positions))}
            )
        case FactKind.ELSEWHERE:
            return _("%(letter)s is in the word, but not %(place)s.") % names
        case FactKind.NOT_AT:
            return _("%(letter)s is not %(place)s.") % names
        case FactKind.TWICE:
            return _("%(letter)s is in the word at least twice.") % names
        case _:
            return _("%(letter)s is in the word exactly once.") % names


def _in_or_out(kind: FactKind, some: set[str], alphabet: Alphabet, rank: Rank) -> str:
    others = [letter for letter in alphabet.letters if letter not in some]
    if kind is FactKind.PRESENT:
        said = ngettext("%(letters)s is in the word.", "%(letters)s are in the word.", len(some))
    elif len(some) > 2 * len(others):
        # Translators: %(letters)s may be one letter, or a list.
        said = _("Every letter but %(letters)s is out.")
        return said % {"letters": letters(sorted(others, key=rank), alphabet)}
    else:
        said = ngettext("%(letters)s is out.", "%(letters)s are out.", len(some))
    return said % {"letters": letters(sorted(some, key=rank), alphabet)}


def stored(statement: Statement) -> str:
    """As `Game.hinted` keeps it: "at:a:2", or "exactly:1:s..1.1,t..1.1" for an Among."""
    if isinstance(statement, Fact):
        kind, letter, position = statement
        return f"{kind}:{letter}:{_optional(position)}"
    claims = (f"{c.letter}.{_optional(c.position)}.{c.copies}.{c.true:d}" for c in statement.claims)
    return f"{'exactly' if statement.exact else 'least'}:{statement.number}:{','.join(claims)}"


def _optional(position: int | None) -> str:
    return "" if position is None else str(position)


def restored(saved: str) -> Statement:
    kind, second, third = saved.split(":")
    if kind not in ("exactly", "least"):
        return Fact(FactKind(kind), second, int(third) if third else None)
    claims = (
        Claim(letter, int(position) if position else None, int(copies), true == "1")
        for letter, position, copies, true in (claim.split(".") for claim in third.split(","))
    )
    return Among(tuple(claims), int(second), exact=kind == "exactly")
