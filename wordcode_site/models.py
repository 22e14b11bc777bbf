"""What the operator's tools store. Neither the games nor the accounts know of it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.games import Player, new_token


class Closure(models.Model):
    """The site is closed while this table has a row, so a backup of a closed site is closed."""

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The site is closed"


class Invitation(models.Model):
    """A link that lets any number of people into a closed site.

    The operator makes some. A player's link gets one when it first lets somebody in.
    """

    class Kind(models.TextChoices):
        OPERATOR = "operator", "Made here"
        GROUP = "group", "A group’s links"
        CHALLENGE = "challenge", "A challenge’s link"
        EARLIER = "earlier", "Players’ links before the upgrade"

    kind = models.CharField(max_length=12, choices=Kind, default=Kind.OPERATOR, editable=False)
    # The group or challenge. It is no foreign key, since its guests stay when it is deleted.
    source_id = models.BigIntegerField(null=True, editable=False)
    token = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    name = models.CharField(
        "for", max_length=100, help_text="Such as Class 7B. It is shown only in the admin."
    )
    last_day = models.DateField(
        null=True,
        blank=True,
        help_text="After this day, in UTC, the link lets nobody new in. Empty is for ever.",
    )
    revoked = models.BooleanField(
        default=False,
        help_text="Stops the link, and shuts out the guests who came by it. Accounts stay.",
    )
    uses = models.PositiveIntegerField("browsers let in", default=0, editable=False)
    created_at = models.DateTimeField("made", default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "source_id"], name="invited_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return reverse("invitation", args=[f"{self.token}/"])

    @property
    def has_expired(self) -> bool:
        return self.last_day is not None and self.last_day < timezone.localdate()


class Admission(models.Model):
    """The invitation that a guest came by. Their session names it too, but cannot be searched."""

    # Unchecked, because a session can outlive its guest.
    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    # Null once it has been revoked and deleted.
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Admission of player {self.pk}"


class Chore(models.Model):
    """When a job was last done and what came of it, for all workers and servers to see."""

    class Name(models.TextChoices):
        BACKUP = "backup"
        COUNT = "count"
        PRUNE = "prune"
        SERVE = "serve"

    name = models.CharField(primary_key=True, max_length=20)
    claimed_at = models.DateTimeField(null=True)
    done_at = models.DateTimeField(null=True)
    result = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
