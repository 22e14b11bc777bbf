"""Storing lessons done, and the coach's appraisals of games."""

from collections.abc import Sequence

from django.db import transaction

from games.engine.topics import Topic
from games.models import Appraisal, Game, LessonDone
from games.play.locking import lock_player, lock_players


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


@transaction.atomic
def keep_appraisals(*, player_id: int, appraisals: Sequence[Appraisal]) -> None:
    """Those of games that have meanwhile been deleted are dropped."""
    lock_players(player_id)
    own = Game.objects.filter(player_id=player_id, pk__in=[each.game_id for each in appraisals])
    remaining = set(own.values_list("pk", flat=True))
    kept = [each for each in appraisals if each.game_id in remaining]
    # A score alone must not replace a whole appraisal that another tab has stored.
    Appraisal.objects.bulk_create([a for a in kept if a.mistakes is None], ignore_conflicts=True)
    Appraisal.objects.bulk_create(
        [each for each in kept if each.mistakes is not None],
        update_conflicts=True,
        unique_fields=["game"],
        update_fields=["skill", "mistakes"],
    )
