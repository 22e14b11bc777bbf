"""A group's own page: joining it, playing its words, and seeing how the others did."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits as rate_limits
from games import sharing
from games.groups import boards, group_games
from games.groups.room import board_news, lobby
from games.groups.standings import Standings
from games.groups.views import access, join, live
from games.models import Purpose
from games.models.groups import Group, Member
from games.play import players

ROW_WIDTHS = (5, 8, 12, 16, 24)  # In tiles. groups.css has a size of board for each.


@require_http_methods(["GET", "HEAD", "POST"])
@access.for_visitors
def page(request: HttpRequest, group: Group, member: Member | None) -> HttpResponse:
    if not member:
        return join.invite(request, group)
    if request.method == "POST":  # Joined already, in another tab.
        return redirect(group)
    if lobby.is_waiting(member):
        return redirect("group-lobby", group.token)
    players.keep_alive(request)
    return render(request, "groups/group.html", live.GroupPage(request, member).context())


@require_POST
@access.for_members
def news(request: HttpRequest, member: Member) -> HttpResponseBase:
    if lobby.is_waiting(member):
        return redirect("group-lobby", member.group.token)
    return live.GroupPage(request, member).stream()


@require_POST
@access.for_members
def play_next(request: HttpRequest, member: Member) -> HttpResponse:
    return _play(member, access.number_in(request.POST.get("round")))


def _play(member: Member, round_number: int | None) -> HttpResponse:
    rate_limits.NEW_GAMES.spend(member.player_id)
    return redirect(group_games.next_game(member=member, round_number=round_number) or member.group)


@require_safe
def by_id(request: HttpRequest, group_id: int) -> HttpResponse:
    """For a member, from pages that hold no token."""
    places = Member.objects.present().filter(player_id=players.find(request) or 0)
    member = places.filter(group__id=group_id).select_related("group").first()
    return redirect(member.group) if member else access.missing(request)


@require_http_methods(["GET", "HEAD", "POST"])
def of_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """From a board: to its round, or with `boards` to its word. A POST plays the next word."""
    game = players.game(request, game_id)
    attempt = group_games.attempt_of(game)
    if not attempt or attempt.member.group.purpose != Purpose.GROUP:
        return redirect("start")
    group, number = attempt.member.group, attempt.round.number
    if not attempt.member.is_present:  # The link may have been replaced to keep them out.
        text = _("Your games are still yours.")
        return access.turn_away(request, 403, _("You are no longer in this group."), text)
    if request.method == "POST":
        return _play(attempt.member, number)
    if "boards" in request.GET:
        return redirect("group-word", group.token, number, attempt.position)
    is_latest = not group.rounds.filter(number__gt=number).exists()
    return redirect(
        reverse("group", args=[group.token], query={} if is_latest else {"round": number})
    )


@require_safe
@access.for_members
def word(request: HttpRequest, member: Member, number: int, position: int) -> HttpResponse:
    standings = Standings(member, number)
    known = {word.position: word for word in standings.known_words}
    if standings.round.number != number or position not in known:
        text = _("You see a word, and how the others did, once you have finished it.")
        return access.turn_away(request, 403, _("Not yet"), text, member.group)
    results, left_out = boards.side_by_side(standings, position)
    context = {
        "group": member.group,
        "standings": standings,
        "word": known[position],
        "results": results,
        "left_out": left_out,
        "listener": board_news.listener(member, standings.stored_round),
        "tiles": next((n for n in ROW_WIDTHS if n >= len(known[position].shown)), ROW_WIDTHS[-1]),
    }
    return render(request, "groups/word.html", context)


@require_safe
@access.for_members
def code(request: HttpRequest, member: Member) -> HttpResponse:
    if refusal := _may_not_invite(request, member):
        return refusal
    return render(request, "groups/code.html", {"group": member.group})


@require_safe
@access.for_members
def code_image(request: HttpRequest, member: Member) -> HttpResponse:
    if refusal := _may_not_invite(request, member):
        return refusal
    picture = sharing.qr_code(sharing.origin(request) + member.group.get_absolute_url())
    return HttpResponse(picture, content_type="image/svg+xml")


def _may_not_invite(request: HttpRequest, member: Member) -> HttpResponse | None:
    if member.is_host or member.group.members_invite:
        return None
    return access.hosts_only(request, member.group)


def damaged(request: HttpRequest, token: str = "") -> HttpResponse:
    return access.mend(request, token)
