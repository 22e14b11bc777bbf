import secrets
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.rules import LONGEST, RULES, SECRET_WORD, WORD_CODE, Row, Rules
from games.models import sql
from games.models.dictionaries import Edition

MOST_MARKS = 8  # In a phrase.


class Kind(models.TextChoices):
    WORD_CODE = WORD_CODE.slug, "Word Code"
    SECRET_WORD = SECRET_WORD.slug, "Secret Word"


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    STANDARD = "standard", _("Standard")
    HARD = "hard", _("Hard")


class Status(models.TextChoices):
    PLAYING = "playing", _("Under way")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")
    GIVEN_UP = "given-up", _("Given up")


class Purpose(models.TextChoices):
    """Each has a mode, in `games.play.modes`."""

    GAME = "game", _("Game")
    CHALLENGE = "challenge", _("Challenge")
    PUZZLE = "puzzle", _("Puzzle")
    PRACTICE = "practice", _("Practice")
    GROUP = "group", _("Group")
    LIST = "list", _("Word list")
    MATCH = "match", _("Match")


# These are offered to continue, and count in the statistics.
COUNTED = (Purpose.GAME, Purpose.CHALLENGE)
# Not `purpose__in`: SQLite does not match a list of parameters with an index's condition.
_IS_COUNTED = Q(*(("purpose", purpose) for purpose in COUNTED), _connector=Q.OR)


class Colour(models.TextChoices):
    GREEN = "green"
    YELLOW = "yellow"
    GREY = "grey"


class Assistant(models.TextChoices):
    DARKEN = "darken", _("Darken a row that is all grey")
    MARK_TRIED = "mark-tried", _("Mark the keys of letters I have tried")
    CHECK_NOTES = "check-notes", _("Flag a row whose notes cannot agree with its counts")
    CHECK_FIT = "check-fit", _("Show which rows the word I typed could not fit")

    @property
    def checks(self) -> bool:
        """Checking the player's work makes the game assisted. Saving taps is free."""
        return self not in (Assistant.DARKEN, Assistant.MARK_TRIED)


class Player(models.Model):
    """Whoever owns games: a user, or else a guest whose session holds this id."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    last_seen = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Player {self.pk}"


def new_token() -> str:
    # Letters and digits only: chat programs cut a trailing - or _ from a link.
    return secrets.token_hex(10)


class Challenge(models.Model):
    token = models.CharField(max_length=20, unique=True, default=new_token)
    maker = models.ForeignKey(Player, models.CASCADE, related_name="challenges")
    kind = models.CharField(max_length=12, choices=Kind)
    level = models.CharField(max_length=12, choices=Level, default=Level.STANDARD)
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+", db_index=False)
    secret = models.CharField(max_length=LONGEST)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.token])


@dataclass
class NotedGuess:
    """A stored guess with its notes: a colour for each position, or "" for none."""

    guess_id: int
    word: str
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.notes = self.notes or [""] * len(self.word)


def gather_guesses(joined: Iterable[Mapping[str, Any]]) -> list[NotedGuess]:
    """From one game's guesses joined to their notes: `id`, `word`, `position` and `colour`."""
    guesses: dict[int, NotedGuess] = {}
    for row in joined:
        guess = guesses.setdefault(row["id"], NotedGuess(row["id"], row["word"]))
        if row["colour"]:
            guess.notes[row["position"]] = row["colour"]
    return list(guesses.values())


class GameQuerySet(models.QuerySet["Game"]):
    def proper(self) -> Self:
        """Those that count. So are the three below."""
        return self.filter(_IS_COUNTED)

    def unfinished(self) -> Self:
        """The game to continue comes first: a played one, then one's own, then the latest."""
        untouched: Exact[int] = Exact(F("guesses_used"), 0)
        under_way = self.proper().filter(status=Status.PLAYING)
        own: Exact[str] = Exact(F("purpose"), Purpose.GAME)
        return under_way.order_by(untouched, own.desc(), "-played_at")

    def finished(self) -> Self:
        return self.proper().exclude(status=Status.PLAYING)

    def best_first(self) -> Self:
        """The wins that count for a record. The first holds it."""
        wins = self.filter(purpose=Purpose.GAME, status=Status.WON, assisted=False)
        return wins.exclude(level=Level.EASY).order_by("guesses_used", "played_at")


class Game(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    level = models.CharField(max_length=12, choices=Level, default=Level.STANDARD)
    purpose = models.CharField(
        max_length=12, choices=Purpose, default=Purpose.GAME, db_default=Purpose.GAME.value
    )
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+", db_index=False)
    secret = models.CharField(max_length=LONGEST)
    phrase = models.CharField(
        max_length=LONGEST + MOST_MARKS,
        blank=True,
        default="",
        db_default="",
        help_text="The secret with its spaces, hyphens and apostrophes, if it has any.",
    )
    status = models.CharField(max_length=12, choices=Status, default=Status.PLAYING)
    # The number of Guess rows, kept here so that a record is one step down an index.
    guesses_used = models.PositiveSmallIntegerField(default=0)
    assisted = models.BooleanField(default=False)
    assistants = models.JSONField(default=list, blank=True)
    hinted = models.JSONField(default=list, blank=True, help_text="The facts that hints have told.")
    notes_stamp = models.CharField(
        max_length=20,
        blank=True,
        help_text="Browser id and sequence number of the last note request, to drop older ones.",
    )
    started_at = models.DateTimeField(default=timezone.now)
    # The last guess or note; for a finished game, when it ended.
    played_at = models.DateTimeField(default=timezone.now)

    # The game that a challenge was made from is among its results without being a challenge,
    # and a challenge's game stays one after the maker has left.
    challenge = models.ForeignKey(
        Challenge, models.SET_NULL, null=True, blank=True, related_name="games", db_index=False
    )
    nickname = models.CharField(max_length=40, blank=True)
    reported = models.BooleanField(
        default=False, db_default=False, help_text="The player has called its secret unfair."
    )

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            # Each condition matches a method of GameQuerySet, or the database ignores the index.
            models.Index(
                fields=["player", "kind"], condition=Q(status=Status.PLAYING), name="game_saved"
            ),
            models.Index(
                fields=[
                    "player",
                    "kind",
                    "played_at",
                    "status",
                    "guesses_used",
                    "edition",
                    "purpose",
                ],
                condition=_IS_COUNTED & ~Q(status=Status.PLAYING),
                name="game_finished",
            ),
            models.Index(
                fields=["player", "kind", "guesses_used", "played_at", "edition"],
                condition=Q(purpose=Purpose.GAME)
                & Q(status=Status.WON, assisted=False)
                & ~Q(level=Level.EASY),
                name="game_record",
            ),
            models.Index(
                fields=["player", "played_at"],
                condition=Q(purpose=Purpose.PUZZLE),
                name="game_puzzle",
            ),
            models.Index(fields=["player", "started_at", "edition"], name="game_history"),
            models.Index(fields=["edition", "player"], name="game_edition"),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(status__in=Status.values), name="game_status"),
            models.UniqueConstraint(
                fields=["challenge", "player"],
                condition=Q(challenge__isnull=False),
                name="challenge_played_once",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return RULES[self.kind]

    @property
    def length(self) -> int:
        return len(self.secret)

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def precedence(self) -> tuple[bool, bool, datetime]:
        """Of two games of one word, the lower counts: a finished one, a played one, the earlier."""
        return not self.is_over, not (self.is_over or self.guesses_used), self.started_at

    @property
    def last_open_row(self) -> int:
        """Of a finished game: the last row after which there was still a guess to make."""
        return len(self.moves) - (self.status != Status.GIVEN_UP)

    @cached_property
    def moves(self) -> list[NotedGuess]:
        """Every guess in order, with its notes, from one query."""
        return gather_guesses(sql.guesses_and_notes(self.pk))

    @property
    def rows(self) -> list[Row]:
        """What the player has been told: all that the solver may know of a game under way."""
        return self.rules.rows(self.secret, (move.word for move in self.moves))


class Guess(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="guesses", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    word = models.CharField(max_length=LONGEST)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_guess_a_row"),
            models.CheckConstraint(
                condition=Q(number__range=(1, WORD_CODE.max_guesses)), name="guess_number"
            ),
        ]

    def __str__(self) -> str:
        return f"Guess {self.number}"


class Note(models.Model):
    guess = models.ForeignKey(Guess, models.CASCADE, related_name="notes", db_index=False)
    position = models.PositiveSmallIntegerField(help_text="From 0.")
    colour = models.CharField(max_length=6, choices=Colour)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["guess", "position"], name="one_note_a_tile"),
            models.CheckConstraint(condition=Q(position__lt=LONGEST), name="note_position"),
            models.CheckConstraint(condition=Q(colour__in=Colour.values), name="note_colour"),
        ]

    def __str__(self) -> str:
        return self.colour
