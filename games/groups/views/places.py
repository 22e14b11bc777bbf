"""Leaving a group or a computer, and getting a place back."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import limits as rate_limits
from games import nicknames
from games.groups import limits, links, members, shared_computers
from games.groups.room import door
from games.groups.views import access
from games.models.groups import Member
from games.play import players


@require_POST
@access.for_members
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    members.leave(member=member)
    messages.success(request, _("You have left the group."))
    return redirect("start")


@require_POST
def leave_computer(request: HttpRequest, token: str) -> HttpResponse:
    """It needs no place in the group: whoever presses it must be forgotten, come what may."""
    if not links.TOKEN.fullmatch(token):
        return access.missing(request)
    back = reverse("restore-place" if links.restorable(token) else "group", args=[token])
    guest = None if request.user.is_authenticated else players.find(request)
    if guest and "sure" not in request.POST:
        # No restore link can bring these back, so a slip of the finger must not lose them.
        hosts = shared_computers.is_host(guest)
        has_more = shared_computers.has_more_than_places(guest)
        if hosts or has_more:
            context = {"back": back, "hosts": hosts, "has_more": has_more}
            return render(request, "groups/forget.html", context)
    if guest:
        door.withdraw_all(player_id=guest)
    auth.logout(request)
    rotate_token(request)
    messages.success(request, _("This browser has forgotten you."))
    response = redirect(back)
    response["Clear-Site-Data"] = '"storage"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def restore(request: HttpRequest, token: str) -> HttpResponse:
    """Looking spends nothing, so a link preview is harmless."""
    if not (place := links.restorable(token)):
        text = _("This link has been used, or it has expired. Ask the host for a new one.")
        return access.turn_away(request, 404, _("Nothing here"), text)
    is_own = place.player_id == players.find(request)
    must_sign_in = place.has_account and not is_own
    sitting = "" if is_own else who_is_here(request)
    if request.method == "POST" and not (sitting or must_sign_in):
        limits.JOINING_BY_ADDRESS.spend(rate_limits.address(request))
        return redirect(links.restore(player_id=players.find_or_create(request), token=token))
    context = {
        "name": place.group.name,
        "nickname": place.nickname,
        "token": token,
        "sitting": sitting,
        "must_sign_in": must_sign_in,
    }
    status = 409 if request.method == "POST" else 200
    return render(request, "groups/restore.html", context, status=status)


def who_is_here(request: HttpRequest) -> str:
    """Empty if nobody is."""
    if request.user.is_authenticated:
        return request.user.get_username()
    player_id = players.find(request)
    if player_id is None or not shared_computers.is_somebody(player_id):
        return ""
    return nicknames.latest(player_id) or _("A guest")
