from django.db import models


class Usage(models.Model):
    """How much of one rate limit one player or address has spent."""

    key = models.CharField(primary_key=True, max_length=80)
    resets_at = models.BigIntegerField(help_text="Unix time.")
    spent = models.IntegerField()

    def __str__(self) -> str:
        return self.key
