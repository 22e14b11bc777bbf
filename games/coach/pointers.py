"""The first rung of a hint: where to look, and what to ask oneself there. It gives no fact away."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.coach import claims
from games.coach import reasons as wording
from games.coach.claims import RowCount, Sentence, join
from games.coach.sentences import no_repeats, say
from games.engine.alphabets import Alphabet
from games.engine.deduction import reasons
from games.engine.deduction.facts import Claim
from games.engine.deduction.steps import Deduction
from games.engine.rules import Row


def where(step: Deduction, rows: Sequence[Row], alphabet: Alphabet) -> Sentence:
    if not step.rows:
        return say(_("Look at what you already know."))
    said = _("Look at %(words)s.") if len(step.rows) == 1 else _("Compare %(words)s.")
    return say(said, words=wording.words(step.rows, rows, alphabet))


def question(step: Deduction, alphabet: Alphabet) -> Sentence:
    asked = _question(step, alphabet)
    return join([no_repeats(), asked]) if step.needs_no_repeats else asked


def _question(step: Deduction, alphabet: Alphabet) -> Sentence:
    match reason := step.reason:
        case reasons.RowReason():
            return _of_one_row(reason, alphabet)
        case reasons.OneLetterChanged(first, second, position):
            said = _("Only one letter differs. What did that do to the counts?")
            return say(said, claims.PlacesDiffer(first, second, [position]))
        case reasons.LettersSwapped():
            return say(_("Which letters differ, and what did that do to green plus yellow?"))
        case reasons.PlacesChanged():
            return say(_("Which places differ, and what did that do to the greens?"))
        case reasons.FiveBetweenThem() | reasons.AllFound():
            return say(_("Count the letters that must be in. The word has only five."))
        case reasons.Supposing():
            check = say(_("Would the counts still work out?"))
            return join([wording.supposition(reason, alphabet), check])
        case reasons.NoChoiceLeft():
            return say(_("An earlier hint left a choice open. Can you settle it now?"))
        case (
            reasons.OnePlaceLeft(letter)
            | reasons.TwoPlacesLeft(letter)
            | reasons.OnlyOne(letter)
            | reasons.TwoPlaces(letter)
        ):
            is_in = claims.Proved([Claim(letter)])
            return say(_("Which places can %(letter)s have?"), is_in, alphabet=alphabet)
        case _:
            return say(_("Take the empty places one by one. Which letters can go there?"))


def _of_one_row(reason: reasons.RowReason, alphabet: Alphabet) -> Sentence:
    row = reason.row
    match reason:
        case reasons.NoGreens():
            said = _("It has no green. What does that say about where its letters go?")
            return say(said, RowCount(row, "green", 0))
        case reasons.NoYellows():
            said = _("It has no yellow. What does that say about the letters that you know?")
            return say(said, RowCount(row, "yellow", 0))
        case reasons.TooFewOthers(letter=letter):
            said = _("Could it reach its counts without its repeated letter?")
            return say(said, claims.RowHas(row, letter, copies=2), alphabet=alphabet)
        case reasons.GreensAccountedFor() | reasons.OnlyGreensLeft() | reasons.GreensLeft():
            return say(_("Given what you know, which of its letters can be green?"))
        case reasons.YellowsAccountedFor():
            return say(_("Given what you know, which of its letters are the yellows?"))
        case _:
            said = _("Set aside the letters that you are sure of. What is left for its counts?")
            return say(said)
