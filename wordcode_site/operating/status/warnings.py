"""What an operator should put right, each with its remedy."""

import shutil
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from wordcode_site.operating import chores, this_database

BACKUP_IS_OLD = timedelta(days=8)  # A weekly backup never sets it off.
LEAST_FREE_BYTES = 500 * 2**20
LEAST_FREE_SHARE = 0.05


class Problem(NamedTuple):
    name: str
    title: str
    remedy: str


def disk() -> tuple[int, int]:
    """The free and the total bytes of the disk that this server writes to."""
    file = this_database.sqlite_file()
    usage = shutil.disk_usage(file.parent if file else settings.DATA_DIR)
    return usage.free, usage.total


def find(
    request: HttpRequest, *, backed_up: datetime | None, pruned: datetime | None
) -> Iterator[Problem]:
    """The most urgent comes first."""
    now = timezone.now()
    free, total = disk()
    if free < max(LEAST_FREE_BYTES, total * LEAST_FREE_SHARE):
        remedy = f"Only {filesizeformat(free)} is free. Make room before writes begin to fail."
        yield Problem("disk", "The disk is nearly full.", remedy)
    if settings.DEBUG:
        yield Problem("debug", "DEBUG is on.", "Its error pages show secrets. Unset it.")
    is_proxied = settings.PRODUCTION or "X-Forwarded-For" in request.headers
    if is_proxied and not settings.TRUSTED_PROXY_COUNT:
        remedy = "Set TRUSTED_PROXY_COUNT to the number of proxies in front of the server."
        yield Problem("proxy", "Everyone behind the proxy shares one rate limit.", remedy)
    if not backed_up or now - backed_up > BACKUP_IS_OLD:
        title = "The last backup is over a week old." if backed_up else "No backup is on record."
        remedy = "Run “wordcode backup FILE”, and keep the file on another machine."
        yield Problem("backup", title, remedy)
    if pruned and now - pruned > 2 * chores.PRUNE_EVERY:
        remedy = "Look in the server’s log, or run “wordcode prune” to see why."
        yield Problem("prune", "Pruning is overdue.", remedy)
    if not settings.SENDS_MAIL:
        remedy = "Players cannot get a code or reset a password until you set EMAIL_URL."
        yield Problem("mail", "Mail is only printed.", remedy)
