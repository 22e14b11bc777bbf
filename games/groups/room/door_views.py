"""For someone who is no member yet: asking for an old place, and waiting for the host's answer."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_POST

from games import limits as rate_limits
from games import names, news
from games.groups import codes, limits
from games.groups.group_games import topic
from games.groups.room import door
from games.groups.views import access, places
from games.models import Arrival, Group, Member
from games.play import players
from games.refusals import Conflict


@require_http_methods(["GET", "HEAD", "POST"])
@access.for_visitors
def ask(request: HttpRequest, group: Group, member: Member | None) -> HttpResponse:
    """The names are listed only while the code is open, when they are on the wall too."""
    if member or not door.takes_requests(group):
        return redirect(group)
    sitting, problem = places.who_is_here(request), ""
    typed = names.visible(request.POST.get("nickname", "")[:200])
    if request.method == "POST" and not sitting:
        limits.JOINING_BY_ADDRESS.spend(rate_limits.address(request))
        player_id = players.find_or_create(request)
        limits.JOINING.spend(player_id)
        try:
            door.ask_for_place(player_id=player_id, group_id=group.pk, nickname=typed)
        except Conflict as refusal:
            problem = str(refusal)
        else:
            return redirect(group)
    pupils = group.members.present().filter(is_host=False).order_by("nickname_key")
    context = {
        "group": group,
        "sitting": sitting,
        "problem": problem,
        "typed": typed,
        "nicknames": pupils.values_list("nickname", flat=True) if codes.is_open(group) else [],
    }
    status = 422 if request.method == "POST" else 200
    return render(request, "groups/room/ask.html", context, status=status)


def waiting_page(request: HttpRequest, group: Group, arrival: Arrival) -> HttpResponse:
    players.keep_alive(request)
    context = {"group": group, "arrival": arrival, "live": news.for_page(_parts(group, True))}
    return render(request, "groups/room/waiting.html", context)


@require_POST
@access.for_visitors
def live(request: HttpRequest, group: Group, member: Member | None) -> HttpResponseBase:
    """It says only whether the visitor still waits. The group's page says what came of it."""
    player_id = players.find(request)

    def draw(shared: news.Shared) -> news.Parts:
        waiting = group.arrivals.waiting().values_list("player", flat=True)
        return _parts(group, player_id in shared.get("arrivals", lambda: set(waiting)))

    return news.stream(request, topic(group.pk), draw, gap=0.5)


def _parts(group: Group, is_held: bool) -> news.Parts:
    context = {"is_held": is_held, "address": group.get_absolute_url()}
    return news.parts(
        {"onward": render_to_string("groups/room/parts/onward.html", context).strip()}
    )


@require_POST
@access.for_visitors
def withdraw(request: HttpRequest, group: Group, member: Member | None) -> HttpResponse:
    door.withdraw(player_id=players.find(request) or 0, group_id=group.pk)
    return redirect(group)
