"""Leaving a group or a computer, and getting a place back."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import limits as rate_limits
from games import players
from games.groups import limits, links, members
from games.models.groups import Member
from games.views.groups import access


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
    if not request.user.is_authenticated and "sure" not in request.POST:
        # No restore link can bring these back, so a slip of the finger must not lose them.
        hosts = Member.objects.filter(player_id=players.find(request) or 0, is_host=True).exists()
        if hosts or players.games(request).finished().exists():
            return render(request, "groups/forget.html", {"token": token, "hosts": hosts})
    auth.logout(request)
    rotate_token(request)
    messages.success(request, _("This browser has forgotten you."))
    response = redirect("restore-place" if links.restorable(token) else "group", token)
    response["Clear-Site-Data"] = '"storage"'
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def restore(request: HttpRequest, token: str) -> HttpResponse:
    """Looking spends nothing, so a link preview is harmless."""
    if not (place := links.restorable(token)):
        text = _("This link has been used, or it has expired. Ask the host for a new one.")
        return access.turn_away(request, 404, _("Nothing here"), text)
    others = place.group.members.present().exclude(pk=place.pk)
    sitting = others.filter(player_id=players.find(request) or 0).first()
    if request.method == "POST" and not sitting:
        limits.JOINING_BY_ADDRESS.spend(rate_limits.address(request))
        return redirect(links.restore(player_id=players.find_or_create(request), token=token))
    context = {"name": place.group.name, "nickname": place.nickname, "sitting": sitting}
    status = 409 if request.method == "POST" else 200
    return render(request, "groups/restore.html", context | {"token": token}, status=status)
