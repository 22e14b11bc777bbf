"""Whether the site is closed. WORDCODE_ACCESS decides, and without it the site stays as it was."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError

from wordcode_site.models import Closure, Invitation
from wordcode_site.operating import this_database

# Another server on this database may close the site. Workers look, so that no request has to.
READ_EVERY = timedelta(seconds=3)

logger = logging.getLogger(__name__)

_stored: bool | None = None


def is_closed() -> bool:
    if _stored is None:
        read()
    return settings.ACCESS == "invite" if settings.ACCESS else bool(_stored)


def read() -> None:
    global _stored
    if not settings.ACCESS:
        _stored = Closure.objects.exists()


def store_setting() -> None:
    """For a server that is about to serve. Nothing else opens a closed site."""
    if settings.ACCESS == "invite":
        close()
    elif settings.ACCESS == "open":
        Closure.objects.all().delete()
    read()
    if is_closed() and not settings.ACCESS:
        logger.warning("This site stays by invitation only. WORDCODE_ACCESS=open would open it.")


def close() -> None:
    Closure.objects.get_or_create(pk=1)


def must_stay_closed() -> bool:
    """Ask before replacing the database's contents, which may be from when the site was open."""
    if settings.ACCESS == "invite":
        return True
    try:
        if not this_database.is_set_up():
            return False
        # In a database of release 1.1.0, invitations are the sign.
        sign = Closure if this_database.has_table(Closure) else Invitation
        return this_database.has_table(sign) and sign.objects.exists()
    except DatabaseError:  # It is damaged, so only the backup can tell.
        return False
