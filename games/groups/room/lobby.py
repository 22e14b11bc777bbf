"""Where a pupil waits for the common start."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from games import news
from games.groups.group_games import topic
from games.groups.room import timing
from games.groups.views import access
from games.models import Member
from games.play import players

GAP = 0.5


def is_waiting(member: Member) -> bool:
    return not member.is_host and timing.is_held(timing.latest_round(member.group_id))


@require_safe
@access.for_members
def page(request: HttpRequest, member: Member) -> HttpResponse:
    if not is_waiting(member) or not (drawn := _parts(member, news.Shared())):
        return redirect(member.group)
    players.keep_alive(request)
    context = {"group": member.group, "member": member, "live": news.for_page(drawn)}
    return render(request, "groups/room/lobby.html", context)


@require_POST
@access.for_members
def live(request: HttpRequest, member: Member) -> HttpResponseBase:
    return news.stream(
        request, topic(member.group_id), lambda shared: _parts(member, shared), gap=GAP
    )


def _parts(member: Member, shared: news.Shared) -> news.Parts | None:
    """The whole class waits here, so all but the pupil's own name is drawn once."""
    group_id = member.group_id
    places = shared.get("lobby-places", lambda: _places(group_id))
    round = shared.get("lobby-round", lambda: timing.latest_round(group_id))
    player_id, nickname = places.get(member.pk, (None, ""))
    if player_id != member.player_id or not round:
        return None
    is_held = timing.is_held(round)

    def common() -> news.Parts:
        seats = [{"name": name} for _player, name in places.values()]
        onward = {"round": round, "is_held": is_held, "address": member.group.get_absolute_url()}
        return news.parts(
            {
                "seats": render_to_string("groups/seats.html", {"seats": seats}).strip(),
                "onward": render_to_string("groups/room/parts/onward.html", onward).strip(),
            }
        )

    own = render_to_string("groups/room/parts/me.html", {"nickname": nickname}).strip()
    return shared.get(("lobby", is_held, get_language()), common) | news.parts({"me": own})


def _places(group_id: int) -> dict[int, tuple[int, str]]:
    """Each pupil's player and nickname, in the order of their coming."""
    pupils = Member.objects.present().filter(group=group_id, is_host=False).order_by("joined_at")
    return {
        pk: (player, name) for pk, player, name in pupils.values_list("pk", "player", "nickname")
    }
