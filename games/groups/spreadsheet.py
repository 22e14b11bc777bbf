"""The host's results as a table, with a row for each member, and that table as CSV."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3, MONTHS_AP
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.dictionaries import editions
from games.dictionaries.exports import BYTE_ORDER_MARK
from games.groups import scoring
from games.groups.scoring import Place
from games.groups.standings import Standings, knows
from games.models.groups import Attempt, Member, Round, score_of_a_loss

Cell = str | int | Decimal | None

# What a spreadsheet reads as a formula, a number or a truth value.
_NOT_TEXT = re.compile(r"""(?i)[=+\-@#'"$€£(.,＝＋－＠\d]|(true|false)$""")
_MAYBE_A_DATE = re.compile(r"([^\W\d]+)[ ./-]*\d[\d ,./-]*")
# A spreadsheet that expects the other delimiter begins a new cell here.
_FORMULA_INSIDE = re.compile(r"""(?<=[,;])(?=[\s"]*[=+\-@])""")

_UNPLAYED, _UNDER_WAY = 0, 255


def as_csv(host: Member, number: int | None) -> Iterator[bytes]:
    """Of the round with that number, or else of all."""
    point, months = get_format("DECIMAL_SEPARATOR"), _months()

    def written(cell: Cell) -> Cell:
        return str(cell).replace(".", point) if isinstance(cell, Decimal) else cell

    standings = Standings(host, number)
    rows = by_word(standings, one_round=number is not None)
    yield BYTE_ORDER_MARK.encode()
    yield _line([_as_text(str(heading), months) for heading in next(rows)], point)
    for name, rank, score, *rest in rows:
        yield _line([_as_text(str(name), months), rank, written(score), *rest], point)


def _line(cells: list[Cell], point: str) -> bytes:
    line = io.StringIO()
    # Where decimals have a comma, Excel parts cells with a semicolon.
    csv.writer(line, delimiter=";" if point == "," else ",").writerow(cells)
    return line.getvalue().encode()


def _as_text(cell: str, months: set[str]) -> str:
    date = _MAYBE_A_DATE.fullmatch(cell)
    is_at_risk = _NOT_TEXT.match(cell) or (date and date[1].casefold() in months)
    return ("'" if is_at_risk else "") + _FORMULA_INSIDE.sub("'", cell)


def _months() -> set[str]:
    """Their names and short forms, in the reader's language and in English."""
    names = [*MONTHS.values(), *MONTHS_3.values(), *MONTHS_AP.values()]
    found = [*map(str, names)]
    with translation.override("en"):
        found += map(str, names)
    return {name.casefold().rstrip(".") for name in found}


def summary_headings(*, in_points: bool) -> list[Cell]:
    return [_("Nickname"), _("Rank"), _("Points") if in_points else _("Score"), _("Words played")]


def summary(name: str, place: Place | None) -> list[Cell]:
    return [name, place.rank, score_of(place), place.finished] if place else [name, None, None, 0]


def score_of(place: Place) -> int | Decimal:
    return place.score if place.in_points else Decimal(place.score).scaleb(-2)


def by_word(
    standings: Standings, *, one_round: bool, short_headings: bool = False
) -> Iterator[list[Cell]]:
    """The headings, and then each member, best first. A cell holds points if the score does."""
    stored = Round.objects.filter(group=standings.group).defer("tally").order_by("number")
    rounds = list(stored.filter(pk=standings.round.id) if one_round else stored)
    in_points = standings.round.in_points if one_round else standings.in_points
    scores = _scores(rounds)
    headings = summary_headings(in_points=in_points)
    for round in rounds:
        own = scores[standings.viewer.pk].get(round.pk, bytes(round.size))
        headings += _headings(round, standings.viewer, own, short=short_headings)
    yield headings
    cells = {round.pk: _cells(round, in_points=in_points) for round in rounds}
    for member, place in (standings.in_round if one_round else standings.overall).items():
        row = summary(standings.names[member], place)
        for round in rounds:
            played = scores[member].get(round.pk) if round.author_id != member else None
            row += map(cells[round.pk].get, played) if played else [None] * round.size
        yield row


def _scores(rounds: list[Round]) -> dict[int, dict[int, bytearray]]:
    """By member and round, with a byte for each word: the largest group has 15 million."""
    sizes = {round.pk: round.size for round in rounds}
    scores: dict[int, dict[int, bytearray]] = defaultdict(dict)
    attempts = Attempt.objects.filter(round__in=sizes)
    for member, pk, at, score in attempts.values_list(
        "member", "round", "position", "score"
    ).iterator():
        if pk not in scores[member]:
            scores[member][pk] = bytearray(sizes[pk])
        scores[member][pk][at - 1] = score or _UNDER_WAY
    return scores


def _cells(round: Round, *, in_points: bool) -> dict[int, Cell]:
    """What stands for each score."""
    cells: dict[int, Cell] = {_UNDER_WAY: _("Under way")}
    for score in range(1, score_of_a_loss(round.rules) + 1):
        points = scoring.points(score, round.rules)
        cells[score] = points if in_points else score if points else _("Lost")
    return cells


def _headings(round: Round, viewer: Member, own: bytes | bytearray, *, short: bool) -> list[str]:
    alphabet, headings = editions.load(round.edition_id).alphabet, []
    for at, score in enumerate(own, 1):
        word = round.word(at)
        is_known = knows(
            is_author=round.author_id == viewer.pk,
            is_finished=score not in (_UNPLAYED, _UNDER_WAY),
            is_under_way=score == _UNDER_WAY,
        )
        shown = alphabet.show(word.secret, word.spelling) if is_known else ""
        if short:
            headings.append(shown or _("Word %(number)s") % {"number": at})
        else:
            where = _("Round %(round)s, word %(word)s") % {"round": round.number, "word": at}
            headings.append(f"{where}: {shown}" if shown else where)
    return headings
