"""A match's pages. Only the invitation and the lobby have its token: a board must hold none."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import limits, names, news, nicknames
from games.coach.views.turns import take_turn
from games.dictionaries import editions
from games.groups import codes
from games.groups import limits as group_limits
from games.groups.forms import MemberForm
from games.groups.links import TOKEN
from games.groups.views.access import View, number_in
from games.groups.views.new import chosen_dictionary
from games.matches import actions, records, reviews, screens
from games.matches.forms import FRIEND, MatchForm, WordForm
from games.matches.screens import Screen
from games.matches.state import State
from games.models import Group, Member
from games.play import players
from games.refusals import Conflict

MAKING = limits.Limit("matches", 120, 3600)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    dictionary, dictionaries = chosen_dictionary(request)
    visitor = players.find(request)
    form = MatchForm(_posted(request), initial={"nickname": nicknames.latest(visitor)})
    if form.is_valid():
        group_limits.MAKING_BY_ADDRESS.spend(limits.address(request))
        player_id = players.find_or_create(request)
        MAKING.spend(player_id)
        computer = "" if form.chosen("opponent") == FRIEND else form.chosen("opponent")
        try:
            host = actions.make(
                player_id=player_id,
                nickname=form.cleaned_data["nickname"],
                kind=form.chosen("game"),
                dictionary=dictionary,
                format=form.chosen("format"),
                computer=computer,
            )
        except names.BadName as refusal:
            form.add_error("nickname", str(refusal))
        else:
            if computer:
                actions.get_ready(member=host, after=0)
            return _onward(host)
    context = {
        "form": form,
        "dictionary": dictionary,
        "dictionaries": dictionaries,
        "matches": records.latest(visitor),
    }
    return render(request, "matches/new.html", context, status=422 if form.errors else 200)


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _onward(member: Member) -> HttpResponse:
    side = State.read(member.group_id).game_to_play(member.pk)
    return redirect("game", side.game_id) if side else redirect(member.group)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, token: str = "") -> HttpResponse:
    """The invitation for a stranger. For a player, the lobby or the latest bout's end."""
    whole = TOKEN.match(token)
    group = Group.objects.filter(token=whole[0]).first() if whole else None
    if not group:
        return _missing(request)
    if request.path != group.get_absolute_url():  # It is a group now, or the link is damaged.
        return redirect(group)
    state, player_id = State.read(group.pk), players.find(request)
    member = next((each for each in state.present if each.player_id == player_id), None)
    if not member or state.has_expired:
        return _invite(request, state)
    if side := state.game_to_play(member.pk):
        return redirect("game", side.game_id)
    needs_word = screens.needs_word(state, member)
    if request.method == "POST" and not (needs_word and "word" in request.POST):  # A second tap.
        return redirect(group)
    players.keep_alive(request)
    form = None
    if needs_word:
        form = WordForm(_posted(request), lexicon=editions.latest(group.dictionary))
    if form and form.is_valid():
        limits.NEW_GAMES.spend(member.player_id)
        actions.get_ready(member=member, after=state.number, word=form.cleaned_data["word"])
        return _onward(member)
    context = {
        "group": group,
        "match": state.match,
        "code": "" if state.latest or state.match.computer else codes.keep_open(group),
        "form": form,
        "live": news.for_page(Screen(member).parts(state)),
    }
    status = 422 if form and form.errors else 200
    return render(request, "matches/match.html", context, status=status)


def _invite(request: HttpRequest, state: State) -> HttpResponse:
    """Looking joins nobody."""
    if reason := actions.why_closed(state):
        return _closed(request, reason, status=409 if request.method == "POST" else 200)
    group = state.match.group
    nickname = nicknames.latest(players.find(request))
    form = MemberForm(_posted(request), initial={"nickname": nickname})
    if form.is_valid():
        group_limits.JOINING_BY_ADDRESS.spend(limits.address(request))
        player_id = players.find_or_create(request)
        group_limits.JOINING.spend(player_id)
        try:
            nickname = form.cleaned_data["nickname"]
            actions.join(player_id=player_id, match_id=group.pk, nickname=nickname)
        except names.BadName as refusal:
            form.add_error("nickname", str(refusal))
        except Conflict as refusal:
            return _closed(request, str(refusal), status=409)
        else:
            return redirect(group)
    context = {"group": group, "match": state.match, "form": form}
    return render(request, "matches/join.html", context, status=422 if form.errors else 200)


def _closed(request: HttpRequest, reason: str, *, status: int) -> HttpResponse:
    return render(request, "matches/closed.html", {"reason": reason}, status=status)


def _missing(request: HttpRequest) -> HttpResponse:
    return _closed(request, _("This match has expired, or its link was cut off."), status=404)


def _for_players(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, match_id: int, **arguments: Any) -> HttpResponseBase:
        places = Member.objects.present().filter(player_id=players.find(request) or 0)
        member = places.filter(group__match__pk=match_id).select_related("group").first()
        return view(request, member, **arguments) if member else _missing(request)

    return checked


@require_POST
@_for_players
def live(request: HttpRequest, member: Member) -> HttpResponseBase:
    if "lobby" in request.GET:
        codes.keep_open(member.group)
    return Screen(member, number_in(request.GET.get("bout"))).stream(request)


def _action(act: Callable[[Member, int], None]) -> View:
    @require_POST
    @_for_players
    def view(request: HttpRequest, member: Member) -> HttpResponse:
        limits.NEW_GAMES.spend(member.player_id)
        act(member, number_in(request.POST.get("after")) or 0)
        member.group.refresh_from_db(fields=["purpose"])
        return _onward(member)

    return view


start = _action(lambda member, after: actions.get_ready(member=member, after=after, waits=False))
rematch = _action(lambda member, after: actions.get_ready(member=member, after=after))
claim = _action(lambda member, after: actions.claim(member=member, after=after))
computer = _action(lambda member, after: actions.play_the_computer(member=member))
keep = _action(lambda member, after: actions.keep_as_group(member=member))


@require_POST
@_for_players
def leave(request: HttpRequest, member: Member) -> HttpResponse:
    actions.leave(member=member)
    return redirect("start")


@require_safe
@_for_players
def review(request: HttpRequest, member: Member, number: int, member_id: int) -> HttpResponse:
    state = State.read(member.group_id, number)
    side, own = state.standing.of(member_id), state.standing.of(member.pk)
    if not (state.bout and side and side.is_over and side.words):
        raise Http404
    if not screens.sees_letters(state, member.pk, side):
        raise Http404
    if side.game_id:
        remarks, score = take_turn(request, partial(reviews.of_a_player, side.game_id))
    else:
        remarks, score = reviews.of_the_computer(state.bout), None
    context = {
        "name": screens.name_of(state, member_id),
        "status": side.status,
        "steps": reviews.steps(side, member.group.rules, remarks),
        "score": score,
        "own_game": own and own.game_id,
        "match_id": member.group_id,
    }
    return render(request, "matches/review.html", context)
