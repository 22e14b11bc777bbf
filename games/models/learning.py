"""What a player has learnt: lessons done, practice, and how well each game was played."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.games import Game, Player


class LessonDone(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="lessons", db_index=False)
    topic = models.CharField(max_length=20)
    done_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "topic"], name="lesson_done_once")]

    def __str__(self) -> str:
        return self.topic


class Practice(models.Model):
    """How a practice game began."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="practice")
    given_rows = models.PositiveSmallIntegerField(help_text="Copied from the reviewed game.")

    def __str__(self) -> str:
        return f"Practice after row {self.given_rows}"


class Appraisal(models.Model):
    """The coach's view of a finished game. It is derived, and is made again if it is deleted."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="appraisal")
    skill = models.PositiveSmallIntegerField(null=True, help_text="Null if it cannot be scored.")
    mistakes = models.JSONField(help_text="The kind and the lesson of each.")

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(skill__lte=100), name="appraisal_skill")]

    def __str__(self) -> str:
        return f"Skill {self.skill}"
