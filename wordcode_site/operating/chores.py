"""Jobs that the server does by itself, so that a site needs no cron.

Every worker looks for work. A job goes to whichever claims it in the database.
"""

import logging
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import Error
from django.db.models import Q
from django.utils import timezone

from accounts import removal
from games import pool
from wordcode_site.models import Chore
from wordcode_site.operating.status import counting

LOOK_EVERY = timedelta(minutes=10)
# A job whose worker failed or was killed is tried again after this.
CLAIM_LASTS = timedelta(hours=1)
PRUNE_EVERY = timedelta(days=1)
COUNT_EVERY = timedelta(hours=1)

logger = logging.getLogger(__name__)


def record(name: str, result: Mapping[str, Any] | None = None, *, at: datetime) -> Chore:
    done = {"done_at": at, "result": result or {}}
    return Chore.objects.update_or_create(name=name, defaults=done)[0]


def prune() -> dict[str, int]:
    deleted = removal.prune()
    record(Chore.Name.PRUNE, deleted, at=timezone.now())
    return deleted


def count() -> Chore:
    now = timezone.now()
    return record(Chore.Name.COUNT, counting.count(today=now.date()), at=now)


def do_what_is_due() -> None:
    _do_if_due(Chore.Name.PRUNE, PRUNE_EVERY, prune)
    if counting.is_slow():
        _do_if_due(Chore.Name.COUNT, COUNT_EVERY, count)


def _do_if_due(name: str, every: timedelta, job: Callable[[], object]) -> None:
    if claim(name, every):
        try:
            pool.run(job, owner="chores", lane=pool.LONG)
        except Error:
            raise  # The caller logs an outage, once.
        except Exception:
            logger.exception("The chore %s failed, and will be tried again.", name)


def claim(name: str, every: timedelta) -> bool:
    """True for only one of those who ask at once: the test and the claim are one statement."""
    now = timezone.now()
    Chore.objects.get_or_create(name=name)
    due = Q(done_at=None) | Q(done_at__lte=now - every)
    free = Q(claimed_at=None) | Q(claimed_at__lte=now - CLAIM_LASTS)
    return bool(Chore.objects.filter(due, free, name=name).update(claimed_at=now))
