"""The host's hold on a round: the code, the common start and the clock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import news
from games.groups import codes
from games.groups.group_games import end_overdue, lock_group, note_change
from games.groups.host_actions import lock_as_host
from games.models.groups import GRACE, Group, Member, Round

HOLD = timedelta(hours=1)
"""A held round starts this far ahead, so a wall that is forgotten blocks no homework."""
MINUTES = (2, 3, 5, 10, 15, 20, 30, 45)


def topic(group_id: int) -> str:
    """Apart from the group's, so that a guess wakes nobody's board."""
    return f"timing:{group_id}"


def latest_round(group_id: int) -> Round | None:
    return Round.objects.filter(group=group_id).defer("words", "tally").order_by("-number").first()


def is_held(round: Round | None) -> bool:
    return round is not None and round.is_held


def is_untouched(round: Round) -> bool:
    return round.is_playable and not round.attempts.filter(member__is_host=False).exists()


@transaction.atomic
def put_up(*, host: Member) -> None:
    """Open the code, and hold the latest round for a common start unless someone has begun it."""
    group = lock_as_host(host)
    codes.keep_open(group)
    if (round := latest_round(group.pk)) and is_untouched(round):
        group.rounds.filter(pk=round.pk).update(starts_at=timezone.now() + HOLD, ends_at=None)
        news.announce(topic(group.pk))


@transaction.atomic
def open_code(*, host: Member) -> None:
    codes.keep_open(lock_as_host(host))


@transaction.atomic
def close_code(*, host: Member) -> None:
    codes.close(lock_as_host(host))


@transaction.atomic
def start(*, host: Member, number: int, minutes: int | None) -> None:
    """A second tap changes nothing, so it cannot wind the clock back."""
    held = _round(host, number).exclude(starts_at__lte=timezone.now())
    held.update(starts_at=timezone.now(), ends_at=_in(minutes))


@transaction.atomic
def set_clock(*, host: Member, number: int, minutes: int | None) -> None:
    """From now. It also lets a round go on after its time was up."""
    started = _round(host, number).filter(starts_at__lte=timezone.now())
    started.update(ends_at=_in(minutes))


@transaction.atomic
def finish(*, host: Member, number: int, at_once: bool) -> None:
    """Run the clock out. Unless `at_once`, each pupil may still finish the word in hand."""
    end = timezone.now() - GRACE * at_once
    started = _round(host, number).filter(starts_at__lte=timezone.now())
    started.filter(Q(ends_at=None) | Q(ends_at__gt=end)).update(ends_at=end)
    end_overdue(host.group)


def _round(host: Member, number: int) -> QuerySet[Round]:
    """Also announces the change that is about to be made."""
    group = lock_as_host(host)
    news.announce(topic(group.pk))
    return group.rounds.filter(number=number, is_closed=False)


def _in(minutes: int | None) -> datetime | None:
    return timezone.now() + timedelta(minutes=minutes) if minutes else None


@transaction.atomic
def keep_up(group: Group) -> None:
    """For a wall that is open: its code and its hold last, and what has run out of time ends."""
    lock_group(group.pk)
    codes.renew(group)
    now = timezone.now()
    if round := latest_round(group.pk):
        lapsing = group.rounds.filter(pk=round.pk, starts_at__range=(now, now + HOLD / 2))
        if lapsing.update(starts_at=now + HOLD):
            note_change(group.pk)
    end_overdue(group)
