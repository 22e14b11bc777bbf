"""The host's screen for the wall. A button names what it wants in the field `do`."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import news
from games.forms import is_local
from games.groups import limits
from games.groups.group_games import topic
from games.groups.room import door, timing
from games.groups.room.wall import Screen
from games.groups.views import access
from games.models import Group, Member, Naming
from games.play import players
from games.refusals import Conflict, Refusal


def put_up(request: HttpRequest, group: Group) -> HttpResponse:
    """For a round that has just been made. Only its host takes it to the wall."""
    host = group.members.filter(player_id=players.require(request), is_host=True).first()
    if not host:
        return redirect(group)
    timing.put_up(host=host)
    return redirect("group-wall", group.token)


@require_http_methods(["GET", "HEAD", "POST"])
@access.for_host
def page(request: HttpRequest, host: Member) -> HttpResponse:
    """Looking opens no code and holds no round."""
    if request.method == "POST":
        limits.CHANGES.spend(host.player_id)
        _act(request, host)
        back = request.POST.get("next", "")
        if is_local(back):
            messages.success(request, _("Saved."))
        return redirect(back if is_local(back) else request.get_full_path())
    players.keep_alive(request)
    timing.keep_up(host.group)
    screen = Screen(request, host)
    context = {
        "group": host.group,
        "with_names": screen.with_names,
        "live": news.for_page(screen.parts(host)),
    }
    return render(request, "groups/room/wall.html", context)


@require_POST
@access.for_host
def live(request: HttpRequest, host: Member) -> HttpResponseBase:
    timing.keep_up(host.group)
    return Screen(request, host).stream()


def _act(request: HttpRequest, host: Member) -> None:
    fields = request.POST
    number, minutes = access.number_in(fields.get("round")), access.number_in(fields.get("minutes"))
    is_offered = minutes in timing.MINUTES or not fields.get("minutes")
    wanted, _colon, listed = fields.get("do", "").partition(":")
    ids = [id for id in map(access.number_in, listed.split(",")[: len(door.NUMBERS)]) if id]
    match wanted:
        case "put-up":
            timing.put_up(host=host)
        case "look":  # The wall's clock has run out.
            timing.keep_up(host.group)
            news.announce(topic(host.group_id))
            news.announce(timing.topic(host.group_id))
        case "open-code":
            timing.open_code(host=host)
        case "close-code":
            timing.close_code(host=host)
        case "start" if number and is_offered:
            timing.start(host=host, number=number, minutes=minutes)
        case "clock" if number and is_offered:
            timing.set_clock(host=host, number=number, minutes=minutes)
        case "finish" | "finish-now" if number:
            timing.finish(host=host, number=number, at_once=wanted == "finish-now")
        case "naming" if fields.get("naming") in Naming.values:
            door.set_naming(host=host, naming=str(fields["naming"]))
        case "admit" if ids:
            _admit(host, ids)
        case "refuse" if ids:
            door.refuse(host=host, arrival_ids=ids)
        case _:
            raise Refusal(_("The server could not understand that request."))


def _admit(host: Member, ids: list[int]) -> None:
    """One who cannot come in keeps nobody else waiting."""
    refusals = []
    for arrival_id in ids:
        try:
            door.admit(host=host, arrival_id=arrival_id)
        except Conflict as refusal:
            door.refuse(host=host, arrival_ids=[arrival_id])
            refusals.append(str(refusal))
    if refusals:
        raise Conflict(refusals[0])
