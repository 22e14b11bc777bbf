"""News for a pupil's board and the pages after it: the clock, and the next common start."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponseBase
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from games import news
from games.groups.room import timing
from games.groups.views import access
from games.models.groups import Member, Round


class Listener(NamedTuple):
    """For groups/room/listener.html."""

    news: str
    versions: str
    play: str


def listener(member: Member, round: Round) -> Listener | None:
    """The page claims the next round's part without holding it, so only a change is followed."""
    if member.is_host or not member.is_present or not round.is_lesson:
        return None
    token = member.group.token
    standing = _next_round(member, round.number, timing.latest_round(member.group_id))
    return Listener(
        news=reverse("group-board-news", args=[token], query={"round": round.number}),
        versions=news.for_page(standing)["versions"],
        play=reverse("group-play", args=[token]),
    )


@require_POST
@access.for_members
def live(request: HttpRequest, member: Member) -> HttpResponseBase:
    number = access.number_in(request.GET.get("round")) or 0
    rounds = member.group.rounds.defer("words", "tally")

    def draw(shared: news.Shared) -> news.Parts:
        own = shared.get(number, rounds.filter(number=number).first)
        latest = shared.get("latest", lambda: timing.latest_round(member.group_id))
        return _clock(own) | _next_round(member, number, latest)

    return news.stream(request, timing.topic(member.group_id), draw)


def _clock(round: Round | None) -> news.Parts:
    """Its version is that of the round's end, or it would be news every second."""
    if not round or not round.ends_at:
        return news.parts({"clock": '<span id="clock" data-left=""></span>'})
    over = " data-over" * round.is_past_grace
    version = news.parts({"clock": f"{round.ends_at}{over}"})["clock"].version
    html = format_html('<span id="clock" data-left="{}"{}></span>', round.seconds_left, over)
    return {"clock": news.Part(version, html)}


def _next_round(member: Member, number: int, latest: Round | None) -> news.Parts:
    is_next = latest is not None and latest.number > number and latest.was_on_the_wall
    context = {"round": latest if is_next else None, "token": member.group.token}
    html = render_to_string("groups/room/parts/next_round.html", context)
    return news.parts({"next-round": html.strip()})
