"""Coming into a group: the field that takes a code or a pasted link, and then the nickname."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import limits as rate_limits
from games import names, nicknames
from games.groups import codes, limits, naming
from games.groups.forms import MemberForm
from games.groups.room import door, door_views, timing
from games.models import Group, Member, Naming
from games.play import players
from games.refusals import Conflict

# Only the path is followed, so a pasted link cannot lead to another site.
_LINK = re.compile(r"/(c|g|i|m|puzzles)/[0-9a-f]{20}(/restore)?")


@require_http_methods(["GET", "HEAD", "POST"])
def by_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "groups/by_code.html")
    typed = request.POST.get("code", "")[:2000]
    if link := _LINK.search(typed.lower()):
        return redirect(f"{link[0]}/")
    if code := codes.read(typed):
        group = codes.find(code)
        # Past a limit a right code is refused too, or guessing could go on. The browser's own
        # limit comes first, so that one pupil cannot use up the tries of the class.
        browser = request.META.get("CSRF_COOKIE")
        limits.WRONG_CODES.spend(browser or rate_limits.address(request), int(not group))
        limits.WRONG_CODES_BY_ADDRESS.spend(rate_limits.address(request), int(not group))
        if group:
            return redirect(group)
    context = {"typed": typed, "problem": _("That code is wrong, or it has expired.")}
    return render(request, "groups/by_code.html", context, status=422)


def invite(request: HttpRequest, group: Group) -> HttpResponse:
    """The group's page for a visitor who is not in it. Looking joins nobody."""
    visitor = players.find(request)
    arrival = group.arrivals.current().filter(player_id=visitor or 0).first()
    if arrival and not arrival.is_refused and request.method != "POST":
        return door_views.waiting_page(request, group, arrival)
    former = group.members.filter(player_id=visitor or 0).first()
    form = _form(request, former, naming.of(group.pk))
    taken = None
    if form.is_valid():
        limits.JOINING_BY_ADDRESS.spend(rate_limits.address(request))
        player_id = players.find_or_create(request)
        limits.JOINING.spend(player_id)
        nickname = form.cleaned_data.get("nickname", "")
        try:
            door.join_or_wait(player_id=player_id, group_id=group.pk, nickname=nickname)
        except Conflict as refusal:
            form.add_error("nickname" if form.fields else None, str(refusal))
            taken = door.place_named(group, nickname) if isinstance(refusal, names.Taken) else None
        else:
            return redirect(group)
    context = {
        "group": group,
        "form": form,
        "taken": taken,
        "was_refused": arrival and not form.is_bound,
        "round": timing.latest_round(group.pk),
        "is_open": group.lets_in(former),
        "takes_requests": door.takes_requests(group),
        "is_a_class": codes.is_open(group) or not group.members_invite,
    }
    return render(request, "groups/join.html", context, status=422 if form.errors else 200)


def _form(request: HttpRequest, former: Member | None, how: str) -> MemberForm:
    offered = former.nickname if former else nicknames.latest(players.find(request))
    posted = request.POST if request.method == "POST" else None
    form = MemberForm(posted, initial={"nickname": offered})
    if former and former.named_by_host:
        form.fields["nickname"].disabled = True
        form.fields["nickname"].help_text = _("The host has chosen your nickname.")
    elif how == Naming.MADE_UP:
        del form.fields["nickname"]
    return form
