"""What a guess asks, in words, for someone who knows so much. It suits a hint and a review."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.facts import letters, named, places
from games.engine import probing
from games.engine.deduction.facts import Claim, letter_claims, place_claims
from games.engine.deduction.knowledge import Knowledge
from games.engine.rules import Counts, Row


def asks(word: str, rows: Sequence[Row], knowledge: Knowledge) -> str:
    by_counts = bool(rows) and isinstance(rows[0].clue, Counts)
    beside = probing.nearest_row(word, rows, knowledge) if by_counts else None
    if beside:
        said = _beside(word, beside, rows[beside - 1].word, knowledge)
    else:
        said = _by_itself(word, knowledge)
    return " ".join([*said, *_places_tried(word, knowledge)])


def _by_itself(word: str, knowledge: Knowledge) -> Iterator[str]:
    alphabet, own = knowledge.alphabet, list(dict.fromkeys(word))
    out = [letter for letter in own if knowledge.giving(Claim(letter, true=False))]
    found = [letter for letter in own if knowledge.giving(Claim(letter))]
    unsettled = knowledge.unsettled(letter_claims(word))
    if found:
        yield _known(found, knowledge)
    if not unsettled:
        yield _("This word has no letter that is in doubt.")
    elif out:
        yield ngettext(
            "%(out)s is out, so this word tests only %(letters)s.",
            "%(out)s are out, so this word tests only %(letters)s.",
            len(out),
        ) % {"out": letters(out, alphabet), "letters": named(unsettled, alphabet)}
    else:
        yield _("This word tests %(letters)s.") % {"letters": named(unsettled, alphabet)}


def _known(found: list[str], knowledge: Knowledge) -> str:
    return ngettext(
        "%(letters)s is known to be in the word.",
        "%(letters)s are known to be in the word.",
        len(found),
    ) % {"letters": letters(found, knowledge.alphabet)}


def _beside(word: str, number: int, earlier: str, knowledge: Knowledge) -> Iterator[str]:
    ours, theirs = letter_claims(word), letter_claims(earlier)
    added = knowledge.unsettled(claim for claim in ours if claim not in theirs)
    dropped = knowledge.unsettled(claim for claim in theirs if claim not in ours)
    if added and dropped:
        sentence = _("Compared with row %(row)d, this word has %(added)s instead of %(dropped)s.")
    elif added:
        sentence = _("Compared with row %(row)d, this word adds %(added)s.")
    elif dropped:
        sentence = _("Compared with row %(row)d, this word leaves out %(dropped)s.")
    else:
        yield _("Compared with row %(row)d, this word tests only where letters go.") % {
            "row": number
        }
        return
    sides = {"added": added, "dropped": dropped}
    names = {side: named(claims, knowledge.alphabet) for side, claims in sides.items() if claims}
    yield sentence % {"row": number, **names}
    yield _(
        "The other letters are the same or already settled, "
        "so a change in green plus yellow comes from that."
    )


def _places_tried(word: str, knowledge: Knowledge) -> Iterator[str]:
    unplaced = knowledge.unplaced
    for letter, position, _copies, _true in knowledge.unsettled(place_claims(word)):
        if letter in unplaced and position is not None:
            names = {"letter": letters(letter, knowledge.alphabet), "place": places(position)}
            yield _("It asks whether %(letter)s is %(place)s.") % names
