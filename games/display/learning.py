"""Which lessons a player has done."""

from games.models import LessonDone


def lessons_done(player_id: int | None) -> set[str]:
    if player_id is None:
        return set()
    return set(LessonDone.objects.filter(player_id=player_id).values_list("topic", flat=True))
