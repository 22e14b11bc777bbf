"""The host's results as CSV: a row for each member, and a column for each word."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.dictionaries.exports import BYTE_ORDER_MARK
from games.groups import tables
from games.groups.standings import Standings, knows
from games.models.groups import Attempt, Member, Round

# What a spreadsheet reads as a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"""(?xi) ^[=+\-@#'"$€£(.,＝＋－＠] | ^\d | ^(true|false)$
    | ^(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*[ ./-]*\d"""
)
# A spreadsheet that expects the other delimiter begins a new cell here.
_FORMULA_INSIDE = re.compile(r"""(?<=[,;])(?=[\s"]*[=+\-@])""")

Scores = dict[tuple[int, int], int | None]
"""A member's, by round and position. None is a game under way."""


def results(host: Member, number: int | None) -> Iterator[bytes]:
    """Of the round with that number, or else of all."""
    # Where decimals have a comma, Excel parts cells with a semicolon.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    yield BYTE_ORDER_MARK.encode()
    for row in _rows(Standings(host, number), one_round=number is not None):
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(row)
        yield line.getvalue().encode()


def _rows(standings: Standings, *, one_round: bool) -> Iterator[list[object]]:
    stored = Round.objects.filter(group=standings.group).defer("tally").order_by("number")
    rounds = {
        each.pk: each for each in (stored.filter(pk=standings.round.id) if one_round else stored)
    }
    scores: dict[int, Scores] = defaultdict(dict)
    attempts = Attempt.objects.filter(round__in=rounds)
    for member, pk, at, score in attempts.values_list(
        "member", "round", "position", "score"
    ).iterator():
        scores[member][pk, at] = score
    words = [(pk, at) for pk, round in rounds.items() for at in range(1, round.size + 1)]
    columns = {word: column for column, word in enumerate(words)}

    host = standings.viewer.pk
    headings = [_heading(rounds[pk], at, host, scores[host]) for pk, at in words]
    yield [_("Nickname"), _("Rank"), _("Score"), _("Words played"), *headings]
    point, most = get_format("DECIMAL_SEPARATOR"), standings.group.rules.max_guesses
    cells: dict[int | None, object] = {score: score for score in range(1, most + 1)}
    cells[None], lost = _("Under way"), _("Lost")
    for member, place in (standings.in_round if one_round else standings.overall).items():
        summary = (place.rank, tables.decimal(place.score, point), place.finished) if place else ()
        # Only a game that was played costs a step, so empty rounds cost next to nothing.
        played: list[object] = [""] * len(words)
        for (pk, at), score in scores[member].items():
            if rounds[pk].author_id != member:
                played[columns[pk, at]] = cells.get(score, lost)
        yield [as_text(standings.names[member]), *(summary or ("", "", 0)), *played]


def _heading(round: Round, position: int, viewer: int, scores: Scores) -> str:
    heading = _("Round %(round)s, word %(word)s") % {"round": round.number, "word": position}
    own = scores.get((round.pk, position), 0)
    if knows(is_author=round.author_id == viewer, is_finished=bool(own), is_under_way=own is None):
        secret, spelling, *_rest = round.word(position)
        heading += f": {editions.load(round.edition_id).alphabet.show(secret, spelling)}"
    return as_text(heading)


def as_text(cell: str) -> str:
    return ("'" if _NOT_TEXT.match(cell) else "") + _FORMULA_INSIDE.sub("'", cell)
