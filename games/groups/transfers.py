"""Moving a place in a group, with its games, from one player to another."""

from collections.abc import Collection

from games.groups.group_games import note_change
from games.models import Arrival, Game
from games.models.groups import Attempt, Group, Member, Presence, Round


def lock_groups_of(player_ids: Collection[int]) -> list[int]:
    theirs = Member.objects.filter(player_id__in=player_ids).values("group")
    locked = Group.objects.select_for_update(no_key=True).filter(pk__in=theirs).order_by("pk")
    return list(locked.values_list("pk", flat=True))


def move_place(member: Member, *, player_id: int) -> None:
    """Both players and the group must be locked, and the new player must have no place in it."""
    Game.objects.filter(attempt__member=member).update(player_id=player_id)
    Game.objects.filter(retried__member=member).update(player_id=player_id)
    moved = Member.objects.filter(pk=member.pk)
    moved.update(player_id=player_id, restore_token=None, restore_until=None)
    Arrival.objects.filter(group=member.group_id, player_id=player_id).delete()
    Arrival.objects.filter(place=member).update(is_refused=True)
    note_change(member.group_id)


def adopt_places(*, guest_id: int, player_id: int) -> None:
    """For signing in, which has locked both players and moves the games itself."""
    _adopt_arrivals(guest_id, player_id)
    if not (group_ids := lock_groups_of([guest_id])):
        return
    own = Member.objects.filter(player_id=player_id, group__in=group_ids)
    by_group = {member.group_id: member for member in own}
    for member in Member.objects.filter(player_id=guest_id, group__in=by_group):
        _merge(member, by_group[member.group_id])
    Member.objects.filter(player_id=guest_id).update(player_id=player_id)
    for group_id in group_ids:
        note_change(group_id)


def _adopt_arrivals(guest_id: int, player_id: int) -> None:
    """A request for a place goes with the guest, since no place is moved into an account."""
    waits_in = Arrival.objects.filter(player_id=player_id).values("group")
    is_in = Member.objects.present().filter(player_id=player_id).values("group")
    asked = Arrival.objects.filter(player_id=guest_id, place=None)
    asked.exclude(group__in=waits_in).exclude(group__in=is_in).update(player_id=player_id)


def _merge(*both: Member) -> None:
    """The place that is present stays, or else the older one."""
    kept, dropped = sorted(both, key=lambda member: (not member.is_present, member.joined_at))
    _keep_one_attempt_a_word(both)
    dropped.attempts.update(member=kept)
    Round.objects.filter(author=dropped).update(author=kept)
    kept.is_host = kept.is_host or dropped.is_host
    if dropped.named_by_host and not kept.named_by_host:
        kept.nickname, kept.nickname_key = dropped.nickname, dropped.nickname_key
        kept.named_by_host = True
    if not kept.is_present and dropped.presence == Presence.REMOVED:
        kept.presence = Presence.REMOVED
    # A link made for either place must not hand over both.
    kept.restore_token = kept.restore_until = None
    dropped.delete()
    kept.save()
    note_change(kept.group_id, recount=True)


def _keep_one_attempt_a_word(both: Collection[Member]) -> None:
    games = Game.objects.filter(attempt__member__in=both).select_for_update(of=["self"])
    list(games.order_by("pk").values_list("pk"))
    attempts = Attempt.objects.filter(member__in=both).select_related("game")
    standing: dict[tuple[int, int], Attempt] = {}
    for attempt in sorted(attempts, key=lambda a: a.game.precedence):
        first = standing.setdefault((attempt.round_id, attempt.position), attempt)
        if first is attempt:
            continue
        if first.game.is_over and (attempt.game.is_over or attempt.game.guesses_used):
            attempt.delete()  # Its game stays in the history.
        else:
            attempt.game.delete()  # It has no guess, or could show the word of the other.
