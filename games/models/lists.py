from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.games import Player

LONGEST_NAME = 60


class SavedList(models.Model):
    """A player's own words, kept from a round for the next."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="lists", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)
    language = models.CharField(max_length=12)
    entries = models.JSONField(help_text="Each is a word as it was written, and its meaning.")
    size = models.PositiveSmallIntegerField(help_text="How many words, without reading them.")
    digest = models.CharField(max_length=32, help_text="Of its language and entries, in any order.")
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-used_at", "-pk"]
        constraints = [models.UniqueConstraint(fields=["player", "digest"], name="saved_list_once")]

    def __str__(self) -> str:
        return f"List {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("saved-list", args=[self.pk])
