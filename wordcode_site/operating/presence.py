"""How a command learns that a server is running on its database, and which key that server has."""

import fcntl
import os
import time
from datetime import timedelta
from pathlib import Path

from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError
from django.db.models import QuerySet
from django.db.models.functions import Now

from wordcode_site.models import Chore
from wordcode_site.operating import locks, this_database
from wordcode_site.sessions import SessionStore

# Postgres's own locks and list of sessions cannot tell: a pooler keeps a session after its client.
BEAT_EVERY = timedelta(seconds=2)
GONE_AFTER = timedelta(seconds=10)


def announce() -> None:
    """For a server that is about to serve."""
    if file := this_database.sqlite_file():
        fcntl.flock(_lock_beside(file), fcntl.LOCK_SH)  # Held until the last worker has ended.
    Chore.objects.update_or_create(
        name=Chore.Name.SERVE, defaults={"done_at": Now(), "result": {"signed": signing.dumps("")}}
    )


def beat() -> None:
    Chore.objects.filter(name=Chore.Name.SERVE).update(done_at=Now())


def require_no_server() -> None:
    """Its players would be moved to other games, or none, while they play."""
    file = this_database.sqlite_file()
    if _is_locked(file) if file else _is_beating():
        raise CommandError(
            "A server is running on that database. Stop it, and try again. Nothing was changed."
        )


def key_is_the_servers() -> bool:
    """Whether this process has the key of the server that started last."""
    try:
        if served := _served().first():
            signing.loads(served.result["signed"])
        # Release 1.1.0 and earlier left nothing else that their key had signed.
        elif session := Session.objects.order_by("expire_date").last():
            signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def _served() -> QuerySet[Chore]:
    served = Chore.objects.filter(name=Chore.Name.SERVE)
    return served if this_database.has_table(Chore) else served.none()


def _lock_beside(database: Path) -> int:
    database = database.resolve()
    return locks.open_lock(database.with_name(f".{database.name}.lock"))


def _is_locked(database: Path) -> bool:
    descriptor = _lock_beside(database)
    try:
        return not locks.take(descriptor)
    finally:
        os.close(descriptor)


def _is_beating() -> bool:
    """Waits until there is another beat, or the last is too old."""
    recent = _served().filter(done_at__gt=Now() - GONE_AFTER).values_list("done_at", flat=True)
    first = latest = recent.first()
    deadline = time.monotonic() + GONE_AFTER.total_seconds()
    while latest and latest == first and time.monotonic() < deadline:
        time.sleep(0.25)
        latest = recent.first()
    return latest not in {None, first}
