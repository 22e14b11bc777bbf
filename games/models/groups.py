from datetime import timedelta
from math import ceil
from typing import NamedTuple, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.rules import RULES, Rules
from games.models.dictionaries import Dictionary, Edition
from games.models.games import Challenge, Game, Kind, Level, Player, Purpose, new_token

MOST_WORDS = 60
LOSS_PENALTY = 2
GRACE = timedelta(minutes=1)
"""After a round's time is up, for finishing the word in hand."""


class Group(models.Model):
    token = models.CharField(max_length=20, unique=True, default=new_token)
    purpose = models.CharField(
        max_length=12,
        default=Purpose.GROUP.value,
        db_default=Purpose.GROUP.value,
        help_text="That of its games, and the name of its page's route.",
    )
    code = models.CharField(max_length=6, unique=True, null=True, blank=True)
    code_until = models.DateTimeField(null=True, blank=True)
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=12, choices=Kind)
    level = models.CharField(max_length=12, choices=Level, default=Level.STANDARD)
    dictionary = models.ForeignKey(Dictionary, models.PROTECT, related_name="+", db_index=False)
    takes_members = models.BooleanField(default=True)
    anyone_starts = models.BooleanField(default=False)
    hides_ranking = models.BooleanField(default=False, db_default=False)
    members_invite = models.BooleanField(default=True, db_default=True)
    # The challenge whose results page invites its players to this group.
    challenge = models.OneToOneField(Challenge, models.SET_NULL, null=True, blank=True)
    changes = models.PositiveIntegerField(
        default=0, help_text="Raised by each change to the members or rounds, for the live pages."
    )
    recounts = models.PositiveIntegerField(
        default=0, help_text="Raised when a member's results come or go, to outdate every tally."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Group {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse(self.purpose, args=[self.token])

    @property
    def rules(self) -> Rules:
        return RULES[self.kind]

    def lets_in(self, former: "Member | None") -> bool:
        return self.takes_members or bool(former and former.presence == Presence.LET_BACK)


class FormerLink(models.Model):
    """A token that the host has replaced. Members are sent on, and others are told why not."""

    token = models.CharField(primary_key=True, max_length=20)
    group = models.ForeignKey(Group, models.CASCADE, related_name="former_links")

    def __str__(self) -> str:
        return f"A former link of group {self.group_id}"


class Presence(models.TextChoices):
    PRESENT = "present"
    LEFT = "left"
    REMOVED = "removed"
    LET_BACK = "let-back"  # May join again, even while joining is closed.


class MemberQuerySet(models.QuerySet["Member"]):
    def present(self) -> Self:
        return self.filter(presence=Presence.PRESENT)

    def of_groups(self) -> Self:
        """Without the places in anything else that is built on a group."""
        return self.filter(group__purpose=Purpose.GROUP)


class Member(models.Model):
    """A player's place in a group. It outlasts leaving, so that no word is played twice."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    nickname = models.CharField(max_length=40)
    nickname_key = models.TextField(help_text="The same for nicknames that differ only in case.")
    named_by_host = models.BooleanField(
        default=False, db_default=False, help_text="The nickname then outlasts leaving."
    )
    presence = models.CharField(max_length=8, choices=Presence, default=Presence.PRESENT)
    is_host = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    restore_token = models.CharField(max_length=20, unique=True, null=True, blank=True)
    restore_until = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="member_once"),
            models.UniqueConstraint(
                fields=["group", "nickname_key"],
                condition=Q(presence=Presence.PRESENT),
                name="nickname_once",
            ),
            models.UniqueConstraint(fields=["group"], condition=Q(is_host=True), name="one_host"),
            models.CheckConstraint(
                condition=Q(is_host=False) | Q(presence=Presence.PRESENT), name="host_is_present"
            ),
        ]

    def __str__(self) -> str:
        return f"Member {self.pk}"

    @property
    def is_present(self) -> bool:
        return self.presence == Presence.PRESENT

    @property
    def has_account(self) -> bool:
        return self.player.user_id is not None

    @property
    def may_start_rounds(self) -> bool:
        return self.is_host or self.group.anyone_starts


class RoundWord(NamedTuple):
    secret: str  # Folded letters alone: what is typed.
    spelling: str  # Empty if it is the secret.
    meaning: str = ""
    phrase: str = ""  # The secret with its marks, if it has any.

    @property
    def marked(self) -> str:
        return self.phrase or self.secret


class Help(models.TextChoices):
    MEANING = "meaning", _("Show the meaning as a clue")
    FIRST_LETTER = "first-letter", _("Show the first letter")
    BANK = "bank", _("Show a bank of the round’s words")
    REVEAL = "reveal", _("Let players reveal a letter for the price of a guess")


class RoundQuerySet(models.QuerySet["Round"]):
    def playable(self) -> Self:
        """Those whose words are dealt now."""
        now = timezone.now()
        return self.filter(is_closed=False, starts_at__lte=now).exclude(ends_at__lte=now)


class Round(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1.")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+", db_index=False)
    words = models.JSONField(help_text="Each is the parts of a RoundWord.")
    size = models.PositiveSmallIntegerField(help_text="How many words, without reading them.")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.WORD_CODE)
    helps = models.JSONField(default=list, blank=True, help_text="Values of Help.")
    in_points = models.BooleanField(
        default=False, help_text="A round for practice: it has points and second chances."
    )
    starts_at = models.DateTimeField(
        default=timezone.now, help_text="Ahead while it waits for its host."
    )
    ends_at = models.DateTimeField(null=True, blank=True)
    is_typed = models.BooleanField(default=False)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    is_closed = models.BooleanField(default=False)
    finishes = models.PositiveIntegerField(
        default=0, help_text="Raised when a game of it ends, to outdate its tally."
    )
    tally = models.JSONField(null=True, blank=True, help_text="See games/groups/scoring.py.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = RoundQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "number"], name="round_once"),
            models.CheckConstraint(condition=Q(size__range=(1, MOST_WORDS)), name="round_size"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def rules(self) -> Rules:
        return RULES[self.kind]

    @property
    def is_lesson(self) -> bool:
        """It teaches a list, or its host has timed it."""
        return self.in_points or self.ends_at is not None or self.was_on_the_wall

    @property
    def was_on_the_wall(self) -> bool:
        return self.starts_at != self.created_at

    @property
    def is_held(self) -> bool:
        """For the host's common start."""
        return not (self.has_started or self.is_closed)

    @property
    def seconds_left(self) -> int | None:
        if self.ends_at is None:
            return None
        return max(0, ceil((self.ends_at - timezone.now()).total_seconds()))

    @property
    def has_started(self) -> bool:
        return self.starts_at <= timezone.now()

    @property
    def is_out_of_time(self) -> bool:
        return self.ends_at is not None and self.ends_at <= timezone.now()

    @property
    def is_past_grace(self) -> bool:
        return self.ends_at is not None and self.ends_at + GRACE <= timezone.now()

    @property
    def is_playable(self) -> bool:
        return self.has_started and not (self.is_closed or self.is_out_of_time)

    def word(self, position: int) -> RoundWord:
        return RoundWord(*self.words[position - 1])


class Attempt(models.Model):
    """Ties a member's game to one word of a round."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="attempts", db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="attempts", db_index=False)
    position = models.PositiveSmallIntegerField(help_text="From 1.")
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")
    # Kept here so that standings read no games.
    score = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The guesses that it counts as. Null while under way."
    )
    retry = models.OneToOneField(
        Game,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="retried",
        help_text="The second chance at a missed word. It has no score.",
    )

    class Meta:
        indexes = [models.Index(fields=["round", "score"], name="attempt_round")]
        constraints = [
            models.UniqueConstraint(fields=["member", "round", "position"], name="attempt_once")
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"


def score_of_a_loss(rules: Rules) -> int:
    return rules.max_guesses + LOSS_PENALTY
