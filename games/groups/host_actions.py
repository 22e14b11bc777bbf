"""What only the host can do. Each checks, under the group's lock, that they still are the host."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.groups import codes, members
from games.groups.group_games import end_games, lock_place, note_change
from games.models.games import new_token
from games.models.groups import FormerLink, Group, Member, Presence
from games.refusals import Conflict


def lock_as_host(host: Member) -> Group:
    """Also notes the change that is about to be made."""
    host = lock_place(host)
    if not host.is_host:
        raise Conflict(_("Only the group’s host can do that."))
    note_change(host.group_id)
    return host.group


def present_member(group: Group, member_id: int) -> Member:
    member = group.members.present().filter(pk=member_id).first()
    if member is None:
        raise Conflict(_("That member is no longer in this group."))
    return member


@transaction.atomic
def configure(
    *,
    host: Member,
    name: str,
    takes_members: bool,
    members_invite: bool,
    anyone_starts: bool,
    hides_ranking: bool,
) -> None:
    Group.objects.filter(pk=lock_as_host(host).pk).update(
        name=name,
        takes_members=takes_members,
        members_invite=members_invite,
        anyone_starts=anyone_starts,
        hides_ranking=hides_ranking,
    )


@transaction.atomic
def replace_link(*, host: Member) -> Group:
    """A challenge's page stops offering the group too, and its code ends: each gives the link."""
    group = lock_as_host(host)
    codes.close(group)
    FormerLink.objects.create(token=group.token, group=group)
    group.token, group.challenge = new_token(), None
    group.save(update_fields=["token", "challenge"])
    return group


@transaction.atomic
def delete_group(*, host: Member) -> None:
    """The members keep their games, which hold their own copy of the secret."""
    lock_as_host(host).delete()


@transaction.atomic
def close_round(*, host: Member, number: int) -> None:
    group = lock_as_host(host)
    round = get_object_or_404(group.rounds, number=number)
    end_games(round)
    group.rounds.filter(pk=round.pk).update(is_closed=True)


@transaction.atomic
def delete_round(*, host: Member, number: int) -> None:
    group = lock_as_host(host)
    if not group.rounds.exclude(number=number).exists():
        raise Conflict(_("A group needs a round. Start another before you delete this one."))
    group.rounds.filter(number=number).delete()


@transaction.atomic
def rename(*, host: Member, member_id: int, nickname: str) -> None:
    member = present_member(lock_as_host(host), member_id)
    if nickname != member.nickname:
        member.named_by_host = not member.is_host
        members.set_nickname(member, nickname)


@transaction.atomic
def remove(*, host: Member, member_id: int) -> None:
    member = present_member(lock_as_host(host), member_id)
    if member.is_host:
        raise Conflict(_("Hand the group over before you leave it."))
    members.set_absent(member, Presence.REMOVED)


@transaction.atomic
def let_back(*, host: Member, member_id: int) -> None:
    """A removed member may then join again, and gets their results back."""
    removed = lock_as_host(host).members.filter(pk=member_id, presence=Presence.REMOVED)
    removed.update(presence=Presence.LET_BACK)


@transaction.atomic
def hand_over(*, host: Member, member_id: int) -> None:
    members.make_host(present_member(lock_as_host(host), member_id))
