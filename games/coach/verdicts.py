"""A finished game in two sentences: how it ended, and what its marks show."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import facts
from games.coach.claims import NOTHING, AnswersLeft, Played, Sentence, join
from games.coach.review_claims import FoundIn, LowestMark, MarkedAs
from games.coach.sentences import say
from games.dictionaries.editions import Lexicon
from games.engine import marks
from games.engine.marks import Mark, Play
from games.models import Game, Status

LONG_ODDS = 10


def of(game: Game, own: Sequence[Play], lexicon: Lexicon) -> Sentence:
    """`own` is the rows that the player played."""
    ending = _of_a_win(own) if game.status == Status.WON else _of_a_miss(own)
    if worst := marks.costliest(own):
        return join([ending, _blame(worst, lexicon)])
    is_lucky = game.status == Status.WON and own[-1].before.size >= LONG_ODDS
    if len(own) == 1 or is_lucky or own[-1].guess.is_weak or game.status == Status.GIVEN_UP:
        return ending
    helped = say(_("You had some help.")) if game.assisted else NOTHING
    return join([ending, _praise(own), helped])


def _pinned(own: Sequence[Play]) -> AnswersLeft | None:
    """The row after which the player first had one answer left, and played on."""
    rows = (play.number - 1 for play in own if play.before.size == 1 and play.before.rows)
    return next((AnswersLeft(row, 1) for row in rows), None)


def _of_a_win(own: Sequence[Play]) -> Sentence:
    last, pinned = own[-1], _pinned(own)
    found = FoundIn(last.number)
    if not pinned:
        said = _("The chance of a win was 1 in %(number)s.")
        if last.before.size >= LONG_ODDS:
            said = _("A lucky shot: the chance was 1 in %(number)s.")
        return say(said, found, AnswersLeft(last.number - 1, last.before.size))
    if pinned.row == last.number - 1:
        return say(_("After row %(row)s one answer was left, and you played it."), found, pinned)
    said = _("After row %(row)s one answer was left, but you did not play it until row %(last)s.")
    return say(said, pinned, last=Sentence(str(last.number), [found]))


def _of_a_miss(own: Sequence[Play]) -> Sentence:
    if pinned := _pinned(own):
        said = _("After row %(row)s one answer was left, but you never played it.")
        return say(said, FoundIn(None), pinned)
    left = AnswersLeft(own[-1].number, own[-1].after.bit_count())
    said = ngettext(
        "%(number)s answer was left at the end.",
        "%(number)s answers were left at the end.",
        left.number,
    )
    return say(said, FoundIn(None), left)


def _blame(play: Play, lexicon: Lexicon) -> Sentence:
    guess = play.guess
    if not guess.mistake:
        said = _("%(word)s was your costliest guess.")
    elif guess.mistake.safer:
        said = _("%(word)s was a needless gamble.")
    else:
        said = _("%(word)s was a mistake that you could have seen.")
    shown = Sentence(facts.shown(guess.word, lexicon.alphabet), [Played(play.number, guess.word)])
    return say(said, MarkedAs([play.number], [guess.mark]), LowestMark(play.number), word=shown)


def _praise(own: Sequence[Play]) -> Sentence:
    rows = [play.number for play in own]
    if all(play.guess.mark is Mark.BEST for play in own):
        return say(_("Every guess was among the best."), MarkedAs(rows, [Mark.BEST]))
    return say(_("Every guess was good or better."), MarkedAs(rows, [Mark.BEST, Mark.GOOD]))
