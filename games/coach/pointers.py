"""The first rung of a hint: where to look, and what to ask oneself there. It gives no fact away."""

from django.utils.translation import gettext as _

from games.coach import reasons as wording
from games.coach.facts import letters, listed
from games.engine.alphabets import Alphabet
from games.engine.deduction import reasons
from games.engine.deduction.steps import Deduction


def where(step: Deduction) -> str:
    if not step.rows:
        return _("Look at what you already know.")
    if len(step.rows) == 1:
        return _("Look at row %(row)d.") % {"row": step.rows[0]}
    return _("Compare rows %(rows)s.") % {"rows": listed(step.rows)}


def question(step: Deduction, alphabet: Alphabet) -> str:
    match reason := step.reason:
        case reasons.NoHits():
            return _("It has no green and no yellow. What does that say about its letters?")
        case reasons.NoGreens():
            return _("It has no green. What does that say about where its letters go?")
        case reasons.NoYellows():
            return _("It has no yellow. What does that say about the letters that you know?")
        case reasons.AllCaught():
            return _("It has no grey. What does that say about its letters?")
        case reasons.TooFewOthers():
            return _("Could it reach its counts without its repeated letter?")
        case reasons.GreensAccountedFor() | reasons.OnlyGreensLeft() | reasons.GreensLeft():
            return _("Given what you know, which of its letters can be green?")
        case reasons.YellowsAccountedFor():
            return _("Given what you know, which of its letters are the yellows?")
        case reasons.RowReason() if step.given:
            return _("Set aside the letters that you are sure of. What is left for its counts?")
        case reasons.RowReason():
            return _("Add green and yellow. How many of its letters are in the word?")
        case reasons.OneLetterChanged():
            return _("Only one letter differs. What did that do to the counts?")
        case reasons.LettersSwapped():
            return _("Which letters differ, and what did that do to green plus yellow?")
        case reasons.PlacesChanged():
            return _("Which places differ, and what did that do to the greens?")
        case reasons.FiveBetweenThem() | reasons.AllFound():
            return _("Count the letters that are caught. The word has only five.")
        case reasons.Supposing():
            check = _("Would the counts still work out?")
            return f"{wording.supposition(reason, alphabet)} {check}"
        case reasons.NoChoiceLeft():
            return _("An earlier hint left a choice open. Can you settle it now?")
        case reasons.OneLetterLeft() | reasons.PlaceTaken():
            return _("Take the empty places one by one. Which letters can go there?")
        case _:
            letter = letters(getattr(reason, "letter", ""), alphabet)
            return _("Which places can %(letter)s have?") % {"letter": letter}
