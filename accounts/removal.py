"""Deleting an account, and clearing away what nobody will come back for.

A player's challenges go with the player. Other people's games of them hold their own copy of the
secret, and carry on.
"""

import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import unconfirmed
from accounts.models import CacheEntry, User
from games import limits
from games.dictionaries.pruning import prune_editions
from games.groups import codes, members
from games.groups.room import door
from games.matches import records
from games.models import Challenge, Course, Game, Guess, Note, Player
from games.play import players

# A visit is noted at most daily, so `last_seen` may be that much too early.
GUESTS_KEPT = timedelta(days=365) + players.RENEW_EVERY
UNCONFIRMED_KEPT = timedelta(days=7)
BATCH = 20
PLAIN_BATCH = 500  # Of rows that nothing else hangs on.
# Seconds between batches. A writer that waits for SQLite's lock tries again only every 0.1.
PAUSE = 0.12
# Stands in the admin's log, which needs a user. It is no address, so nobody can sign in with it.
DELETED_EDITOR = "a deleted account"


@transaction.atomic
def delete_account(*, user: User) -> None:
    _delete_players(Player.objects.filter(user=user))
    about_user = {"content_type": ContentType.objects.get_for_model(User), "object_id": user.pk}
    LogEntry.objects.filter(**about_user).delete()
    _keep_history(user)
    user.delete()


def _keep_history(user: User) -> None:
    """The changes that an editor made stay in every history, without the editor's address."""
    lines = LogEntry.objects.filter(user=user)
    if lines.exists():
        stand_in, _ = User.objects.get_or_create(
            email=DELETED_EDITOR, defaults={"is_active": False, "password": make_password(None)}
        )
        lines.update(user=stand_in)


@transaction.atomic
def _delete_players(doomed: QuerySet[Player]) -> int:
    """The locks keep a guess or a new game from arriving half-way through."""
    ids = list(doomed.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    members.release(ids)
    list(Challenge.objects.filter(maker__in=ids).select_for_update(no_key=True).values_list("pk"))
    list(Game.objects.filter(player__in=ids).select_for_update().values_list("pk"))
    # Django's cascade would load every guess first, and hold SQLite's write lock for seconds.
    Note.objects.filter(guess__game__player__in=ids).delete()
    guesses = Guess.objects.filter(game__player__in=ids)
    guesses._raw_delete(guesses.db)
    Player.objects.filter(pk__in=ids).delete()
    return len(ids)


def prune() -> dict[str, int]:
    """How many of each thing were deleted."""
    now = timezone.now()
    absent = Player.objects.filter(user=None, last_seen__lt=now - GUESTS_KEPT)
    sign_ups = unconfirmed.users().filter(date_joined__lt=now - UNCONFIRMED_KEPT)
    sessions = Session.objects.filter(expire_date__lt=now)
    counters = CacheEntry.objects.filter(expires__lt=now)
    codes.forget_expired()
    door.forget_expired()
    return {
        "abandoned matches": sum(map(records.delete, _batches(records.abandoned(), BATCH))),
        "guests not seen for over a year": sum(map(_delete_players, _batches(absent, BATCH))),
        "runs that nobody has": _delete(Course.objects.filter(runs=None), BATCH),
        "sign-ups never confirmed": _delete(sign_ups, BATCH),
        "expired sessions": _delete(sessions, PLAIN_BATCH),
        "expired rate-limit counters": _delete(counters, PLAIN_BATCH) + limits.prune(),
        "unused editions": prune_editions(),
    }


def _delete(doomed: QuerySet[Any], size: int) -> int:
    label = doomed.model._meta.label
    return sum(batch.delete()[1].get(label, 0) for batch in _batches(doomed, size))


def _batches(doomed: QuerySet[Any], size: int) -> Iterator[QuerySet[Any]]:
    """So that no guess waits long for SQLite's one write lock. Each batch keeps the conditions,
    which spares a guest who has come back since it was chosen."""
    remaining = doomed
    while ids := list(remaining.order_by("pk").values_list("pk", flat=True)[:size]):
        yield doomed.filter(pk__in=ids)
        if len(ids) < size:
            return
        remaining = doomed.filter(pk__gt=ids[-1])
        time.sleep(PAUSE)
