"""A player's rating and runs, for the download. The link of a run under way would give it away."""

from collections.abc import Iterable, Iterator
from typing import Any

from games.models import Player, Rating, Run


def rating(player: Player) -> Iterable[Any]:
    return Rating.objects.filter(player=player).values("value", "deviation", "played")


def runs(player: Player) -> Iterator[dict[str, Any]]:
    theirs = Run.objects.filter(player=player).select_related("course").order_by("pk")
    for run in theirs:
        yield {
            "id": run.pk,
            "link": run.course.get_absolute_url() if run.ended_at else None,
            "solved": run.solved,
            "skipped": run.skipped,
            "counts_for_best": not run.is_known,
            "started_at": run.started_at,
            "ended_at": run.ended_at,
        }
