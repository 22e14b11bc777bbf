"""A rival's finished game, row by row: how it was judged, or why the computer played it."""

from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from games.coach import skill
from games.dictionaries import editions
from games.engine.rules import Rules
from games.matches.bouts import Side
from games.matches.computer import Move
from games.models import Bout, Game
from games.play import board


class Step(NamedTuple):
    line: board.Line
    fitting: int
    remark: str


def steps(side: Side, rules: Rules, remarks: list[tuple[int, str]]) -> list[Step]:
    alphabet = editions.load(side.edition_id).alphabet
    lines = board.lines(rules.rows(side.secret, side.words), alphabet)
    return [Step(line, *remark) for line, remark in zip(lines, remarks, strict=True)]


def of_a_player(game_id: UUID) -> tuple[list[tuple[int, str]], int | None]:
    """For the pool: each row's fitting words and mark, and the skill score."""
    marked = skill.MarkedGame(Game.objects.get(pk=game_id))
    if not (judged := marked.skill()):
        return [], None
    rows = zip(marked.plays, judged.marks, strict=True)
    return [(play.before.left.bit_count(), row.label) for play, row in rows], judged.score


def of_the_computer(bout: Bout) -> list[tuple[int, str]]:
    moves = [Move(*move) for move in bout.computer_moves]
    return [(move.fitting, _reason(move, is_first=not at)) for at, move in enumerate(moves)]


def _reason(move: Move, *, is_first: bool) -> str:
    if is_first:
        return _("An everyday word to open with.")
    if move.is_probe:
        return _("It chose this word to tell them apart.")
    if move.misfits:
        return _("It overlooked row %(row)d, which rules this word out.") % {"row": move.misfits[0]}
    return _("It tried a word that fits every row.")
