"""Which links let a guest into a closed site, and whether a guest is still let in."""

from django.db.models import Q

from games.groups import links as group_links
from games.models import Challenge, Player
from games.models.groups import Group, Member
from wordcode_site.models import Admission, Invitation

Kind = Invitation.Kind


def by_operator(token: str) -> Invitation | None:
    return _if_working(Invitation.objects.filter(kind=Kind.OPERATOR, token=token).first())


def by_challenge(token: str) -> Invitation | None:
    challenge = Challenge.objects.filter(token=token).first()
    return _by_player(Kind.CHALLENGE, challenge.pk) if challenge else None


def by_group(token: str) -> Invitation | None:
    """All of a group's links are one invitation, so a host cannot undo its revoking."""
    group = Group.objects.filter(token=token).first()
    if not group and (place := group_links.restorable(token)):
        group = place.group
    return _by_player(Kind.GROUP, group.pk) if group else None


def _by_player(kind: Kind, source_id: int) -> Invitation | None:
    if is_shut_out(inviter(kind, source_id)):
        return None
    invitation, _ = Invitation.objects.get_or_create(
        kind=kind, source_id=source_id, defaults={"name": f"{kind.title()} {source_id}"}
    )
    return _if_working(invitation)


def _if_working(invitation: Invitation | None) -> Invitation | None:
    return None if not invitation or invitation.revoked or invitation.has_expired else invitation


def inviter(kind: str, source_id: int | None) -> int | None:
    """The player whose link it is: a challenge's maker or a group's host, while there is one."""
    if kind == Kind.CHALLENGE and source_id:
        return Challenge.objects.filter(pk=source_id).values_list("maker", flat=True).first()
    if kind == Kind.GROUP and source_id:
        hosts = Member.objects.filter(group=source_id, is_host=True)
        return hosts.values_list("player", flat=True).first()
    return None


def is_shut_out(player_id: int | None) -> bool:
    """Such a player's links let nobody in, or another browser would be their own way back."""
    if player_id is None:
        return False
    ended = Admission.objects.filter(Q(invitation=None) | Q(invitation__revoked=True))
    return (
        ended.filter(player=player_id).exists()
        or Player.objects.filter(pk=player_id, user__is_active=False).exists()
    )


def standing(came_by: int | None) -> Invitation | None:
    """The invitation that a session names, unless it is revoked.

    Release 1.1.0 stored None for any player's link.
    """
    named = Q(kind=Kind.EARLIER) if came_by is None else Q(pk=came_by)
    return Invitation.objects.filter(named, revoked=False).first()
