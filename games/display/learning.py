"""What is stored of a player's lessons, practice and progress."""

from typing import Any

from django.db.models import F

from games.models import Appraisal, LessonDone, Practice


def lessons_done(player_id: int | None) -> set[str]:
    if player_id is None:
        return set()
    return set(LessonDone.objects.filter(player_id=player_id).values_list("topic", flat=True))


def exported(player_id: int | None) -> dict[str, list[Any]]:
    """This part of the download. An `id` is that of one of its games."""
    if player_id is None:
        return {"lessons": [], "practice": [], "appraisals": []}
    lessons = LessonDone.objects.filter(player_id=player_id).order_by("done_at")
    practice = Practice.objects.filter(game__player_id=player_id).order_by("game__started_at")
    appraisals = Appraisal.objects.filter(game__player_id=player_id).order_by("game__started_at")
    return {
        "lessons": list(lessons.values("topic", "done_at")),
        "practice": list(practice.values("given_rows", id=F("game_id"))),
        "appraisals": list(appraisals.values("skill", "mistakes", id=F("game_id"))),
    }
