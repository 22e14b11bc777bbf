"""Where a player stands at puzzles, for any page to show. Nothing here writes."""

from collections import defaultdict
from math import sqrt
from typing import NamedTuple

from django.db.models import Max, QuerySet

from games.models import Deal, Purpose, Rating, RatingChange, Run, Source

CHARTED = 100
JUDGED = 200  # The latest rated puzzles, from which a weakness is judged.
LEAST_OF_A_KIND = 5
BEYOND_CHANCE = 1.3  # Standard errors. Luck alone takes one kind in ten this far below.


class Standing(NamedTuple):
    rating: int
    played: int
    """Rated puzzles that have ended."""
    is_provisional: bool
    has_rating: bool
    """If not, `rating` is only the value that everyone starts from."""
    best_run: int
    has_open_puzzle: bool
    """A rated one."""
    run: Run | None
    """The one under way."""


def standing(player_id: int | None) -> Standing:
    stored = stored_rating(player_id)
    rating = stored or Rating()
    return Standing(
        rating=round(rating.value),
        played=rating.played,
        is_provisional=rating.is_provisional,
        has_rating=stored is not None,
        best_run=best_run(player_id),
        has_open_puzzle=Deal.objects.of(player_id).at_stake().filter(source=Source.RATED).exists(),
        run=open_run(player_id),
    )


def stored_rating(player_id: int | None) -> Rating | None:
    return Rating.objects.filter(player=player_id).first() if player_id else None


def best_run(player_id: int | None, *, but: Run | None = None) -> int:
    fair = _runs(player_id).filter(is_known=False)
    fair = fair.exclude(pk=but.pk) if but else fair
    return fair.aggregate(best=Max("solved"))["best"] or 0


def open_run(player_id: int | None) -> Run | None:
    """The player's own comes before any that came by link."""
    return _runs(player_id).filter(ended_at=None).order_by("is_known", "-started_at").first()


def last_run(player_id: int | None) -> Run | None:
    """The latest that has ended."""
    ended = _runs(player_id).exclude(ended_at=None)
    return ended.select_related("course").order_by("ended_at").last()


def _runs(player_id: int | None) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id) if player_id else Run.objects.none()


def history(player_id: int | None) -> list[int]:
    """Oldest first: the rating before the first of the latest puzzles, then after each."""
    rows = list(changes(player_id).reverse().values_list("before", "after")[:CHARTED])[::-1]
    return [round(before) for before, _ in rows[:1]] + [round(after) for _, after in rows]


class Weakness(NamedTuple):
    kind: str
    played: int
    solved: int
    expected: float
    """How many solves the player's rating promised."""


def weakest_kind(player_id: int | None) -> Weakness | None:
    """The kind that falls furthest short of what was expected, if by more than luck explains."""
    columns = "game__deal__puzzle__reasoning", "is_solve", "expected"
    by_kind = defaultdict(list)
    for kind, *result in changes(player_id).reverse().values_list(*columns)[:JUDGED]:
        by_kind[kind].append(result)
    weakest, worst = None, BEYOND_CHANCE
    for kind, results in by_kind.items():
        solved, expected = map(sum, zip(*results, strict=True))
        shortfall = (expected - solved) / sqrt(sum(p * (1 - p) for _, p in results))
        if kind and len(results) >= LEAST_OF_A_KIND and shortfall > worst:
            weakest, worst = Weakness(kind, len(results), solved, expected), shortfall
    return weakest


def changes(player_id: int | None) -> QuerySet[RatingChange]:
    """Oldest first."""
    theirs = RatingChange.objects.filter(game__player=player_id, game__purpose=Purpose.PUZZLE)
    return (theirs if player_id else theirs.none()).order_by("game__played_at", "pk")
