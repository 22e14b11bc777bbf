import uuid
from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator, URLValidator
from django.db import models

from games.engine import alphabets
from games.engine.alphabets import Alphabet
from games.engine.alphabets.languages import names_of
from games.engine.rules import WORD_LENGTH

WORD_PLACEHOLDER = "{word}"


class Layout(models.TextChoices):
    QWERTY = "qwerty", "QWERTY"
    AZERTY = "azerty", "AZERTY"
    QWERTZ = "qwertz", "QWERTZ"


class Folding(models.TextChoices):
    PLAIN = "plain", "Drop accents (é is e, œ is oe)"
    GERMAN = "german", "Spell out umlauts (ä is ae), and drop other accents"


class Role(models.TextChoices):
    ANSWER = "answer", "Answer"
    GUESS = "guess", "Guess only"
    NEVER_SUGGESTED = "never-suggested", "Never suggested"
    REMOVED = "removed", "Removed"


class Mark(models.TextChoices):
    """What kind of word it is. A mark outlasts a change of role, and waits for the right one."""

    ORDINARY = "ordinary", "Ordinary"
    EVERYDAY = "everyday", "Everyday"  # An answer for Easy, puzzles, lessons and the coach.
    RARE = "rare", "Rare"  # An answer that is seldom drawn.
    NAME = "name", "Name"  # A never-suggested word that gives no offence.


class Upgrades(models.TextChoices):
    ALL = "all", "Correct answers and guesses"
    GUESSES = "guesses", "Correct guesses, and leave the answers alone"
    NONE = "none", "Change nothing"


class WithAlphabet(models.Model):
    """Without an alphabet of its own it has A to Z, with the layout and folding that it names.

    That is all that release 1.0.0 stored, and its editions cannot change.
    """

    layout = models.CharField("keyboard", max_length=12, choices=Layout, default=Layout.QWERTY)
    folding = models.CharField(max_length=12, choices=Folding, default=Folding.PLAIN)
    own_alphabet = models.JSONField(null=True, blank=True, editable=False)

    class Meta:
        abstract = True

    @property
    def alphabet(self) -> Alphabet:
        if self.own_alphabet:
            return _alphabet(**self.own_alphabet)
        return alphabets.named(self.folding, self.layout)


_alphabet = lru_cache(maxsize=64)(Alphabet)  # Each keeps its tables.


def alphabet_fields(alphabet: Alphabet) -> dict[str, Any]:
    """How to store an alphabet: by name if it has one, so that editions keep their digests."""
    names = names_of(alphabet)
    folding, layout = names or (Folding.PLAIN.value, Layout.QWERTY.value)
    own = None if names else alphabet.as_data()
    return {"layout": layout, "folding": folding, "own_alphabet": own}


class Edition(WithAlphabet):
    """A snapshot of a dictionary. It never changes, so no edit can spoil a game that uses it."""

    digest = models.CharField(primary_key=True, max_length=32)
    language = models.CharField(max_length=12)
    name = models.CharField(max_length=50)
    words = models.JSONField(help_text="For each role, its words, sorted and joined by spaces.")
    spellings = models.JSONField(help_text="The true spellings that differ from their words.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name} {self.digest[:8]}"

    @cached_property
    def alphabet(self) -> Alphabet:
        return super().alphabet.for_words(self._true_spellings())

    def _true_spellings(self) -> Iterator[str]:
        """Lazy: `words` may be deferred, and few alphabets need them."""
        for joined in self.words.values():
            yield from (self.spellings.get(word, word) for word in joined.split())


def validate_meaning_url(address: str) -> None:
    example = f"such as https://example.org/define/{WORD_PLACEHOLDER}"
    message = f"Use a whole address that starts with https:// or http://, {example}."
    URLValidator(["http", "https"], message=message)(address.replace(WORD_PLACEHOLDER, "word"))
    if WORD_PLACEHOLDER not in address:
        raise ValidationError(f"Put {WORD_PLACEHOLDER} where the word belongs, {example}.")


class Dictionary(WithAlphabet):
    language = models.CharField(
        max_length=12,
        unique=True,
        validators=[
            RegexValidator(
                r"\A[a-z]{2,3}(-[a-z0-9]{2,8})?\Z", "Use a lower-case code such as sv or pt-br."
            )
        ],
        help_text="The code that browsers send, such as sv or pt-br.",
    )
    name = models.CharField(max_length=50, help_text="In the language itself, such as Svenska.")
    is_active = models.BooleanField("switched on", default=False)
    upgrades = models.CharField(
        max_length=12,
        choices=Upgrades,
        default=Upgrades.NONE,
        help_text="What the list that ships with Word Code may do to words that nobody has edited.",
    )
    meaning_url = models.CharField(
        "address of meanings",
        max_length=300,
        blank=True,
        default="",
        db_default="",
        validators=[validate_meaning_url],
        help_text="The end of a game links to it, with the secret in the place of {word}. "
        "Leave it empty for the language's Wiktionary.",
    )
    # An edit clears this. The next game that starts publishes a new edition.
    edition = models.ForeignKey(
        Edition, models.PROTECT, null=True, editable=False, related_name="+"
    )
    shipped_digest = models.CharField(max_length=32, blank=True, editable=False)
    # The settings as they were last shipped. One that differs from these is an editor's.
    shipped_settings = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "dictionaries"

    def __str__(self) -> str:
        return self.name

    def display_alphabet(self) -> Alphabet:
        """For showing its words. In Hebrew this reads them all, so keep it out of loops."""
        return self.alphabet.for_words(self.words.values_list("spelling", flat=True))


class Described(models.Model):
    mark = models.CharField(
        max_length=12, choices=Mark, default=Mark.ORDINARY, db_default=Mark.ORDINARY.value
    )
    # An editor's. Null leaves the shipped one to show, and empty text hides that.
    definition = models.TextField(null=True, blank=True)  # noqa: DJ001

    class Meta:
        abstract = True


class Word(Described):
    # No constraint: Postgres would check it row by row in an import, and no dictionary is deleted.
    dictionary = models.ForeignKey(
        Dictionary, models.CASCADE, related_name="words", db_index=False, db_constraint=False
    )
    text = models.CharField("word", max_length=WORD_LENGTH)
    spelling = models.CharField(max_length=20)
    role = models.CharField(max_length=16, choices=Role, default=Role.GUESS)
    edited = models.BooleanField(
        default=False, help_text="Set by an admin, so upgrades leave it as it is."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["dictionary", "text"], name="word_once"),
            # Not IN, for which SQLite builds a table at each row: that doubles an insert's time.
            models.CheckConstraint(
                condition=reduce(or_, (models.Q(role=role) for role in Role.values)),
                name="word_role",
            ),
        ]

    def __str__(self) -> str:
        return self.spelling


class SetAsideWord(Described):
    """A word that a change of alphabet merged or made unplayable. A later change may restore it."""

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="set_aside")
    spelling = models.CharField(max_length=20)
    role = models.CharField(max_length=16, choices=Role)
    edited = models.BooleanField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.spelling


class RefusedWord(models.Model):
    """How often a word was tried and not found. It is tied to no player."""

    language = models.CharField(max_length=12)
    text = models.CharField("word", max_length=WORD_LENGTH)
    times = models.PositiveIntegerField(default=1)
    dismissed = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name = "refused guess"
        verbose_name_plural = "refused guesses"
        constraints = [
            models.UniqueConstraint(fields=["language", "text"], name="refused_word_once")
        ]

    def __str__(self) -> str:
        return self.text


class ReportedSecret(models.Model):
    """How many games' players have called a secret unfair. It is tied to no player or game."""

    language = models.CharField(max_length=12)
    text = models.CharField("word", max_length=WORD_LENGTH)
    times = models.PositiveIntegerField("reports", default=0)
    dismissed = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()  # Those of RefusedWord serve for both.
        constraints = [
            models.UniqueConstraint(fields=["language", "text"], name="reported_secret_once")
        ]

    def __str__(self) -> str:
        return self.text


class Upload(models.Model):
    """A word file between its preview and its import, kept where every worker can reach it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    compressed = models.BinaryField()
    answers = models.BooleanField()
    replace = models.BooleanField()
    # For a dictionary's first file: the alphabet as the editor has adjusted it.
    alphabet = models.JSONField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Event(models.Model):
    """A change made by a command or an upgrade. The admin's own log cannot do without a user."""

    dictionary = models.ForeignKey(Dictionary, models.CASCADE, related_name="events")
    message = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.message
