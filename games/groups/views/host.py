"""The host's pages. A form names what it wants in its field `do`."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import downloads, names, pool
from games import limits as rate_limits
from games.groups import host_actions, limits, links, spreadsheet, workbook
from games.groups.forms import MemberForm, SettingsForm
from games.groups.standings import Standings
from games.groups.views import access, live
from games.models.groups import Member, Presence
from games.play import players
from games.refusals import Refusal

_FILES = {
    "xlsx": (
        workbook.as_workbook,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
    "csv": (spreadsheet.as_csv, "text/csv; charset=utf-8"),
}


@require_http_methods(["GET", "HEAD", "POST"])
@access.for_host
def page(request: HttpRequest, host: Member) -> HttpResponse:
    group, wanted = host.group, _wanted(request, host)
    form = SettingsForm(
        request.POST if wanted == "configure" else None,
        initial={name: getattr(group, name) for name in SettingsForm.base_fields},
    )
    if form.is_valid():
        host_actions.configure(host=host, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("group-host", group.token)
    if request.method == "POST" and not form.is_bound:
        return _act(request, host, wanted)
    players.keep_alive(request)
    context = live.HostPage(request, host).context() | {
        "form": form,
        "removed": group.members.filter(presence=Presence.REMOVED).order_by("nickname_key"),
    }
    return render(request, "groups/host.html", context, status=422 if form.errors else 200)


@require_POST
@access.for_host
def news(request: HttpRequest, host: Member) -> HttpResponseBase:
    return live.HostPage(request, host).stream()


def _wanted(request: HttpRequest, host: Member) -> str:
    if request.method == "POST":
        limits.CHANGES.spend(host.player_id)
    return request.POST.get("do", "")


def _malformed() -> Refusal:
    return Refusal(_("The server could not understand that request."))


def _act(request: HttpRequest, host: Member, wanted: str) -> HttpResponse:
    token, number = host.group.token, access.number_in(request.POST.get("which"))
    match wanted:
        case "replace-link":
            messages.success(request, _("The group has a new link. The old one no longer works."))
            return redirect(host_actions.replace_link(host=host))
        case "delete":
            _delete(host)
            messages.success(request, _("This group has been deleted."))
            return redirect("start")
        case "close-round" if number:
            host_actions.close_round(host=host, number=number)
            return redirect(reverse("group-host", args=[token], query={"round": number}))
        case "delete-round" if number:
            host_actions.delete_round(host=host, number=number)
        case "let-back" if number:
            host_actions.let_back(host=host, member_id=number)
            messages.success(request, _("They can join again with the group’s link."))
        case _:
            raise _malformed()
    return redirect("group-host", token)


def _delete(host: Member) -> None:
    if Standings(host).is_large:
        pool.run(partial(host_actions.delete_group, host=host), owner=host.player_id)
    else:
        host_actions.delete_group(host=host)


@require_http_methods(["GET", "HEAD", "POST"])
@access.for_host
def member(request: HttpRequest, host: Member, member_id: int) -> HttpResponse:
    group, wanted = host.group, _wanted(request, host)
    found = group.members.present().filter(pk=member_id).select_related("player").first()
    if not found:
        text = _("That member is no longer in this group.")
        return access.turn_away(request, 404, _("Nothing here"), text, group)
    form = MemberForm(
        request.POST if wanted == "rename" else None, initial={"nickname": found.nickname}
    )
    form.fields["nickname"].label = _("Nickname")
    if form.is_valid():
        try:
            host_actions.rename(
                host=host, member_id=member_id, nickname=form.cleaned_data["nickname"]
            )
        except names.BadName as refusal:
            form.add_error("nickname", str(refusal))
        else:
            return redirect("group-host", group.token)
    if request.method == "POST" and not form.is_bound:
        return _act_on(host, member_id, wanted)
    has_link = found.restore_until and found.restore_until > timezone.now()
    context = {"group": group, "subject": found, "form": form, "has_link": has_link}
    return render(request, "groups/member.html", context, status=422 if form.errors else 200)


def _act_on(host: Member, member_id: int, wanted: str) -> HttpResponse:
    match wanted:
        case "restore":
            links.offer_restore(host=host, member_id=member_id)
            return redirect("group-member", host.group.token, member_id)
        case "remove":
            host_actions.remove(host=host, member_id=member_id)
            return redirect("group-host", host.group.token)
        case "hand-over":
            host_actions.hand_over(host=host, member_id=member_id)
            return redirect(host.group)
    raise _malformed()


@require_safe
@access.for_host
def results(request: HttpRequest, host: Member, ending: str) -> HttpResponseBase:
    limits.DOWNLOADS.spend(host.player_id)
    limits.DOWNLOADS_BY_ADDRESS.spend(rate_limits.address(request))
    number = None
    if "round" in request.GET:
        number = Standings(host, access.number_in(request.GET["round"])).round.number
    write, content_type = _FILES[ending]
    return downloads.response(
        request,
        partial(write, host, number),
        owner=host.player_id,
        filename=f"results-{number}.{ending}" if number else f"results.{ending}",
        content_type=content_type,
    )
