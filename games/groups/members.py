"""Making a group, joining it and leaving it."""

import unicodedata
from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import gettext as _

from games import names
from games.dictionaries import editions
from games.dictionaries.offensive_nicknames import require_polite
from games.groups import limits, naming, rounds
from games.groups.group_games import lock_group, lock_place, note_change
from games.groups.options import USUAL, Options
from games.groups.transfers import lock_groups_of
from games.models import Arrival, Challenge, Dictionary, Naming, Purpose
from games.models.groups import Group, Member, Presence, RoundWord
from games.play.locks import lock_player
from games.refusals import Conflict


class NeedsApproval(Conflict):
    pass


@transaction.atomic
def make_group(
    *,
    player_id: int,
    name: str,
    nickname: str,
    kind: str,
    level: str,
    dictionary: Dictionary,
    words: Sequence[RoundWord] = (),
    size: int = rounds.USUAL_SIZE,
    options: Options = USUAL,
    challenge_id: int | None = None,
) -> Group:
    """With its host and its first round. A challenge has one group, which a second call returns."""
    lock_player(player_id)
    challenge = (
        Challenge.objects.select_for_update(no_key=True).filter(pk=challenge_id or 0).first()
    )
    if challenge and (made := Group.objects.filter(challenge=challenge).first()):
        return made
    require_room_for_a_group(player_id)
    group = Group.objects.create(
        name=name,
        kind=kind,
        level=level,
        dictionary=dictionary,
        challenge=challenge,
        anyone_starts=challenge is not None,
        members_invite=not words,
    )
    host = Member(group=group, player_id=player_id, is_host=True)
    set_nickname(host, nickname)
    rounds.start(member=host, words=words, size=size, options=options)
    return group


@transaction.atomic
def join(*, player_id: int, group_id: int, nickname: str, is_approved: bool = False) -> Member:
    """Joining twice changes nothing. One who left gets their results back.

    Where nicknames are made up, `nickname` is ignored.
    """
    lock_player(player_id)
    group = lock_group(group_id)
    former = group.members.filter(player_id=player_id).first()
    if former and former.is_present:
        return former
    if former and former.presence == Presence.REMOVED:
        raise Conflict(_("The host has removed you from this group."))
    if not (is_approved or group.lets_in(former)):
        raise Conflict(_("This group is not taking new members. Ask its host to open it."))
    if group.members.present().count() >= limits.MOST_MEMBERS:
        message = _("This group is full: the limit is %(limit)d members.")
        raise Conflict(message % {"limit": limits.MOST_MEMBERS})
    if group.purpose == Purpose.GROUP:
        require_room_for_a_group(player_id)
    member = former or Member(group=group, player_id=player_id)
    member.presence, member.joined_at = Presence.PRESENT, timezone.now()
    if member.named_by_host:
        member.save()
    else:
        _name_newcomer(member, nickname, Naming.TYPED if is_approved else naming.of(group_id))
    group.arrivals.filter(player_id=player_id).delete()
    note_change(group_id, recount=former is not None)
    return member


def _name_newcomer(member: Member, nickname: str, how: str) -> None:
    if how == Naming.APPROVED and nickname != member.nickname:
        raise NeedsApproval(_("Waiting for the host…"))
    if how == Naming.MADE_UP:
        nickname = naming.made_up(member.group, nicknames_in(member.group_id))
        member.named_by_host = True
    set_nickname(member, nickname)


def require_room_for_a_group(player_id: int) -> None:
    places = Member.objects.present().of_groups().filter(player_id=player_id)
    if places.count() >= limits.MOST_GROUPS:
        message = _("You can be in at most %(limit)d groups. Leave one first.")
        raise Conflict(message % {"limit": limits.MOST_GROUPS})


def numbered(number: int) -> str:
    """A nickname for someone who has never given one."""
    return _("Player %(number)d") % {"number": number}


def name_after(nickname: str) -> str:
    # Translators: the name that a new group is given.
    return (_("%(nickname)s and friends") % {"nickname": nickname})[:60]


def set_nickname(member: Member, nickname: str) -> None:
    """Saves the member. Their group must be locked."""
    if not member.named_by_host:  # A pupil may really be called Fanny, and the host would know.
        require_polite(nickname, editions.latest(member.group.dictionary))
    names.require_distinct(nickname, nicknames_in(member.group_id, but_for=member.player_id))
    member.nickname, member.nickname_key = nickname, key_of(nickname)
    member.save()


def key_of(nickname: str) -> str:
    return unicodedata.normalize("NFKC", nickname).casefold()


def nicknames_in(group_id: int, *, but_for: int = 0) -> list[str]:
    """`but_for` is a player. A name that the host gave stays reserved when its member leaves."""
    in_use = Q(presence=Presence.PRESENT) | Q(named_by_host=True)
    others = Member.objects.filter(in_use, group=group_id).exclude(player_id=but_for)
    return list(others.values_list("nickname", flat=True))


@transaction.atomic
def leave(*, member: Member) -> None:
    member = lock_place(member)
    was_host = member.is_host
    set_absent(member, Presence.LEFT)
    if was_host:
        _pass_on(member.group_id)


def set_absent(member: Member, presence: Presence) -> None:
    member.presence, member.is_host = presence, False
    member.restore_token = member.restore_until = None
    member.save()
    Arrival.objects.filter(place=member).delete()
    note_change(member.group_id, recount=True)


def release(player_ids: Collection[int]) -> None:
    """For players who are being deleted, in that transaction, before their games are locked."""
    group_ids = lock_groups_of(player_ids)
    places = Member.objects.filter(player_id__in=player_ids)
    hosted = set(places.filter(is_host=True).values_list("group", flat=True))
    places.update(presence=Presence.LEFT, is_host=False)
    for group_id in group_ids:
        note_change(group_id, recount=True)
        if group_id in hosted:
            _pass_on(group_id)


def _pass_on(group_id: int) -> None:
    """To the oldest member among those seen most lately. With nobody left, the group goes."""
    members = Member.objects.present().filter(group=group_id)
    if heir := members.order_by(TruncDate("player__last_seen").desc(), "joined_at").first():
        make_host(heir)
    else:
        Group.objects.filter(pk=group_id).delete()


def make_host(member: Member) -> None:
    """Restore links end too, or the last host could take the group back with one."""
    everyone = Member.objects.filter(group=member.group_id)
    everyone.update(is_host=False, restore_token=None, restore_until=None)
    everyone.filter(pk=member.pk).update(is_host=True)
    Arrival.objects.filter(place=member).delete()
