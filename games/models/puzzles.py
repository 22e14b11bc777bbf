from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.engine.rules import WORD_CODE, WORD_LENGTH, Row
from games.models.dictionaries import Edition
from games.models.games import Game, Player, Purpose, Status, new_token

TRIES = 3
PUZZLE_DEVIATION = 150.0
"""How far a new puzzle's true difficulty is taken to be from its first rating."""
FIRST_RATING, FIRST_DEVIATION = 1000.0, 500.0
PROVISIONAL_FOR = 10  # Rated puzzles.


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
    reasoning = models.CharField(
        max_length=12, blank=True, db_default="", help_text="Its kind. Blank until it is assessed."
    )
    first_rating = models.FloatField(default=FIRST_RATING, db_default=FIRST_RATING)
    rating = models.FloatField(default=FIRST_RATING, db_default=FIRST_RATING)
    deviation = models.FloatField(default=PUZZLE_DEVIATION, db_default=PUZZLE_DEVIATION)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["edition", "grade"], name="puzzle_stock"),
            models.Index(fields=["edition", "rating"], name="puzzle_ladder"),
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.token])

    @property
    def rows(self) -> list[Row]:
        return WORD_CODE.rows(self.secret, self.words.split())


class Course(models.Model):
    """The puzzles of a run, for all who have its link. Whoever gets furthest adds the next."""

    token = models.CharField(max_length=20, unique=True, default=new_token)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Course {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.token])


class Stage(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="stages", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="+")
    # The puzzle's. Pruning spares an edition only for a row that points straight to it.
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["course", "number"], name="one_puzzle_a_stage"),
            models.UniqueConstraint(fields=["course", "puzzle"], name="one_stage_a_puzzle"),
        ]

    def __str__(self) -> str:
        return f"Stage {self.number}"


class Run(models.Model):
    """One player's go at a course."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="runs")
    course = models.ForeignKey(Course, models.PROTECT, related_name="runs")
    is_known = models.BooleanField(
        default=False, help_text="Its puzzles could be seen beforehand, so it sets no best."
    )
    solved = models.PositiveSmallIntegerField(default=0)
    skipped = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The number of the stage that was skipped."
    )
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def stage(self) -> int:
        """The number of the one that it has reached."""
        return self.solved + bool(self.skipped) + 1


class Source(models.TextChoices):
    """How a player came by a puzzle."""

    CHOSEN = "chosen"  # By its grade, or by a link.
    KIND = "kind"  # For practice of one kind of reasoning.
    RATED = "rated"
    RUN = "run"


STAKED = (Source.RATED, Source.RUN)


class DealQuerySet(models.QuerySet["Deal"]):
    def of(self, player_id: int | None) -> Self:
        if player_id is None:
            return self.none()
        theirs = self.filter(game__player=player_id, game__purpose=Purpose.PUZZLE)
        return theirs.select_related("game", "puzzle")

    def at_stake(self) -> Self:
        """Under way, and with a rating or a run hanging on them."""
        return self.filter(game__status=Status.PLAYING, source__in=STAKED)


class Deal(models.Model):
    """One player's go at a puzzle. The game has its rows as guesses, and so takes notes."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="deal")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="deals")
    is_opened = models.BooleanField(
        default=False, help_text="Until then it is only kept ready, for play without a connection."
    )
    wrong_words = models.JSONField(default=list, blank=True)
    source = models.CharField(
        max_length=12, choices=Source, default=Source.CHOSEN, db_default=Source.CHOSEN.value
    )
    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="deals")
    stage = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of its run.")
    seconds = models.PositiveIntegerField(
        null=True, blank=True, help_text="From its opening to its end, if the server saw both."
    )

    objects = DealQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["run", "stage"], name="one_deal_a_stage"),
            models.CheckConstraint(
                condition=Q(source=Source.RUN, run__isnull=False, stage__isnull=False)
                | (~Q(source=Source.RUN) & Q(run__isnull=True, stage__isnull=True)),
                name="deal_of_run",
            ),
        ]

    def __str__(self) -> str:
        return f"Deal {self.pk}"

    @property
    def tries_left(self) -> int:
        return TRIES - len(self.wrong_words)

    @property
    def has_stakes(self) -> bool:
        return self.source in STAKED

    @property
    def is_missed(self) -> bool:
        """Whatever is played now, it will count against the player. A run allows wrong words."""
        return self.game.assisted or (self.source == Source.RATED and bool(self.wrong_words))

    @property
    def is_clean(self) -> bool:
        return self.game.status == Status.WON and not (self.game.assisted or self.wrong_words)


class Rating(models.Model):
    """A player's one puzzle rating, for every language."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    value = models.FloatField(default=FIRST_RATING)
    deviation = models.FloatField(default=FIRST_DEVIATION)
    played = models.PositiveIntegerField(default=0, help_text="Rated puzzles.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.value:.0f}"

    @property
    def is_provisional(self) -> bool:
        return self.played < PROVISIONAL_FOR


class RatingChange(models.Model):
    """What one rated puzzle did. A game has at most one, so no result can count twice."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    before = models.FloatField()
    after = models.FloatField()
    is_solve = models.BooleanField()
    expected = models.FloatField(help_text="The chance of a solve, as it was judged beforehand.")
    puzzle_rating = models.FloatField()
    puzzle_deviation = models.FloatField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.points:+d}"

    @property
    def points(self) -> int:
        return round(self.after) - round(self.before)
