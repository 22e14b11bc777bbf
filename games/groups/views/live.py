"""The parts of a group's two live pages, for their first showing and for their news.

A class has many pages open, so a change is read once and its rows are drawn once. What differs
between members is drawn again only for those whom the change concerns.
"""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games import news, sharing
from games.groups import tables
from games.groups.group_games import topic
from games.groups.standings import Standings, games_under_way
from games.groups.views.access import number_in
from games.models.groups import Group, Member

GAP = 0.5


class _Read(NamedTuple):
    standings: Standings
    places: dict[int, tuple[int, bool]]
    """Each member's player, and whether they are the host."""
    settled: news.Shared
    """For what the games under way do not affect."""


class _LivePage:
    def __init__(self, request: HttpRequest, member: Member) -> None:
        self.request, self.member = request, member
        self.number = number_in(request.GET.get("round"))
        self.language = get_language()
        self._own: tuple[Hashable, news.Parts] = (None, {})

    def context(self) -> dict[str, Any]:
        standings = Standings(self.member, self.number)
        drawn = self._parts(standings, news.Shared(), news.Shared())
        return self._context(standings) | {"live": news.for_page(drawn)}

    def stream(self) -> StreamingHttpResponse:
        return news.stream(self.request, topic(self.member.group_id), self._draw, gap=GAP)

    def _parts(self, standings: Standings, now: news.Shared, settled: news.Shared) -> news.Parts:
        raise NotImplementedError

    def _draw(self, shared: news.Shared) -> news.Parts | None:
        member = self.member
        read = shared.get(self.number, lambda: self._read(shared.earlier.get(self.number)))
        group = read.standings.group
        is_the_same = read.places.get(member.pk) == (member.player_id, member.is_host)
        if not is_the_same or group.token != member.group.token:
            return None
        if read.standings.rounds[-1].is_held and not member.is_host:  # They wait in the lobby.
            return None
        member.group = group
        return self._parts(read.standings, shared, read.settled)

    def _read(self, earlier: _Read | None) -> _Read:
        # First, so that a game that ends meanwhile is not missing from both these and the results.
        under_way = games_under_way(self.member.group_id)
        group = get_object_or_404(Group, pk=self.member.group_id)
        anyone = Member(group=group)
        standings = Standings(anyone, self.number)
        if earlier and earlier.standings.stamp == standings.stamp:
            read = earlier._replace(standings=earlier.standings.seen_by(anyone))
        else:
            rows = group.members.present().values_list("pk", "player", "is_host")
            places = {pk: (player, is_host) for pk, player, is_host in rows}
            read = _Read(standings, places, news.Shared())
        read.standings.all_under_way = under_way
        return read

    def _common(
        self, shared: news.Shared, name: Hashable, draw: Callable[[], news.Parts]
    ) -> news.Parts:
        return shared.get((name, self.number, self.language), draw)

    def _personal(self, standings: Standings, depends_on: Hashable, *names: str) -> news.Parts:
        if depends_on != self._own[0]:
            self._own = depends_on, self._templates(standings.seen_by(self.member), *names)
        return self._own[1]

    def _context(self, standings: Standings) -> dict[str, Any]:
        return {
            "standings": standings,
            "group": standings.group,
            "member": self.member,
            "origin": sharing.origin(self.request),
        }

    def _templates(self, standings: Standings, *names: str) -> news.Parts:
        context = self._context(standings)
        drawn = {name: render_to_string(f"groups/parts/{name}.html", context) for name in names}
        return news.parts({name.replace("_", "-"): html.strip() for name, html in drawn.items()})

    def _playing(self, standings: Standings) -> Hashable:
        games = standings.all_under_way.items()
        return frozenset(
            (r, of[self.member.pk].position) for r, of in games if self.member.pk in of
        )


class GroupPage(_LivePage):
    def _parts(self, standings: Standings, now: news.Shared, settled: news.Shared) -> news.Parts:
        mine = standings.seen_by(self.member)

        def frames() -> news.Parts:
            has_overall = mine.sees_ranking and len(standings.rounds) > 1
            rows = _rows("overall-rows", tables.of_all_rounds(standings) if has_overall else {})
            names = ("name", "about", "round", "progress", "standings", "rule", "overall")
            return self._templates(standings.seen_by(self.member), *names) | rows

        kind = ("frames", self.member.is_host, standings.round.is_over)
        drawn = dict(self._common(settled, kind, frames))
        if mine.sees_ranking:
            drawn |= self._common(
                now, "rows", lambda: _rows("round-rows", tables.of_round(standings))
            )
        for id in {f"member-{self.member.pk}", f"overall-{self.member.pk}"} & drawn.keys():
            drawn |= news.parts({id: tables.as_own(str(drawn[id].content))})
        names = ("next", "words", "me", "invite")
        return drawn | self._personal(standings, self._own_state(standings), *names)

    def _own_state(self, standings: Standings) -> Hashable:
        """All that the member's own parts show. Their own rounds are not in their place."""
        me, group = self.member.pk, standings.group
        place = standings.overall.get(me)
        rounds = [
            (r.id, r.is_playable, r.author_id == me and r.finishes + 1) for r in standings.rounds
        ]
        settings = (group.anyone_starts, group.members_invite, group.takes_members)
        shown = (group.hides_ranking, group.recounts, standings.names.get(me))
        finished = (place.finished if place else 0, standings.finished_by[me])
        return *rounds, settings, shown, finished, self._playing(standings)


class HostPage(_LivePage):
    def _parts(self, standings: Standings, now: news.Shared, settled: news.Shared) -> news.Parts:
        rows = self._common(now, "grid", lambda: _rows("grid-rows", tables.grid(standings)))
        links = self._common(
            settled, "links", lambda: news.listed("member-links", tables.member_links(standings))
        )
        names = ("name", "round", "progress", "reveal", "grid", "key", "hardest")
        names_below = ("downloads", "round_controls", "members")
        state = (standings.stamp, standings.round.is_over, self._playing(standings))
        return self._personal(standings, state, *names, *names_below) | rows | links

    def _context(self, standings: Standings) -> dict[str, Any]:
        """This page may be on the wall. Words are sent when asked for, and of that round only."""
        is_asked = self.request.GET.get("words") == "shown"
        shows_words = is_asked and self.number == standings.round.number
        return super()._context(standings) | {"shows_words": shows_words, "is_hosts_page": True}


def _rows(id: str, rows: dict[str, str]) -> news.Parts:
    """With no rows, the page has no table to put them in."""
    return news.listed(id, rows) if rows else {}
