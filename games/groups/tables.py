"""The rows of the standings and of the host's grid, as HTML. All text is escaped here.

They are not templates because they are drawn again after every guess, and a template takes ten
times as long over a row. They come by their elements' ids, and are the same for every member.
"""

from collections import defaultdict
from html import escape
from statistics import fmean
from typing import NamedTuple

from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from games.groups.scoring import UNIT, Place, points
from games.groups.standings import RoundWord, Standings

MOST_HARDEST = 5


def score(place: Place, point: str) -> str:
    if place.in_points:
        return str(place.score)
    return f"{place.score // UNIT}{point}{place.score % UNIT:02}"


def of_round(standings: Standings) -> dict[str, str]:
    size = standings.round.size
    # Translators: where a member is in a round of several words.
    playing = _("Word %(word)d, row %(row)d")
    # Translators: how many of a round's words a member has finished.
    some = _("%(finished)s of %(words)s played")
    texts = {0: _("Not started"), size: _("Finished")}
    notes = {}
    for member in standings.in_round:
        finished = standings.finished_by[member]
        if at := standings.under_way.get(member):
            where = playing % {"word": at.position, "row": at.row}
            notes[member] = f'<small class="now">{escape(where)}</small>'
        else:
            text = texts.get(finished) or some % {"finished": finished, "words": size}
            notes[member] = f"<small>{escape(text)}</small>"
    return _rows(standings, standings.in_round, notes, hook="member")


def of_all_rounds(standings: Standings) -> dict[str, str]:
    some = _("%(finished)s of %(words)s played")
    words, own = 0, defaultdict[int | None, int](int)
    for round in standings.rounds:
        words += round.size
        own[round.author_id] += round.size
    notes = {}
    for member, place in standings.overall.items():
        text = some % {"finished": place.finished if place else 0, "words": words - own[member]}
        notes[member] = f"<small>{escape(text)}</small>"
    return _rows(standings, standings.overall, notes, hook="overall")


def _rows(
    standings: Standings, places: dict[int, Place | None], notes: dict[int, str], *, hook: str
) -> dict[str, str]:
    point, rows = get_format("DECIMAL_SEPARATOR"), {}
    for member, place in places.items():
        id, name = f"{hook}-{member}", escape(standings.names[member])
        rank, shown = (place.rank, score(place, point)) if place else ("", "–")
        rows[id] = (
            f'<tr id="{id}" data-{hook}="{name}" data-rank="{rank}"><td>{rank}</td><th scope="row">'
            f'<bdi translate="no">{name}</bdi> {notes[member]}</th><td>{shown}</td></tr>'
        )
    return rows


def as_own(row: str) -> str:
    return row.replace(">", ' aria-current="true">', 1)


def grid(standings: Standings) -> dict[str, str]:
    """A row for each member, by name: their points if the round has any, and then each word."""
    round = standings.round
    cells = {}
    for guesses in range(1, round.rules.max_guesses + 1):
        shown = points(guesses, round.rules) if round.in_points else guesses
        cells[guesses] = f'<td data-state="won">{shown}</td>'
    # A mean would change every row with each result.
    totals = {
        member: f'<td class="total">{place.score if place else 0}</td>' * round.in_points
        for member, place in standings.in_round.items()
    }
    lost, unstarted = _cell("lost", "✕", _("Lost")), _cell("unstarted", "·", _("Not started"))
    scores = {(member, at): cells.get(took, lost) for member, at, took in standings.results}
    for member, (at, row) in standings.under_way.items():
        scores[member, at] = _cell("playing", f"{row}…", _("On row %(row)d") % {"row": row})
    positions = range(1, standings.round.size + 1)
    address = _members_address(standings)
    return {
        f"marks-{member}": f'<tr id="marks-{member}"><th scope="row"><a href="{address}{member}/">'
        f'<bdi translate="no">{escape(name)}</bdi></a></th>{totals[member]}'
        f"{''.join([scores.get((member, at), unstarted) for at in positions])}</tr>"
        for member, name in standings.names.items()
        if member != standings.round.author_id
    }


def member_links(standings: Standings) -> dict[str, str]:
    address = _members_address(standings)
    return {
        f"link-{member}": f'<li id="link-{member}"><a href="{address}{member}/">'
        f'<bdi translate="no">{escape(name)}</bdi></a></li>'
        for member, name in standings.names.items()
    }


def _members_address(standings: Standings) -> str:
    """A member's id and a slash complete it."""
    return reverse("group-member", args=[standings.group.token, 0]).removesuffix("0/")


def _cell(state: str, mark: str, said: str) -> str:
    return (
        f'<td data-state="{state}"><span aria-hidden="true">{mark}</span>'
        f'<span class="unseen">{escape(said)}</span></td>'
    )


class Hard(NamedTuple):
    word: RoundWord
    mean: float
    solved: int
    finished: int


def hardest(standings: Standings) -> list[Hard]:
    """Their means are in points if the round is, and otherwise in guesses."""
    round, by_word = standings.round, defaultdict(list)
    for _member, position, guesses in standings.counted:
        by_word[position].append(guesses)
    found = []
    for at, scores in sorted(by_word.items()):
        earned = [points(guesses, round.rules) for guesses in scores]
        mean = fmean(earned if round.in_points else scores)
        found.append(Hard(standings.words[at - 1], mean, sum(map(bool, earned)), len(scores)))
    return sorted(found, key=lambda hard: hard.mean, reverse=not round.in_points)[:MOST_HARDEST]
