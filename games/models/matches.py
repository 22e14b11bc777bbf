from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.groups import Group, Round

COMPUTER = 0  # In the place of a member's id.


class Format(models.TextChoices):
    RACE = "race", _("Race")
    SWAP = "swap", _("Word for word")


class Strength(models.TextChoices):
    NOVICE = "novice", _("Novice")
    REGULAR = "regular", _("Regular")
    MASTER = "master", _("Master")


class Match(models.Model):
    """What a group has more when it is a match. Change it only with the group locked."""

    group = models.OneToOneField(Group, models.CASCADE, primary_key=True)
    format = models.CharField(max_length=8, choices=Format)
    computer = models.CharField(max_length=8, choices=Strength, blank=True)
    ready = models.JSONField(
        default=dict, help_text="By member: who wants the next bout, and any word set for it."
    )
    wins = models.JSONField(default=dict, help_text="By member: in all bouts but the latest.")

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @property
    def is_swap(self) -> bool:
        return self.format == Format.SWAP

    @property
    def seats(self) -> int:
        """For people."""
        return 1 if self.computer else 2 if self.is_swap else 8


class Bout(models.Model):
    """One word each. A race is one round of the group, and a swap has one for each word."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="bouts", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1.")
    rounds = models.ManyToManyField(Round, related_name="bouts")
    computer_secret = models.CharField(max_length=8, blank=True)
    computer_moves = models.JSONField(default=list, help_text="Its whole game, made ahead.")
    started_at = models.DateTimeField(default=timezone.now)
    claimed_at = models.DateTimeField(
        null=True, blank=True, help_text="A game that ends later does not count."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="bout_once")]

    def __str__(self) -> str:
        return f"Bout {self.number}"
