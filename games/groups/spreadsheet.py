"""The host's results as CSV: a row for each member, and a column for each word."""

import csv
import io
import re

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.dictionaries.exporting import BYTE_ORDER_MARK
from games.groups import tables
from games.groups.standings import Standings, knows
from games.models.groups import Attempt, Round

# What a spreadsheet reads as a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"""(?xi) ^[=+\-@#'"$€£(.,＝＋－＠] | ^\d | ^(true|false)$
    | ^(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*[ ./-]*\d"""
)
# A spreadsheet that expects the other delimiter begins a new cell here.
_FORMULA_INSIDE = re.compile(r"""(?<=[,;])(?=[\s"]*[=+\-@])""")

Scores = dict[tuple[int, int, int], int | None]
"""By member, round and position. None is a game under way."""


def results(standings: Standings, *, one_round: bool) -> str:
    rounds = Round.objects.filter(group=standings.group).defer("tally").order_by("number")
    if one_round:
        rounds = rounds.filter(pk=standings.round.id)
    attempts = Attempt.objects.filter(round__in=rounds.values("pk"))
    rows = attempts.values_list("member", "round", "position", "score")
    scores: Scores = {(member, round, at): score for member, round, at, score in rows.iterator()}
    words = [(round, at) for round in rounds for at in range(1, round.size + 1)]

    # Where decimals have a comma, Excel parts cells with a semicolon.
    point = get_format("DECIMAL_SEPARATOR")
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if point == "," else ",")
    headings = [_heading(round, at, standings.viewer.pk, scores) for round, at in words]
    writer.writerow([_("Nickname"), _("Rank"), _("Score"), _("Words played"), *headings])
    most = standings.group.rules.max_guesses
    cells: dict[int | None, object] = {score: score for score in range(1, most + 1)}
    cells |= {None: _("Under way"), 0: ""}
    lost = _("Lost")
    for member, place in (standings.in_round if one_round else standings.overall).items():
        summary = (place.rank, tables.decimal(place.score, point), place.finished) if place else ()
        played = (
            ""
            if round.author_id == member
            else cells.get(scores.get((member, round.pk, at), 0), lost)
            for round, at in words
        )
        writer.writerow([as_text(standings.names[member]), *(summary or ("", "", 0)), *played])
    return BYTE_ORDER_MARK + text.getvalue()


def _heading(round: Round, position: int, viewer: int, scores: Scores) -> str:
    heading = _("Round %(round)s, word %(word)s") % {"round": round.number, "word": position}
    own = scores.get((viewer, round.pk, position), 0)
    if knows(is_author=round.author_id == viewer, is_finished=bool(own), is_under_way=own is None):
        secret, spelling, _meaning = round.word(position)
        heading += f": {editions.load(round.edition_id).alphabet.show(secret, spelling)}"
    return as_text(heading)


def as_text(cell: str) -> str:
    return ("'" if _NOT_TEXT.match(cell) else "") + _FORMULA_INSIDE.sub("'", cell)
