"""/healthz: 200 while a move can be stored and a page has its files, else 503 with the cause."""

import logging
import mmap
import os
import secrets
import sys
import time
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.signals import got_request_exception
from django.db import Error, connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from games import waiting
from games.models import Dictionary, sql
from wordcode_site.middleware import Handler
from wordcode_site.serving import faults, static_files

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_WRITES = 1  # Anybody may ask, as often as they like.
_TRIAL_BYTES = 256 * 1024

# One byte that all workers share, since it is made before the fork: has the database failed?
_in_doubt = mmap.mmap(-1, 1)


def middleware(get_response: Handler) -> Handler:
    """Not a route: a load balancer asks by IP address, which the check of the host would refuse."""
    check = _Check()

    def answer(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        problem = check.problem()
        status = 503 if problem else 200
        return HttpResponse(f"{problem or 'ok'}\n", content_type="text/plain", status=status)

    return answer


def require_room() -> None:
    """On a full disk a small write may still fit in a half-used page. This one needs new pages."""
    trial = Session.objects.create(
        session_key=f"trial-{secrets.token_hex(8)}",  # No cookie with a hyphen is looked up.
        session_data=secrets.token_hex(_TRIAL_BYTES // 2),
        expire_date=timezone.now(),
    )
    trial.delete()


@receiver(got_request_exception)
def _doubt_after_a_failure(**arguments: Any) -> None:
    if isinstance(sys.exception(), Error):
        _in_doubt[0] = True


class _Check:
    def __init__(self) -> None:
        self._next_thorough = 0.0
        self._last_problem = ""

    def problem(self) -> str:
        thorough = bool(self._last_problem) or time.monotonic() >= self._next_thorough
        if thorough:
            self._next_thorough = time.monotonic() + _SECONDS_BETWEEN_WRITES
        problem = _of_database(write=thorough) or (_of_files() if thorough else "")
        if problem and problem != self._last_problem:
            logger.error("The health check fails: %s.", problem)
        self._last_problem = problem
        return problem


def _of_files() -> str:
    # A connection that is already open would not notice.
    if connection.vendor == "sqlite" and not os.access(connection.settings_dict["NAME"], os.W_OK):
        return "the database's file is gone or read-only"
    if static_files.are_damaged():
        return "static files are missing or damaged: restart to build them again"
    return ""


def _of_database(*, write: bool) -> str:
    try:
        with waiting.database_limit(settings.DATABASE_TIMEOUT):
            Dictionary.objects.exists()
            if _in_doubt[0]:
                require_room()
                _in_doubt[0] = False
            elif write:
                sql.spend("healthz", now=int(time.time()), seconds=60)
    except Error as error:
        _in_doubt[0] = True
        return faults.cause(error) or "database unreachable"
    return ""
