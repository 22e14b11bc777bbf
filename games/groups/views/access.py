"""From a link to its group and the visitor's place in it, and the pages that turn people away."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.groups.links import TOKEN
from games.models import Purpose
from games.models.groups import FormerLink, Group, Member, Presence
from games.play import players

View = Callable[..., HttpResponseBase]


def for_visitors(view: View) -> View:
    """The view gets the group, and the visitor's place if they are in it."""

    @wraps(view)
    def checked(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
        if not TOKEN.fullmatch(token):
            return mend(request, token)
        places = Member.objects.filter(player_id=players.find(request) or 0)
        member = places.filter(group__token=token).select_related("group").first()
        if member and member.presence == Presence.REMOVED:
            text = _("The host has removed you from this group. Your games are still yours.")
            # On a shared computer, the next person must still be able to join.
            context = {"title": _("You are no longer in this group."), "text": text, "token": token}
            return render(request, "groups/away.html", context, status=403)
        if group := member.group if member else Group.objects.filter(token=token).first():
            if group.purpose != Purpose.GROUP:  # These pages would show its words.
                return redirect(group)
            return view(
                request, group, member if member and member.is_present else None, **arguments
            )
        former = FormerLink.objects.filter(token=token).select_related("group").first()
        if not former:
            return missing(request)
        if places.present().filter(group=former.group).exists():
            moved = request.get_full_path().replace(token, former.group.token, 1)
            # A form that was open when the link changed is sent again.
            return redirect(moved, preserve_request=request.method == "POST")
        text = _("The group has a new link. Ask its host for it.")
        return turn_away(request, 410, _("This link has been replaced"), text)

    return checked


def for_members(view: View) -> View:
    @wraps(view)
    def checked(
        request: HttpRequest, group: Group, member: Member | None, **arguments: Any
    ) -> HttpResponseBase:
        return view(request, member, **arguments) if member else redirect(group)

    return for_visitors(checked)


def for_host(view: View) -> View:
    @wraps(view)
    def checked(
        request: HttpRequest, group: Group, member: Member | None, **arguments: Any
    ) -> HttpResponseBase:
        if member and member.is_host:
            return view(request, member, **arguments)
        return hosts_only(request, group)

    return for_visitors(checked)


def hosts_only(request: HttpRequest, group: Group) -> HttpResponse:
    return turn_away(request, 403, _("Not allowed"), _("Only the group’s host can do that."), group)


def mend(request: HttpRequest, text: str) -> HttpResponse:
    """A chat program may add a character to a link, or drop its last."""
    if not (whole := TOKEN.match(text)):
        return missing(request)
    is_restore = text[whole.end() :].startswith("/restore")
    return redirect("restore-place" if is_restore else "group", whole[0])


def missing(request: HttpRequest) -> HttpResponse:
    text = _("It has been deleted, or the link was cut off. Games that you played in it are kept.")
    return turn_away(request, 404, _("No such group"), text)


def turn_away(
    request: HttpRequest, status: int, title: str, text: str, group: Group | None = None
) -> HttpResponse:
    context = {"title": title, "text": text, "group": group}
    return render(request, "groups/away.html", context, status=status)


def number_in(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 10 else None
