"""Why a hint is true, in words. These sentences follow the facts that they explain."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.facts import capitals, listed, places, sentences
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction import Fact, Hint, reasons
from games.engine.rules import WORD_LENGTH


def explain(hint: Hint, alphabet: Alphabet = A_TO_Z) -> list[str]:
    reason, said = hint.reason, []
    if reason.known:
        # Translators: %(facts)s, here and elsewhere, is one or more whole sentences.
        text = ngettext(
            "Row %(rows)s shows: %(facts)s", "Rows %(rows)s show: %(facts)s", len(hint.rows)
        )
        said.append(text % {"rows": listed(hint.rows), "facts": _joined(reason.known, alphabet)})
    if isinstance(reason, reasons.Supposing):
        return [*said, *_supposing(reason, alphabet)]
    return [*said, _argument(reason, hint.rows, alphabet)]


def _joined(facts: Collection[Fact], alphabet: Alphabet) -> str:
    return " ".join(sentences(facts, alphabet))


def _argument(reason: reasons.Reason, rows: tuple[int, ...], alphabet: Alphabet) -> str:
    match reason:
        case reasons.TooFewOthers(row, letter):
            text = _("Row %(row)d cannot reach its counts without its repeated %(letter)s.")
            return text % {"row": row, "letter": listed(capitals(letter, alphabet))}
        case reasons.RowReason(row):
            return _one_row()[type(reason)] % {"row": row}
        case reasons.OneLetterChanged():
            return _one_letter_changed(reason)
        case reasons.LettersSwapped():
            return _letters_swapped(reason, alphabet)
        case reasons.PlacesChanged():
            return f"{_places_changed(reason)} {_greens_changed(reason.greens)}"
        case reasons.FiveBetweenThem():
            return " ".join(_five_between_them(reason, alphabet))
        case reasons.OnePlaceLeft(letter):
            text = _("That leaves %(letter)s nowhere else to go.")
            return text % {"letter": listed(capitals(letter, alphabet))}
        case reasons.OneLetterLeft(position):
            text = _("No other of the word’s five letters can be %(place)s.")
            return text % {"place": places(position)}
        case reasons.PlaceTaken():
            return _("A place holds only one letter.")
        case reasons.EveryCandidate():
            text = ngettext(
                "Logic alone does not settle it, but it is so in every answer that fits "
                "row %(rows)s.",
                "Logic alone does not settle it, but it is so in every answer that fits "
                "rows %(rows)s.",
                len(rows),
            )
        case _:
            text = ngettext(
                "No five letters fit row %(rows)s in any other way.",
                "No five letters fit rows %(rows)s in any other way.",
                len(rows),
            )
    return text % {"rows": listed(rows)}


def _one_row() -> dict[type[reasons.RowReason], str]:
    return {
        reasons.NoHits: _("Row %(row)d has no green and no yellow."),
        reasons.NoGreens: _("Row %(row)d has no green."),
        reasons.NoYellows: _(
            "Row %(row)d has no yellow, so any of its letters that counts is in the right place."
        ),
        reasons.AllCaught: _("Row %(row)d has no grey: it caught all five letters."),
        reasons.OthersRuledOut: _("That leaves row %(row)d just enough letters for its counts."),
        reasons.HitsAccountedFor: _("That accounts for every green and yellow in row %(row)d."),
        reasons.GreensAccountedFor: _("That accounts for every green in row %(row)d."),
        reasons.YellowsAccountedFor: _("That accounts for every yellow in row %(row)d."),
        reasons.OnlyGreensLeft: _("That leaves row %(row)d just enough letters that can be green."),
    }


def _one_letter_changed(reason: reasons.OneLetterChanged) -> str:
    change = _("From row %(first)d to row %(second)d only the %(place)s letter changed.")
    effects = {
        (-1, 0): _("A green was lost."),
        (1, 0): _("A green was gained."),
        (0, -1): _("A yellow was lost."),
        (0, 1): _("A yellow was gained."),
        (-1, 1): _("A green became a yellow."),
        (1, -1): _("A yellow became a green."),
        (0, 0): _("The counts stayed the same."),
        (-1, 2): _("A green was lost and two yellows were gained."),
        (1, -2): _("A green was gained and two yellows were lost."),
    }
    names = {"first": reason.first, "second": reason.second, "place": places(reason.position)}
    return f"{change % names} {effects[reason.greens, reason.yellows]}"


def _letters_swapped(reason: reasons.LettersSwapped, alphabet: Alphabet) -> str:
    change = _("Row %(second)d trades %(dropped)s from row %(first)d for %(added)s.") % {
        "first": reason.first,
        "second": reason.second,
        "dropped": listed(capitals(reason.dropped, alphabet)),
        "added": listed(capitals(reason.added, alphabet)),
    }
    if reason.hits > 0:
        effect = _("Green plus yellow rose by %(change)d.")
    elif reason.hits < 0:
        effect = _("Green plus yellow fell by %(change)d.")
    else:
        effect = _("Green plus yellow stayed the same.")
    return f"{change} {effect % {'change': abs(reason.hits)}}"


def _places_changed(reason: reasons.PlacesChanged) -> str:
    everywhere = len(reason.positions) == WORD_LENGTH
    if isinstance(reason, reasons.Rearranged) and everywhere:
        text = _("Row %(second)d is row %(first)d rearranged.")
    elif isinstance(reason, reasons.Rearranged):
        text = _("Row %(second)d is row %(first)d with places %(numbers)s rearranged.")
    elif everywhere:
        text = _("From row %(first)d to row %(second)d every place changed.")
    else:
        text = _("From row %(first)d to row %(second)d only places %(numbers)s changed.")
    numbers = listed(position + 1 for position in reason.positions)
    return text % {"first": reason.first, "second": reason.second, "numbers": numbers}


def _greens_changed(change: int) -> str:
    if change > 0:
        return _("The greens rose by %(change)d.") % {"change": change}
    if change < 0:
        return _("The greens fell by %(change)d.") % {"change": -change}
    return _("The greens stayed the same.")


def _five_between_them(reason: reasons.FiveBetweenThem, alphabet: Alphabet) -> Iterator[str]:
    yield ngettext(
        "In row %(rows)s, green plus yellow comes to %(hits)d.",
        "In rows %(rows)s, green plus yellow comes to %(hits)d in all.",
        len(reason.rows),
    ) % {"rows": listed(reason.rows), "hits": reason.hits}
    if shared := capitals(alphabet.in_order(set(reason.shared)), alphabet):
        yield ngettext(
            "Only %(letters)s can count in more than one of them.",
            "Only %(letters)s can count in more than one of them.",
            len(shared),
        ) % {"letters": listed(shared)}
    elif len(reason.rows) > 1:
        yield _("No letter can count in more than one of them.")
    if reason.hits - len(reason.shared) < WORD_LENGTH:
        yield _("With the letters known besides, that makes all five.")
    else:
        yield _("That makes all five letters of the word.")


def _supposing(reason: reasons.Supposing, alphabet: Alphabet) -> Iterator[str]:
    yield _("Suppose this instead: %(facts)s") % {"facts": _joined([reason.supposed], alphabet)}
    for rows, forced in reason.steps:
        yield ngettext(
            "Row %(rows)s would then say: %(facts)s",
            "Rows %(rows)s would then say: %(facts)s",
            len(rows),
        ) % {"rows": listed(rows), "facts": _joined(forced, alphabet)}
    yield ngettext(
        "But then row %(rows)s could not have its counts.",
        "But then rows %(rows)s could not both have their counts.",
        len(reason.broken),
    ) % {"rows": listed(reason.broken)}
