"""The links that restore a member's place."""

import re
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.groups import host_actions, shared_computers
from games.groups.group_games import lock_group
from games.groups.transfers import move_place
from games.models.games import new_token
from games.models.groups import Group, Member
from games.play.locks import lock_player, lock_players
from games.refusals import Conflict

TOKEN = re.compile(r"[0-9a-f]{20}")
RESTORE_LASTS = timedelta(days=7)


def restorable(token: str) -> Member | None:
    if not TOKEN.fullmatch(token):
        return None
    waiting = Member.objects.present().filter(restore_token=token, restore_until__gt=timezone.now())
    return waiting.select_related("group", "player").first()


@transaction.atomic
def offer_restore(*, host: Member, member_id: int) -> None:
    """Any earlier link for that member stops working."""
    member = host_actions.present_member(host_actions.lock_as_host(host), member_id)
    _require_guest(member)
    member.restore_token, member.restore_until = new_token(), timezone.now() + RESTORE_LASTS
    member.save()


@transaction.atomic
def restore(*, player_id: int, token: str) -> Group:
    """Move the place and its games, and nothing else, to a new guest. The link is then spent."""
    seen = restorable(token)
    if seen:
        lock_players(player_id, seen.player_id)
        lock_player(player_id)
        lock_group(seen.group_id)
    member = restorable(token)
    if not seen or not member or member.player_id != seen.player_id:
        raise Conflict(_("This link has been used, or it has expired. Ask the host for a new one."))
    if member.player_id != player_id:
        _require_guest(member)
        if shared_computers.is_somebody(player_id):
            raise Conflict(_("This browser already has a player."))
        move_place(member, player_id=player_id)
    Member.objects.filter(pk=member.pk).update(restore_token=None, restore_until=None)
    return member.group


def _require_guest(member: Member) -> None:
    if member.has_account:
        raise Conflict(_("This place is in an account, so no link can move it."))
