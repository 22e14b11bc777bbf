from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from games.engine.rules import WORD_CODE, WORD_LENGTH, Row
from games.models.dictionaries import Edition
from games.models.games import Game, Purpose, Status, new_token

TRIES = 3


class Grade(models.TextChoices):
    """In order, and named as the engine's Difficulty is."""

    EASY = "easy", pgettext_lazy("puzzle grade", "Easy")
    MEDIUM = "medium", pgettext_lazy("puzzle grade", "Medium")
    HARD = "hard", pgettext_lazy("puzzle grade", "Hard")
    EXPERT = "expert", pgettext_lazy("puzzle grade", "Expert")


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def unseen(self, digest: str, player_id: int | None) -> Self:
        """An edition's puzzles that have not been dealt to this player."""
        dealt = Deal.objects.of(player_id).values("puzzle")
        return self.filter(edition=digest).exclude(pk__in=dealt)


class Puzzle(models.Model):
    """Made ahead, and shared by all players."""

    token = models.CharField(max_length=20, unique=True, default=new_token)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="+", db_index=False)
    grade = models.CharField(max_length=12, choices=Grade)
    secret = models.CharField(max_length=WORD_LENGTH)
    words = models.CharField(max_length=60, help_text="Those of its rows, joined by spaces.")

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["edition", "grade"], name="puzzle_stock")]

    def __str__(self) -> str:
        return f"Puzzle {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.token])

    @property
    def rows(self) -> list[Row]:
        return WORD_CODE.rows(self.secret, self.words.split())


class DealQuerySet(models.QuerySet["Deal"]):
    def of(self, player_id: int | None) -> Self:
        if player_id is None:
            return self.none()
        theirs = self.filter(game__player=player_id, game__purpose=Purpose.PUZZLE)
        return theirs.select_related("game", "puzzle")


class Deal(models.Model):
    """One player's go at a puzzle. The game has its rows as guesses, and so takes notes."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="deal")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="deals")
    is_opened = models.BooleanField(
        default=False, help_text="Until then it is only kept ready, for play without a connection."
    )
    wrong_words = models.JSONField(default=list, blank=True)

    objects = DealQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Deal {self.pk}"

    @property
    def tries_left(self) -> int:
        return TRIES - len(self.wrong_words)

    @property
    def is_clean(self) -> bool:
        return self.game.status == Status.WON and not (self.game.assisted or self.wrong_words)
