"""Pages that keep their standings up to date, by asking for their own address with `since`."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.engine import priority
from games.groups.standings import Standings
from games.models.groups import Member
from games.views.groups.access import View, number_in

CROWDED = 2


def gives_way(view: View) -> View:
    """With `CROWDED` other requests in the worker, the news waits for the page's next ask."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if "since" in request.GET and priority.others_playing() >= CROWDED:
            return HttpResponse(status=204, headers={"Retry-After": "3"})
        return view(request, **arguments)

    return checked


def standings_for(request: HttpRequest, member: Member) -> Standings:
    return Standings(member, number_in(request.GET.get("round")))


def changes(request: HttpRequest, standings: Standings, template: str) -> HttpResponse:
    """The answer to a live page that sends `since`, the stamp of what it shows."""
    since = request.GET["since"]
    if since == standings.stamp:
        return HttpResponse(status=204)
    only_rows = since.partition(".")[0] == standings.stamp.partition(".")[0]
    context = {"standings": standings, "group": standings.group, "member": standings.viewer}
    return HttpResponse(render_to_string(template, context | {"only_rows": only_rows}))
