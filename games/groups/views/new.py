"""Making a group, and its rounds."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import limits as rate_limits
from games import nicknames
from games.challenges import results
from games.groups import group_games, limits, members, rounds
from games.groups.forms import GroupForm, RoundForm
from games.groups.links import TOKEN
from games.groups.lists import hardest, saved
from games.groups.lists.table import Entry
from games.groups.room import wall_views
from games.groups.views.access import for_members, number_in, turn_away
from games.models import Challenge, Dictionary, Kind, Level
from games.models.groups import Group, Member
from games.models.lists import SavedList
from games.play import players
from games.refusals import Conflict, TooMany


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    player_id = players.find(request)
    dictionary, dictionaries = chosen_dictionary(request)
    if found := _saved_list(request):
        dictionary = next((d for d in dictionaries if d.language == found.language), dictionary)
    entries = found.entries if found else ()
    form = GroupForm(request, dictionary, entries, nickname=nicknames.latest(player_id))
    if form.is_ready:
        data = form.cleaned_data
        try:
            group = _make(
                request,
                name=data["name"],
                nickname=data["nickname"],
                kind=data["game"] or Kind.WORD_CODE,
                level=data["level"] or Level.STANDARD,
                dictionary=dictionary,
                **form.round_arguments,
            )
        except (Conflict, TooMany) as refusal:
            _refuse(form, refusal)
        else:
            return _save_list_and_go_on(request, form, group, 1)
    context = {"form": form, "dictionary": dictionary, "dictionaries": dictionaries}
    return render(request, "groups/new.html", context, status=_status(form))


@require_POST
def together(request: HttpRequest, token: str) -> HttpResponse:
    """From a challenge's results to the next word: it makes the group, or joins it."""
    if not (challenge := _finished_challenge(request, token)):
        return redirect("challenge", token if TOKEN.fullmatch(token) else "0")
    player_id = players.require(request)
    nickname = nicknames.latest(player_id)
    group = Group.objects.filter(challenge=challenge).first() or _make(
        request,
        name=members.name_after(nickname or members.numbered(1)),
        nickname=nickname or members.numbered(1),
        kind=challenge.kind,
        level=challenge.level,
        dictionary=chosen_dictionary(request, challenge)[0],
        challenge_id=challenge.pk,
        size=1,
    )
    limits.JOINING.spend(player_id)
    nickname = nickname or members.numbered(group.members.count() + 1)
    try:
        member = members.join(player_id=player_id, group_id=group.pk, nickname=nickname)
    except Conflict:  # The group's page asks for another nickname, or says why not.
        return redirect(group)
    return redirect(group_games.next_game(member=member) or group)


def _finished_challenge(request: HttpRequest, token: str) -> Challenge | None:
    found = Challenge.objects.filter(token=token).first() if TOKEN.fullmatch(token) else None
    mine = players.games(request).filter(challenge=found).first() if found else None
    return found if found and results.is_known(found, mine, players.find(request)) else None


def chosen_dictionary(
    request: HttpRequest, challenge: Challenge | None = None
) -> tuple[Dictionary, list[Dictionary]]:
    usual, active = players.dictionaries(request)
    wanted = request.POST.get("language") or (challenge and challenge.edition.language)
    return next((each for each in active if each.language == wanted), usual), active


def _make(request: HttpRequest, **details: Any) -> Group:
    limits.MAKING_BY_ADDRESS.spend(rate_limits.address(request))
    player_id = players.find_or_create(request)
    limits.MAKING.spend(player_id)
    limits.spend_on_round(player_id, rate_limits.address(request), details.get("words", ()))
    return members.make_group(player_id=player_id, **details)


def _refuse(form: RoundForm, refusal: Conflict | TooMany) -> None:
    """On the form, so that a typed list is not lost."""
    code = "too-many" if isinstance(refusal, TooMany) else None
    form.add_error(None, ValidationError(str(refusal), code))


def _status(form: RoundForm) -> int:
    if any(form.has_error(field, "too-many") for field in (NON_FIELD_ERRORS, "words")):
        return 429
    return 422 if form.errors else 200


def _save_list_and_go_on(
    request: HttpRequest, form: RoundForm, group: Group, number: int
) -> HttpResponse:
    if form.left_out:
        messages.warning(request, form.left_out)
    round_name = _("Round %(number)s") % {"number": number}
    if form.table and not saved.keep(
        player_id=players.require(request),
        name=form.table.title or f"{group.name[:40]} · {round_name}",
        language=form.dictionary.language,
        entries=form.table.entries,
    ):
        message = _(
            "This list was not saved, as the limit is %(limit)d. Delete some of your lists."
        )
        messages.warning(request, message % {"limit": limits.MOST_LISTS})
    return wall_views.put_up(request, group) if "wall" in request.GET else redirect(group)


def _saved_list(request: HttpRequest) -> SavedList | None:
    if "list" not in request.GET or request.method == "POST":
        return None
    if not (found := saved.find(players.find(request), request.GET["list"])):
        messages.warning(request, _("That list is no longer saved."))
    return found


def _opening_list(request: HttpRequest, member: Member) -> list[Entry]:
    """A link may name a saved list, or a round whose hardest words are wanted."""
    if "hardest" not in request.GET or request.method == "POST":
        return found.entries if (found := _saved_list(request)) else []
    round = get_object_or_404(member.group.rounds, number=number_in(request.GET["hardest"]) or 0)
    if not (entries := hardest.entries(round, member)):
        messages.warning(request, _("Nobody has finished yet."))
    return entries


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def new_round(request: HttpRequest, member: Member) -> HttpResponse:
    group = member.group
    if not member.may_start_rounds:
        return turn_away(
            request, 403, _("Not allowed"), _("Only the host can start a round."), group
        )
    latest = get_object_or_404(group.rounds.defer("words", "tally").order_by("-number")[:1])
    size = rounds.USUAL_SIZE if latest.is_typed else latest.size
    form = RoundForm(request, group.dictionary, _opening_list(request, member), size=size)
    if form.is_ready:
        limits.CHANGES.spend(member.player_id)
        chosen = form.round_arguments
        try:
            limits.spend_on_round(member.player_id, rate_limits.address(request), chosen["words"])
            after = number_in(request.POST.get("after"))
            round = rounds.start(member=member, after=after, **chosen)
        except (Conflict, TooMany) as refusal:
            _refuse(form, refusal)
        else:
            return _save_list_and_go_on(request, form, group, round.number)
    context = {"form": form, "group": group, "after": latest.number, "member": member}
    return render(request, "groups/new_round.html", context, status=_status(form))


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """For the script of both forms. A group's dictionary may since have been switched off."""
    places = Member.objects.present().filter(player_id=players.find(request) or 0)
    place = places.filter(group=number_in(request.POST.get("group")) or 0).first()
    form = RoundForm(request, place.group.dictionary if place else chosen_dictionary(request)[0])
    form.is_valid()
    return render(request, "groups/lists/preview.html", {"form": form})
