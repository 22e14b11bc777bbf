"""A player's statistics and history, derived from their games in a fixed number of queries."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Case, IntegerField, OuterRef, Subquery, Value, When
from django.utils.translation import gettext as _

from games.engine.rules import RULES
from games.models import Edition, Game, Kind, Level, Purpose, Status
from games.models.games import GameQuerySet
from games.play import modes

PAGE_SIZE = 20


class Bar(NamedTuple):
    guesses: int
    wins: int
    percent: int  # Of the longest bar.


@dataclass(frozen=True)
class Summary:
    kind: Kind
    record: int | None
    played: int
    wins: list[int]  # In one guess, in two, and so on.
    streak: int
    best_streak: int

    @property
    def won(self) -> int:
        return sum(self.wins)

    @property
    def percent_won(self) -> int:
        """0 and 100 are kept for none and all."""
        percent = int(100 * self.won / self.played + 0.5)
        return min(99, max(1, percent)) if 0 < self.won < self.played else percent

    @property
    def mean(self) -> float | None:
        total = sum(guesses * wins for guesses, wins in enumerate(self.wins, 1))
        return total / self.won if self.won else None

    @property
    def bars(self) -> list[Bar]:
        most = max(*self.wins, 1)
        return [Bar(n, wins, -(-100 * wins // most)) for n, wins in enumerate(self.wins, 1)]


def summary(games: GameQuerySet, kind: Kind) -> Summary:
    games = games.filter(kind=kind)
    # One number a game, from one index: the guesses of a win, or 0.
    guesses_to_win = Case(
        When(status=Status.WON, then="guesses_used"), default=Value(0), output_field=IntegerField()
    )
    results = list(games.finished().order_by("played_at").values_list(guesses_to_win, flat=True))
    streaks = [len(list(run)) if won else 0 for won, run in groupby(results, key=bool)] or [0]
    wins = Counter(results)
    return Summary(
        kind=kind,
        record=games.best_first().values_list("guesses_used", flat=True).first(),
        played=len(results),
        wins=[wins[guesses] for guesses in range(1, RULES[kind].max_guesses + 1)],
        streak=streaks[-1],
        best_streak=max(streaks),
    )


class Played(NamedTuple):
    digest: str
    language: str
    name: str


def editions_played(games: GameQuerySet) -> list[Played]:
    """Oldest first. One look into an index for each edition, however many games there are."""
    games = games.exclude(deal__is_opened=False)  # Kept for use offline, and never seen.
    one = games.filter(edition=OuterRef("pk")).values("edition")[:1]
    found = Edition.objects.alias(one=Subquery(one)).filter(one__isnull=False)
    return [Played(*row) for row in found.order_by("created_at").values_list(*Played._fields)]


class PastGame(NamedTuple):
    id: UUID
    status: Status
    guesses_used: int
    started_at: datetime
    language: str
    labels: list[str]
    secret: str  # Blank until the game is over.


class History(NamedTuple):
    entries: list[PastGame]
    number: int
    newer: int | None
    older: int | None


def history(games: GameQuerySet, *, page: int) -> History:
    """One page of games, the latest begun first."""
    first = (page - 1) * PAGE_SIZE
    games = games.exclude(purpose=Purpose.PUZZLE)  # They have a page of their own.
    rows = list(games.order_by("-started_at")[first : first + PAGE_SIZE + 1])
    shown = Edition.objects.defer("words")
    editions = shown.in_bulk({game.edition_id for game in rows})
    purposes = modes.purpose_labels(rows)
    return History(
        entries=[
            _entry(game, editions[game.edition_id], purposes.get(game.pk, ""))
            for game in rows[:PAGE_SIZE]
        ],
        number=page,
        newer=(page - 1 if rows else 1) if page > 1 else None,
        older=page + 1 if len(rows) > PAGE_SIZE else None,
    )


def _entry(game: Game, edition: Edition, purpose: str) -> PastGame:
    labels = [
        game.get_kind_display(),
        edition.name,
        game.get_level_display() if game.level != Level.STANDARD else "",
        purpose,
        _("Assisted") if game.assisted else "",
    ]
    revealed = edition.alphabet.show(game.phrase or game.secret, edition.spellings.get(game.secret))
    return PastGame(
        id=game.pk,
        status=Status(game.status),
        guesses_used=game.guesses_used,
        started_at=game.started_at,
        language=edition.language,
        labels=[label for label in labels if label],
        secret=revealed if game.is_over else "",
    )
