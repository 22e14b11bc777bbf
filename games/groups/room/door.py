"""Those who wait for the host: a nickname to approve, or a pupil to put back in their place."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games import names
from games.dictionaries import editions
from games.dictionaries.offensive_nicknames import require_polite
from games.groups import codes, host_actions, members, shared_computers
from games.groups.group_games import lock_group, note_change
from games.groups.transfers import move_place
from games.models import Arrival, Group, Member, Room
from games.play.locks import lock_player, lock_players
from games.refusals import Conflict

NUMBERS = range(10, 100)  # So at most 90 wait at once.
NICKNAME_WAITS = timedelta(days=7)
PLACE_WAITS = timedelta(hours=1)


@transaction.atomic
def set_naming(*, host: Member, naming: str) -> None:
    Room.objects.update_or_create(
        group=host_actions.lock_as_host(host), defaults={"naming": naming}
    )


@transaction.atomic
def join_or_wait(*, player_id: int, group_id: int, nickname: str) -> None:
    try:
        members.join(player_id=player_id, group_id=group_id, nickname=nickname)
    except members.NeedsApproval:
        lock_player(player_id)
        group = lock_group(group_id)
        require_polite(nickname, editions.latest(group.dictionary))
        waiting = group.arrivals.waiting().filter(place=None).exclude(player_id=player_id)
        in_use = members.nicknames_in(group_id, but_for=player_id)
        names.require_distinct(nickname, [*in_use, *waiting.values_list("nickname", flat=True)])
        _wait(group, player_id, nickname, None)


def takes_requests(group: Group) -> bool:
    return group.takes_members or codes.is_open(group)


def place_named(group: Group, nickname: str) -> Member | None:
    """Never the host's: whoever ran the group would have to give it away to confirm it."""
    places = group.members.present().filter(is_host=False).select_related("player")
    return places.filter(nickname_key=members.key_of(nickname)).first()


@transaction.atomic
def ask_for_place(*, player_id: int, group_id: int, nickname: str) -> None:
    lock_player(player_id)
    group = lock_group(group_id)
    if not takes_requests(group):
        raise Conflict(_("This group is not taking new members. Ask its host to open it."))
    if not (place := place_named(group, nickname)):
        raise Conflict(_("No member has that nickname."))
    _require_movable(place, player_id)
    _wait(group, player_id, place.nickname, place)


def _require_movable(place: Member, player_id: int) -> None:
    if place.has_account:
        raise Conflict(_("This place is in an account. Sign in to get it back."))
    # Or the pupil would get whatever the last person at that computer had.
    if shared_computers.is_somebody(player_id):
        raise Conflict(_("This browser already has a player."))


def _wait(group: Group, player_id: int, nickname: str, place: Member | None) -> None:
    """Always a new row, so that the host's answer can only be to what the host has read."""
    now = timezone.now()
    group.arrivals.filter(player_id=player_id).delete()
    group.arrivals.filter(until__lte=now).delete()
    if group.arrivals.count() >= len(NUMBERS):
        group.arrivals.filter(is_refused=True).delete()
    if not (free := set(NUMBERS) - set(group.arrivals.values_list("number", flat=True))):
        raise Conflict(_("Too many people are waiting for the host. Try again later."))
    group.arrivals.create(
        player_id=player_id,
        nickname=nickname,
        place=place,
        number=secrets.choice(sorted(free)),
        until=now + (PLACE_WAITS if place else NICKNAME_WAITS),
    )
    note_change(group.pk)


@transaction.atomic
def withdraw(*, player_id: int, group_id: int) -> None:
    lock_group(group_id)
    if Arrival.objects.filter(group=group_id, player_id=player_id).delete()[0]:
        note_change(group_id)


def withdraw_all(*, player_id: int) -> None:
    """For one who leaves the computer, or the host would put a pupil back where nobody is."""
    for group_id in Arrival.objects.filter(player_id=player_id).values_list("group", flat=True):
        withdraw(player_id=player_id, group_id=group_id)


@transaction.atomic
def admit(*, host: Member, arrival_id: int) -> None:
    """An answer that comes twice, or after the request has changed, does nothing."""
    asked = host.group.arrivals.waiting().filter(pk=arrival_id).select_related("place__player")
    if not (seen := asked.first()):
        return
    concerned = _players(seen)
    lock_players(*concerned)
    group = host_actions.lock_as_host(host)
    if not (arrival := asked.first()) or _players(arrival) != concerned:
        return
    if arrival.place:
        _put_back(arrival.place, arrival.player_id)
    else:
        members.join(
            player_id=arrival.player_id,
            group_id=group.pk,
            nickname=arrival.nickname,
            is_approved=True,
        )


def _players(arrival: Arrival) -> list[int]:
    return [arrival.player_id, *([arrival.place.player_id] if arrival.place else [])]


def _put_back(place: Member, player_id: int) -> None:
    if place.is_host or not place.is_present:
        raise Conflict(_("That member is no longer in this group."))
    _require_movable(place, player_id)
    move_place(place, player_id=player_id)


@transaction.atomic
def refuse(*, host: Member, arrival_ids: list[int]) -> None:
    host_actions.lock_as_host(host).arrivals.filter(pk__in=arrival_ids).update(is_refused=True)


def forget_expired() -> None:
    Arrival.objects.filter(until__lte=timezone.now()).delete()


def export(player_id: int) -> Iterable[Any]:
    """For JSON: what the player has asked of hosts."""
    asked = Arrival.objects.filter(player_id=player_id).order_by("pk")
    return asked.values("nickname", "is_refused", "until", name=F("group__name"))
