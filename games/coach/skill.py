"""A finished game's skill score, and its verdict in a line."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.coach.assistance import drawn_from
from games.dictionaries import memory
from games.engine.rules import WORD_LENGTH, Rules
from games.engine.skill import Choice, Judge, Mark, mark, score
from games.models import Game, Level, Status
from games.play import modes

SHARP, SOUND, UNEVEN = 90, 70, 50


class MarkedRow(NamedTuple):
    number: int
    mark: Mark

    @property
    def label(self) -> str:
        return {
            Mark.BEST: pgettext("mark of a guess", "Best"),
            Mark.GOOD: pgettext("mark of a guess", "Good"),
            Mark.LOOSE: pgettext("mark of a guess", "Loose"),
            Mark.WASTED: pgettext("mark of a guess", "Wasted"),
            Mark.MISTAKE: pgettext("mark of a guess", "Mistake"),
        }[self.mark]


class Skill(NamedTuple):
    score: int
    verdict: str
    marks: list[MarkedRow]
    """Of the rows that the player played."""


def of(game: Game) -> Skill | None:
    """None for a game under way, one with no guess, and one that the coach cannot follow."""
    own = choices(game)[modes.of(game).given_rows(game) :] if can_score(game) else []
    return from_choices(game, own) if own else None


def can_score(game: Game) -> bool:
    return game.is_over and bool(game.moves) and game.length == WORD_LENGTH


def from_choices(game: Game, made: list[Choice]) -> Skill:
    """`made` leaves out the rows that the game began with."""
    points = score(made, gave_up=game.status == Status.GIVEN_UP)
    first = len(game.moves) - len(made) + 1
    marks = [MarkedRow(number, mark(each.share)) for number, each in enumerate(made, first)]
    return Skill(points, _verdict(game, points, made), marks)


def choices(game: Game) -> list[Choice]:
    guesses = [move.word for move in game.moves]
    return judge(game).choices(game.secret, guesses, hard=game.level == Level.HARD)


def judge(game: Game) -> Judge:
    usual = _usual_judge(game.edition_id, game.rules, drawn_from(game))
    if game.secret in usual.sets.words:
        return usual
    return Judge(game.rules, [*usual.sets.words, game.secret])  # A challenge's own word.


@memory.per_edition(lambda judge: 150 * len(judge.sets.words))
def _usual_judge(_digest: str, rules: Rules, answers: tuple[str, ...]) -> Judge:
    return Judge(rules, answers)


def _verdict(game: Game, points: int, made: list[Choice]) -> str:
    if game.status == Status.WON:
        return _verdict_on_a_win(points, odds=made[-1].before.bit_count())
    if made[-1].after.bit_count() == 1:
        return _("Your rows had pinned it down. The review shows how.")
    if points >= SOUND:
        return _("You chose well, and the word still got away.")
    return _("A tough one. The review shows where it turned.")


def _verdict_on_a_win(points: int, *, odds: int) -> str:
    if odds >= 10:
        return _("A lucky shot: the chance was 1 in %(odds)d.") % {"odds": odds}
    if points >= SHARP:
        return _("Sharp play: hardly a guess was wasted.")
    if points >= SOUND:
        return _("Sound reasoning, step by step.")
    if points >= UNEVEN:
        return _("You got there, with a detour or two.")
    return _("You got there the long way. The review has shortcuts.")
