"""Which lessons a player has done."""

from django.db import transaction

from games.engine.topics import Topic
from games.models import LessonDone
from games.play.locks import lock_player


@transaction.atomic
def finish_lesson(*, player_id: int, topic: Topic) -> None:
    """The first time is the one that is kept."""
    lock_player(player_id)
    LessonDone.objects.get_or_create(player_id=player_id, topic=topic.value)


def adopt_lessons(*, guest_id: int, player_id: int) -> None:
    """Part of signing in, with both players locked. Of a lesson done twice, the earlier stands."""
    both = LessonDone.objects.filter(player_id__in=(guest_id, player_id))
    earliest = dict(both.order_by("-done_at").values_list("topic", "pk"))
    both.exclude(pk__in=earliest.values()).delete()
    both.update(player_id=player_id)


def lessons_done(player_id: int | None) -> set[str]:
    if player_id is None:
        return set()
    return set(LessonDone.objects.filter(player_id=player_id).values_list("topic", flat=True))
