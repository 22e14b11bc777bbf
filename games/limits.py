"""Rate limits, counted in the database so that they hold across workers and machines."""

import ipaddress
import time
from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from games.models import Usage, sql
from games.refusals import TooMany


@dataclass(frozen=True)
class Limit:
    name: str
    allowed: int
    seconds: int

    def spend(self, who: object, amount: int = 1) -> None:
        """Count uses, in one statement. Raises TooMany past the limit."""
        now = int(time.time())
        usage = sql.spend(f"{self.name}:{who}", now=now, seconds=self.seconds, amount=amount)
        if usage["spent"] > self.allowed * settings.RATE_LIMIT_FACTOR:
            wait = usage["resets_at"] - now
            message = ngettext(
                "Too many requests in a short time. Try again in %(seconds)d second.",
                "Too many requests in a short time. Try again in %(seconds)d seconds.",
                wait,
            )
            raise TooMany(message % {"seconds": wait}, seconds=wait)


# For one address, which may be a whole school.
NEW_GUESTS = Limit("guests", 600, 600)
PUZZLES_SET_ASIDE = Limit("set-aside", 2400, 600)  # For play offline, twenty for each player.
SOLVER_BY_ADDRESS = Limit("solver-address", 120, 60)
REPORTS_BY_ADDRESS = Limit("reports-address", 120, 3600)
# For one player.
NEW_GAMES = Limit("games", 300, 600)
# Guesses that store nothing. Those that do are held to ten a game, and so by NEW_GAMES.
WASTED_GUESSES = Limit("guesses", 300, 60)
NOTES = Limit("notes", 900, 60)
KEPT_PUZZLES = Limit("kept-puzzles", 120, 60)
CHALLENGES = Limit("challenges", 60, 3600)
REPORTS = Limit("reports", 20, 3600)
SOLVER = Limit("solver", 30, 60)


def address(request: HttpRequest) -> str:
    """A keyed hash of the visitor's address, as the nearest trusted proxy saw it."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [*filter(None, map(str.strip, forwarded)), request.META.get("REMOTE_ADDR", "")]
    client = hops[max(0, len(hops) - 1 - settings.TRUSTED_PROXY_COUNT)]
    try:
        ip = ipaddress.IPv6Address(client)
    except ValueError:
        pass
    else:
        # One IPv6 subscriber holds a whole /64.
        client = str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), 64), strict=False))
    return salted_hmac("rate-limit", client).hexdigest()


def prune() -> int:
    return Usage.objects.filter(resets_at__lte=time.time()).delete()[0]
