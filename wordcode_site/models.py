"""What the operator's tools store. Neither the games nor the accounts know of it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.games import new_token


class Invitation(models.Model):
    """A link that lets any number of people into a closed site."""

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

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> str:
        return reverse("invitation", args=[f"{self.token}/"])

    @property
    def has_expired(self) -> bool:
        return self.last_day is not None and self.last_day < timezone.localdate()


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
