"""Counting players and games. The counts are plain data, so that they can be stored as JSON.

No index serves these scans, since every guess would pay to keep it. A large site counts hourly.
"""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, TypedDict

from django.db.models import Count, DateField, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast

from accounts.models import User
from accounts.removal import DELETED_EDITOR
from games.models import Game, Group, Player, Purpose, Status
from games.models.games import COUNTED

DAYS = 30
# Up to this many games, the page counts them whenever it is opened.
FEW_GAMES = 20_000
EVERY_LANGUAGE = ""

PURPOSES = {
    Purpose.GAME.value: "Games",
    Purpose.PUZZLE.value: "Puzzles",
    Purpose.PRACTICE.value: "Practice",
    Purpose.GROUP.value: "Groups’ words",
    Purpose.MATCH.value: "Matches’ words",
}
# A challenge is among the games, and a list's word among the groups'.
_WIDER = {Purpose.GAME.value: COUNTED, Purpose.GROUP.value: (Purpose.GROUP, Purpose.LIST)}

Tally = dict[str, int]
"""How many were started for each purpose, and by how many `players`."""


class SiteCounts(TypedDict):
    totals: list[tuple[str, int]]
    days: list[str]
    # Both of these are by language, or for EVERY_LANGUAGE.
    period: dict[str, Tally]
    daily: dict[str, dict[str, Tally]]
    newcomers: int
    finishers: int


def started(tally: Tally) -> int:
    return sum(tally.values()) - tally["players"]


def is_slow() -> bool:
    return Game.objects.all()[FEW_GAMES:].exists()


def players() -> dict[str, int]:
    guests = Player.objects.filter(user=None).count()
    accounts = User.objects.exclude(email=DELETED_EDITOR).count()
    return {"players": guests + accounts, "guests": guests, "accounts": accounts}


def count(*, today: date) -> SiteCounts:
    days = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    since = datetime.combine(days[0], time.min, UTC)
    daily: dict[str, dict[str, Tally]] = {}
    for row in _tallies(since, "day") + _tallies(since, "day", "language"):
        by_day = daily.setdefault(row.pop("language", EVERY_LANGUAGE), {})
        by_day[row.pop("day").isoformat()] = row
    period = {row.pop("language"): row for row in _tallies(since, "language")}
    period[EVERY_LANGUAGE] = _begun().filter(started_at__gte=since).aggregate(**_tally())
    first_games = _first_games(since)
    return SiteCounts(
        totals=_totals(),
        days=[day.isoformat() for day in days],
        period=period,
        daily=daily,
        newcomers=sum(first_games.values()),
        finishers=first_games.get(Status.WON, 0) + first_games.get(Status.LOST, 0),
    )


def _begun() -> QuerySet[Game]:
    """Without the puzzles that a device only keeps ready."""
    return Game.objects.exclude(status=Status.PLAYING, deal__is_opened=False)


def _totals() -> list[tuple[str, int]]:
    people = players()
    games = _begun().aggregate(**_by_purpose())
    return [
        ("Guests", people["guests"]),
        ("Accounts", people["accounts"]),
        ("Groups", Group.objects.filter(purpose=Purpose.GROUP).count()),
        *((label, games[purpose]) for purpose, label in PURPOSES.items()),
    ]


def _by_purpose() -> dict[str, Count]:
    among = {each: _WIDER.get(each, [each]) for each in PURPOSES}
    return {each: Count("purpose", filter=Q(purpose__in=among[each])) for each in PURPOSES}


def _tally() -> dict[str, Count]:
    return {"players": Count("player", distinct=True), **_by_purpose()}


def _tallies(since: datetime, *keys: str) -> list[dict[str, Any]]:
    # On SQLite, TruncDate would call Python for each row.
    columns = {"day": Cast("started_at", DateField()), "language": F("edition__language")}
    groups = _begun().filter(started_at__gte=since).values(**{k: columns[k] for k in keys})
    return list(groups.annotate(**_tally()))


def _first_games(since: datetime) -> dict[str, int]:
    """How many first games have each status, of the players who began theirs since then."""
    games = _begun().filter(player=OuterRef("pk")).order_by("started_at")
    newcomers = Player.objects.alias(began=Subquery(games.values("started_at")[:1]))
    statuses = newcomers.filter(began__gte=since).values(first=Subquery(games.values("status")[:1]))
    return dict(statuses.annotate(players=Count("pk")).values_list("first", "players"))
