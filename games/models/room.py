from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.games import Player
from games.models.groups import Group, Member


class Naming(models.TextChoices):
    # Translators: how pupils get their nicknames: they type their own.
    TYPED = "typed", _("Their own")
    # Translators: how pupils get their nicknames: the game gives each an animal's name.
    MADE_UP = "made-up", _("Made up")
    # Translators: how pupils get their nicknames: the host approves each.
    APPROVED = "approved", _("I approve them")


class Room(models.Model):
    """How people come into a group. Without one, they type their own nicknames."""

    group = models.OneToOneField(Group, models.CASCADE, primary_key=True)
    naming = models.CharField(max_length=8, choices=Naming, default=Naming.TYPED)

    def __str__(self) -> str:
        return f"The room of group {self.pk}"


class ArrivalQuerySet(models.QuerySet["Arrival"]):
    def current(self) -> Self:
        return self.filter(until__gt=timezone.now())

    def waiting(self) -> Self:
        return self.current().filter(is_refused=False)


class Arrival(models.Model):
    """Someone who waits for the host: to approve their nickname, or to put them back in `place`.

    They are no member yet, so no page of the group can show them by mistake.
    """

    group = models.ForeignKey(Group, models.CASCADE, related_name="arrivals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    nickname = models.CharField(max_length=40)
    place = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    number = models.PositiveSmallIntegerField(
        help_text="On their screen and the host's, to tell apart two who ask for one place."
    )
    is_refused = models.BooleanField(default=False)
    until = models.DateTimeField()

    objects = ArrivalQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="arrival_once"),
            models.UniqueConstraint(fields=["group", "number"], name="arrival_number_once"),
        ]

    def __str__(self) -> str:
        return f"Arrival {self.pk}"
