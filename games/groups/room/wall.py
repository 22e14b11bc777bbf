"""What the wall shows. It reads no word of any round, so it can show none."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games import news, sharing
from games.groups import codes, tables
from games.groups.group_games import topic
from games.groups.room import timing
from games.groups.standings import Standings
from games.models.groups import GRACE, Member, Round

GAP = 0.5
ON_A_STEP = 4  # Names. More who tie are counted.


class PodiumStep(NamedTuple):
    rank: int
    score: str
    points: int | None
    names: list[str]
    more: int


class Wall:
    """The latest round of the host's group, as it stands now."""

    def __init__(self, host: Member) -> None:
        self.group, self.standings = host.group, Standings(host)
        self.host, self.progress = host, self.standings.progress
        self.round = get_object_or_404(
            Round.objects.defer("words", "tally"), pk=self.standings.round.id
        )
        self.code = self.group.code if codes.is_open(self.group) else ""

    @cached_property
    def pupils(self) -> dict[int, str]:
        """By name. The host is among them only while playing words that are not their own."""
        standings, host = self.standings, self.host.pk
        plays = host in standings.under_way or standings.finished_by[host]
        left_out = {self.round.author_id, None if plays else host}
        return {pk: name for pk, name in standings.names.items() if pk not in left_out}

    @property
    def words(self) -> int:
        return len(self.pupils) * self.round.size

    @cached_property
    def phase(self) -> str:
        if timing.is_held(self.round):
            return "lobby"
        if self.round.is_playable:
            return "over" if 0 < self.words == self.progress.played else "playing"
        is_finishing = self.pupils.keys() & self.standings.under_way.keys()
        return "last-words" if is_finishing and not self.round.is_past_grace else "over"

    @property
    def can_hold(self) -> bool:
        return timing.is_untouched(self.round)

    @property
    def seconds(self) -> int | None:
        """Until the phase ends by the clock."""
        end = self.round.ends_at
        if not end or self.phase in {"lobby", "over"}:
            return None
        end += GRACE * (self.phase == "last-words")
        return max(0, ceil((end - timezone.now()).total_seconds()))

    @property
    def clock(self) -> str:
        return "{}:{:02}".format(*divmod(self.seconds or 0, 60))

    @cached_property
    def podium(self) -> list[PodiumStep]:
        if self.group.hides_ranking:
            return []
        steps, point = [], get_format("DECIMAL_SEPARATOR")
        placed = {pk: place for pk, place in self.standings.in_round.items() if place}
        most = self.round.rules.max_guesses
        winners = {pk for pk, _at, score in self.standings.counted if score <= most}
        for rank in (1, 2, 3):
            if tied := [pk for pk, place in placed.items() if place.rank == rank and pk in winners]:
                score = tables.score(placed[tied[0]], point)
                points = placed[tied[0]].score if self.round.in_points else None
                names = [self.pupils[pk] for pk in tied[:ON_A_STEP]]
                steps.append(PodiumStep(rank, score, points, names, len(tied) - len(names)))
        return steps

    def seats(self) -> dict[str, str]:
        """Each leads to the page where its member is renamed or removed."""
        is_racing = self.phase != "lobby" and not self.group.hides_ranking
        address = reverse("group-member", args=[self.group.token, 0]).removesuffix("0/")
        return {
            f"seat-{pk}": format_html(
                '<li id="seat-{}" data-member="{}"><a href="{}{}/"><bdi translate="no">{}</bdi>{}'
                "</a></li>",
                *(pk, name, address, pk, name, self._progress(pk) if is_racing else ""),
            )
            for pk, name in self.pupils.items()
        }

    def _progress(self, member_id: int) -> str:
        finished, size = self.standings.finished_by[member_id], self.round.size
        said = _("%(finished)s of %(words)s played") % {"finished": finished, "words": size}
        bar = '<progress value="{}" max="{}" aria-label="{}"{}></progress>'
        return format_html(bar, finished, size, said, " data-done" * (finished == size))


class Screen:
    """The wall's live parts. Nicknames that await approval are in them only if `with_names`."""

    def __init__(self, request: HttpRequest, host: Member) -> None:
        self.request, self.host = request, host
        self.with_names = "names" in request.GET
        self.origin = sharing.origin(request)

    def parts(self, host: Member) -> news.Parts:
        wall = Wall(host)
        waiting = list(host.group.arrivals.waiting().order_by("pk"))
        newcomers = [each for each in waiting if not each.place_id]
        context = {
            "wall": wall,
            "group": host.group,
            "origin": self.origin,
            "minutes": timing.MINUTES,
            "with_names": self.with_names,
            "asking": [each for each in waiting if each.place_id or self.with_names],
            "newcomers": newcomers if self.with_names else [],
            "waiting": len(newcomers),
        }
        drawn = news.parts(
            {
                name: render_to_string(f"groups/room/parts/{name}.html", context).strip()
                for name in ("entry", "progress", "stage", "door", "controls", "lock")
            }
        )
        return drawn | (news.listed("seats", wall.seats()) if wall.phase != "over" else {})

    def stream(self) -> StreamingHttpResponse:
        return news.stream(self.request, topic(self.host.group_id), self._draw, gap=GAP)

    def _draw(self, shared: news.Shared) -> news.Parts | None:
        same = Member.objects.filter(
            pk=self.host.pk,
            player_id=self.host.player_id,
            is_host=True,
            group__token=self.host.group.token,
        )
        host = same.select_related("group").first()
        return self.parts(host) if host else None
