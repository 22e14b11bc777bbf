"""Why a step is true, in words. These sentences follow the facts that they explain."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import facts
from games.coach.facts import letters, listed, places
from games.engine.alphabets import Alphabet
from games.engine.deduction import FactKind, reasons
from games.engine.deduction.steps import Deduction
from games.engine.rules import WORD_LENGTH, Counts, Row


def explain(step: Deduction, rows: Sequence[Row], alphabet: Alphabet) -> list[str]:
    """Short paragraphs: what the step starts from, and then its argument."""
    said = []
    if step.given:
        # Translators: %(facts)s, here and elsewhere, is one or more whole sentences.
        said.append(_("You know: %(facts)s") % {"facts": facts.text(step.given, alphabet)})
    match reason := step.reason:
        case reasons.Supposing():
            return [*said, *_supposing(reason, alphabet)]
        case reasons.RowReason():
            argument = _one_row(step, reason, rows, alphabet)
        case reasons.OneLetterChanged():
            argument = _one_letter_changed(reason, rows, alphabet)
        case reasons.LettersSwapped():
            argument = _letters_swapped(reason, alphabet)
        case reasons.PlacesChanged():
            argument = _places_changed(reason)
        case reasons.FiveBetweenThem():
            argument = _five_between_them(reason, alphabet)
        case _:
            argument = iter([_no_row(reason, alphabet)])
    return [*said, " ".join(argument)]


def _one_row(
    step: Deduction, reason: reasons.RowReason, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[str]:
    clue = rows[reason.row - 1].clue
    assert isinstance(clue, Counts)
    names = {"row": reason.row, "hits": clue.green + clue.yellow, **clue._asdict()}
    if isinstance(reason, reasons.TooFewOthers):
        names["letter"] = letters(reason.letter, alphabet)
    if step.among:
        names |= {"left": step.among.number, "letters": facts.named(step.among.claims, alphabet)}
    kinds = {fact.kind for fact in step.facts}
    # An argument from the hits also places its letters, if they are all green or all yellow.
    also: list[type[reasons.Reason]] = []
    if isinstance(reason, reasons.AllCaught | reasons.OthersRuledOut | reasons.TooFewOthers):
        also += [reasons.NoYellows] if FactKind.AT in kinds else []
        also += [reasons.NoGreens] if kinds & {FactKind.ELSEWHERE, FactKind.NOT_AT} else []
    for each in (type(reason), *also):
        for sentence in _row_sentences(each, clue, is_bare=not step.given):
            yield sentence % names
    if isinstance(reason, reasons.NoYellows | reasons.YellowsAccountedFor) and step.facts:
        kind, letter, _position = step.facts[0]
        if kind is FactKind.ABSENT:
            yield _("That is not the right place for %(letter)s.") % {
                "letter": letters(letter, alphabet)
            }


def _row_sentences(kind: type[reasons.Reason], clue: Counts, *, is_bare: bool) -> list[str]:
    hits = ngettext(
        "Row %(row)d has %(hits)d hit (green plus yellow).",
        "Row %(row)d has %(hits)d hits (green plus yellow).",
        clue.green + clue.yellow,
    )
    greens = ngettext(
        "Row %(row)d has %(green)d green.", "Row %(row)d has %(green)d greens.", clue.green
    )
    yellows = ngettext(
        "Row %(row)d has %(yellow)d yellow.", "Row %(row)d has %(yellow)d yellows.", clue.yellow
    )
    rest = (
        []
        if is_bare
        else [_("With what you know set aside, that leaves %(left)d for %(letters)s.")]
    )
    return {
        reasons.NoHits: [_("Row %(row)d has no green and no yellow.")],
        reasons.NoGreens: [
            _("Row %(row)d has no green, so none of its letters is in the right place.")
        ],
        reasons.NoYellows: [
            _("Row %(row)d has no yellow, so a letter of it scores only in the right place.")
        ],
        reasons.AllCaught: [_("Row %(row)d has no grey: it caught all five letters.")],
        reasons.OthersRuledOut: [
            hits,
            _("That takes every letter of the row that is not ruled out."),
        ],
        reasons.TooFewOthers: [hits, _("It cannot reach that without its repeated %(letter)s.")],
        reasons.HitsAccountedFor: [
            hits,
            _("What you know accounts for that, so the rest of the row scores nothing."),
        ],
        reasons.HitsLeft: [hits, *rest],
        reasons.GreensAccountedFor: [
            greens,
            _("What you know accounts for that, so no other letter of the row is green."),
        ],
        reasons.OnlyGreensLeft: [greens, _("No other letter of the row can be green.")],
        reasons.GreensLeft: [greens, *rest],
        reasons.YellowsAccountedFor: [
            yellows,
            _("What you know accounts for that, so any other letter is green or scores nothing."),
        ],
    }[kind]


def _one_letter_changed(
    reason: reasons.OneLetterChanged, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[str]:
    pair = rows[reason.first - 1], rows[reason.second - 1]
    old, new = (letters(row.word[reason.position], alphabet) for row in pair)
    yield _("From row %(first)d to row %(second)d only the %(place)s letter changed.") % {
        "first": reason.first,
        "second": reason.second,
        "place": places(reason.position),
    }
    yield {
        (-1, 0): _("A green was lost. So %(old)s was that green, and %(new)s adds nothing."),
        (1, 0): _("A green was gained. So %(new)s is that green, and %(old)s added nothing."),
        (0, -1): _("A yellow was lost. So %(old)s was that yellow, and %(new)s adds nothing."),
        (0, 1): _("A yellow was gained. So %(new)s is that yellow, and %(old)s added nothing."),
        (-1, 1): _("A green became a yellow. So %(old)s was that green, and %(new)s is misplaced."),
        (1, -1): _("A yellow became a green. So %(new)s is that green, and %(old)s was misplaced."),
        (0, 0): _(
            "The counts stayed the same. So neither %(old)s nor %(new)s is green there, "
            "and one adds as much as the other."
        ),
        (-1, 2): _("A green was lost and two yellows were gained."),
        (1, -2): _("A green was gained and two yellows were lost."),
    }[reason.greens, reason.yellows] % {"old": old, "new": new}


def _letters_swapped(reason: reasons.LettersSwapped, alphabet: Alphabet) -> Iterator[str]:
    yield _(
        "Row %(second)d has the letters of row %(first)d, but %(added)s instead of %(dropped)s."
    ) % {
        "first": reason.first,
        "second": reason.second,
        "dropped": letters(reason.dropped, alphabet),
        "added": letters(reason.added, alphabet),
    }
    if reason.hits > 0:
        effect = _("Green plus yellow rose by %(change)d, and only that trade can be the cause.")
    elif reason.hits < 0:
        effect = _("Green plus yellow fell by %(change)d, and only that trade can be the cause.")
    else:
        effect = _("Green plus yellow stayed the same, so it was an even trade.")
    yield effect % {"change": abs(reason.hits)}


def _places_changed(reason: reasons.PlacesChanged) -> Iterator[str]:
    if len(reason.positions) == WORD_LENGTH:
        change = _("From row %(first)d to row %(second)d every place changed.")
    elif isinstance(reason, reasons.Rearranged):
        change = _("Row %(second)d is row %(first)d with places %(numbers)s rearranged.")
    else:
        change = _("From row %(first)d to row %(second)d only places %(numbers)s changed.")
    numbers = listed(position + 1 for position in reason.positions)
    yield change % {"first": reason.first, "second": reason.second, "numbers": numbers}
    if reason.greens > 0:
        effect = _("The greens rose by %(change)d, and only those places can be the cause.")
    elif reason.greens < 0:
        effect = _("The greens fell by %(change)d, and only those places can be the cause.")
    else:
        effect = _("The greens stayed the same, so those places hold as many in each row.")
    yield effect % {"change": abs(reason.greens)}


def _five_between_them(reason: reasons.FiveBetweenThem, alphabet: Alphabet) -> Iterator[str]:
    yield ngettext(
        "In row %(rows)s, green plus yellow comes to %(hits)d.",
        "In rows %(rows)s, green plus yellow comes to %(hits)d in all.",
        len(reason.rows),
    ) % {"rows": listed(reason.rows), "hits": reason.hits}
    if shared := alphabet.in_order(set(reason.shared)):
        yield ngettext(
            "Only %(letters)s can count in more than one of them.",
            "Only %(letters)s can count in more than one of them.",
            len(shared),
        ) % {"letters": letters(shared, alphabet)}
    elif len(reason.rows) > 1:
        yield _("No letter can count in more than one of them.")
    if reason.hits - len(reason.shared) < WORD_LENGTH:
        yield _("With the letters known besides, that makes all five.")
    else:
        yield _("That makes all five letters of the word.")


def _no_row(reason: reasons.Reason, alphabet: Alphabet) -> str:
    if isinstance(reason, reasons.OneLetterLeft):
        sentence = _("No other of the word’s five letters can be %(place)s.")
        return sentence % {"place": places(reason.position)}
    return {
        reasons.OnePlaceLeft: _("That leaves %(letter)s nowhere else to go."),
        reasons.TwoPlacesLeft: _("That leaves %(letter)s just two places."),
        reasons.OnlyOne: _("There is no second %(letter)s for another place."),
        reasons.TwoPlaces: _("One %(letter)s cannot fill two places."),
        reasons.AllFound: _("That makes all five letters of the word."),
        reasons.NoChoiceLeft: _("Together, those leave no choice."),
        reasons.PlaceTaken: _("A place holds only one letter."),
    }[type(reason)] % {"letter": alphabet.upper(getattr(reason, "letter", ""))}


def supposition(reason: reasons.Supposing, alphabet: Alphabet) -> str:
    return _("Suppose this: %(facts)s") % {"facts": facts.text([reason.supposed], alphabet)}


def _supposing(reason: reasons.Supposing, alphabet: Alphabet) -> Iterator[str]:
    yield supposition(reason, alphabet)
    for row, forced in reason.steps:
        said = _("Row %(rows)s would then say: %(facts)s")
        yield said % {"rows": row, "facts": facts.text(forced, alphabet)}
    said = _("But then row %(rows)s could not have its counts, so what we supposed is false.")
    yield said % {"rows": reason.broken}
