from django.db import models


class Notice(models.Model):
    """Says that something has changed, but not what. Only the latest are kept."""

    id = models.BigAutoField(primary_key=True)
    topic = models.CharField(max_length=40)

    def __str__(self) -> str:
        return self.topic


class Visit(models.Model):
    """An open page whose visitor the others can see."""

    id = models.BigAutoField(primary_key=True)
    topic = models.CharField(max_length=40, db_index=True)
    who = models.BigIntegerField()
    until = models.DateTimeField(help_text="By the database's clock, which all servers share.")

    def __str__(self) -> str:
        return self.topic
