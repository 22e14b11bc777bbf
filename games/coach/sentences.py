"""Making a sentence from claims. Only its claims can put a letter, a word or a number into it."""

from collections.abc import Iterable

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games.coach import claims
from games.coach.claims import Checkable, Sentence
from games.coach.facts import letters, listed, named, places, shown
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction.facts import Claim, letter_claims
from games.engine.deduction.knowledge import Among
from games.engine.rules import COLOUR_NAMES
from games.play import markup

Names = dict[str, object]


def say(
    message: str, *claimed: Checkable, alphabet: Alphabet = A_TO_Z, **slots: Checkable | Sentence
) -> Sentence:
    """Fill a translated message's placeholders, each from the last claim that has its name.

    A slot fills the placeholder of its own name: with a sentence whole, or with what a claim is
    about, which is its word, its letters or its number.
    """
    names: Names = {}
    for claim in claimed:
        names |= _names(claim, alphabet)
    made = list(claimed)
    for name, slot in slots.items():
        if isinstance(slot, Sentence):
            names[name] = slot
            made += slot.claims
        else:
            own = _names(slot, alphabet)
            names[name] = own.get("word") or own.get("letters") or own["number"]
            made.append(slot)
    return Sentence(message % names, made)


def no_repeats() -> Sentence:
    return say(_("On Easy, no letter is in the word twice."), claims.NoRepeats())


def _names(claim: Checkable, alphabet: Alphabet) -> Names:
    """A claim's row, rows, word, letters and statements are always named alike."""
    fields = vars(claim)
    names: Names = {"number": fields["number"]} if "number" in fields else {}
    if rows := [fields["row"]] if "row" in fields else fields.get("rows"):
        names |= {"row": rows[0], "rows": listed(rows)}
    if word := fields.get("word"):
        names["word"] = shown(word, alphabet)
    if some := fields.get("letters") or fields.get("letter"):
        names |= _letters(some, alphabet)
    if statements := fields.get("statements"):
        names |= _subject(statements, alphabet)
    return names | _own_names(claim, alphabet)


def _letters(some: Iterable[str], alphabet: Alphabet) -> Names:
    return dict.fromkeys(("letter", "letters"), letters(dict.fromkeys(some), alphabet))


def _subject(statements: claims.Statements, alphabet: Alphabet) -> Names:
    first = statements[0]
    if isinstance(first, Among):
        return {"left": first.number, "letters": named(first.claims, alphabet)}
    names = _letters((s.letter for s in statements if not isinstance(s, Among)), alphabet)
    if first.position is not None:
        own = (
            s.position for s in statements if not isinstance(s, Among) and s.letter == first.letter
        )
        names["place"] = places(*sorted({at for at in own if at is not None}))
    return names | ({"copies": first.copies} if isinstance(first, Claim) else {})


def _own_names(claim: Checkable, alphabet: Alphabet) -> Names:
    match claim:
        case claims.RowCount(_row, count, number):
            return {count: number}
        case claims.AnswersLeft(number=number) | claims.Agreeing(number):
            return {"number": floatformat(number, "g")}
        case claims.TotalHits(_rows, number):
            return {"hits": number}
        case claims.CountChanged(by=by):
            return {"change": abs(by)}
        case claims.Scorers(tiles=tiles):
            return {"letters": named(letter_claims("".join(c.letter for c in tiles)), alphabet)}
        case claims.Replaced(dropped=dropped, added=added):
            return {"dropped": letters(dropped, alphabet), "added": letters(added, alphabet)}
        case claims.Tests(row=None, added=added) if added:
            # To test a letter is to test its second copy too.
            firsts = [c for c in added if c.copies == 1 or Claim(c.letter) not in added]
            return {"letters": named(firsts, alphabet)}
        case (
            claims.Differs(added=added, dropped=dropped)
            | claims.LettersTraded(added=added, dropped=dropped)
            | claims.Tests(added=added, dropped=dropped)
        ):
            sides = {"added": added, "dropped": dropped, "letters": [*added, *dropped]}
            return {side: named(some, alphabet) for side, some in sides.items() if some}
        case claims.NotesDeny(tiles):
            return {"rows": listed(sorted({tile.row for tile in tiles}))}
        case claims.NoteWasWrong((row, position), _letter, noted, actual):
            colours = markup.vocabulary()
            return {
                "row": row,
                "place": places(position),
                "noted": colours[COLOUR_NAMES[noted]],
                "actual": colours[COLOUR_NAMES[actual]],
            }
    return {}
