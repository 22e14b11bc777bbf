"""Publishing a dictionary as an edition, and holding editions in memory."""

import hashlib
import json
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from games.dictionaries import memory, sizes
from games.dictionaries.packed_words import PackedWords
from games.engine.alphabets import Alphabet
from games.engine.rules import has_repeated_letter
from games.models import Dictionary, Edition, Role
from games.models.dictionaries import Mark
from games.refusals import Unavailable

ENOUGH_EVERYDAY = 100  # Or a quarter of the answers, in a small dictionary.
RARE_ONE_IN = 10
# An edition carries a mark only on the role for which it means something.
_CARRIED = {
    (Role.ANSWER, Mark.EVERYDAY),
    (Role.ANSWER, Mark.RARE),
    (Role.NEVER_SUGGESTED, Mark.NAME),
}


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """An edition, ready for use. Words are folded and in lower case."""

    digest: str
    language: str
    name: str
    alphabet: Alphabet
    answers: tuple[str, ...]
    suggestible: Sequence[str]  # The answers and the guess-only words.
    never_suggested: frozenset[str]
    accepted: Collection[str]
    spellings: Mapping[str, str]
    marked_everyday: tuple[str, ...] = ()
    rare: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to the pool by name."""
        return _named, (self.digest,)

    def fold(self, text: str) -> str:
        return self.alphabet.fold(text.strip())

    def spell(self, word: str) -> str:
        return self.spellings.get(word, word)

    def display(self, word: str) -> str:
        """A word's true spelling, in capitals."""
        return self.alphabet.show(word, self.spellings.get(word))

    @property
    def everyday(self) -> tuple[str, ...]:
        """The answers that everybody knows. All the answers, if too few are marked."""
        enough = min(ENOUGH_EVERYDAY, len(self.answers) / 4)
        return self.marked_everyday if len(self.marked_everyday) >= enough else self.answers

    @cached_property
    def easy_answers(self) -> tuple[str, ...]:
        """Every answer that keeps Easy's promise. Older practice games and rounds drew on them."""
        return tuple(word for word in self.answers if not has_repeated_letter(word))

    @cached_property
    def easy_secrets(self) -> tuple[str, ...]:
        plain = tuple(word for word in self.everyday if not has_repeated_letter(word))
        return plain or self.easy_answers

    def draw(self, among: Sequence[str]) -> str:
        """One at random. A rare answer has a tenth of another's chance."""
        while (word := secrets.choice(among)) in self.rare and secrets.randbelow(RARE_ONE_IN):
            pass
        return word

    def may_offend(self, word: str) -> bool:
        return word in self.never_suggested and word not in self.names


@memory.per_edition(memory.weigh_lexicon)
def load(digest: str) -> Lexicon:
    edition = Edition.objects.get(digest=digest)
    words = {role: joined.split() for role, joined in edition.words.items()}
    suggestible = words[Role.ANSWER] + words[Role.GUESS]
    return Lexicon(
        digest=digest,
        language=edition.language,
        name=edition.name,
        alphabet=edition.alphabet,
        answers=tuple(words[Role.ANSWER]),
        suggestible=PackedWords(suggestible),
        never_suggested=frozenset(words[Role.NEVER_SUGGESTED]),
        accepted=PackedWords(suggestible + words[Role.NEVER_SUGGESTED]),
        spellings=edition.spellings,
        marked_everyday=tuple(words.get(Mark.EVERYDAY, ())),
        rare=frozenset(words.get(Mark.RARE, ())),
        names=frozenset(words.get(Mark.NAME, ())),
    )


def _named(digest: str) -> Lexicon:
    return load(digest)


def choose(wanted: Iterable[str], among: Iterable[Dictionary]) -> Dictionary:
    """The first wanted language that has a dictionary; else English; else any."""
    by_language = {dictionary.language: dictionary for dictionary in among}
    for language in (*wanted, settings.LANGUAGE_CODE, *by_language):
        if language in by_language:
            return by_language[language]
    raise Unavailable(_("No dictionary is switched on, so no game can start."))


def current(language: str) -> Lexicon:
    """Raises Dictionary.DoesNotExist for an unknown language."""
    return latest(Dictionary.objects.get(language=language))


def latest(dictionary: Dictionary) -> Lexicon:
    return load(dictionary.edition_id or _publish(dictionary.pk))


@contextmanager
def editing(dictionary: Dictionary) -> Iterator[Dictionary]:
    """Every change to a dictionary or its words goes inside this: one transaction, after which
    the next game gets a new edition. Yields the dictionary as it stands under the lock."""
    with transaction.atomic():
        locked = Dictionary.objects.select_for_update().get(pk=dictionary.pk)
        with sizes.limited(locked):
            yield locked
        Dictionary.objects.filter(pk=dictionary.pk).update(edition=None)
        dictionary.edition = None


@transaction.atomic
def _publish(dictionary_id: int) -> str:
    dictionary = Dictionary.objects.select_for_update().get(pk=dictionary_id)
    if dictionary.edition_id:
        return dictionary.edition_id
    words: dict[str, list[str]] = {role: [] for role in Role.values if role != Role.REMOVED}
    spellings = {}
    marked = defaultdict(list)
    stored = dictionary.words.exclude(role=Role.REMOVED)
    rows = stored.values_list("text", "role", "spelling", "mark")
    for text, role, spelling, mark in rows.iterator(chunk_size=10_000):
        words[role].append(text)
        if (role, mark) in _CARRIED:
            marked[mark].append(text)
        if spelling != text:
            spellings[text] = spelling
    words |= sorted(marked.items())  # Only marks in use, so that older editions keep their digests.
    content = {
        "language": dictionary.language,
        "name": dictionary.name,
        "layout": dictionary.layout,
        "folding": dictionary.folding,
        "words": {role: " ".join(sorted(texts)) for role, texts in words.items()},
        "spellings": dict(sorted(spellings.items())),
    }
    if dictionary.own_alphabet:  # Left out otherwise, so that older editions keep their digests.
        content["own_alphabet"] = dictionary.alphabet.as_data()
    digest = hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]
    Edition.objects.bulk_create([Edition(digest=digest, **content)], ignore_conflicts=True)
    Dictionary.objects.filter(pk=dictionary_id).update(edition_id=digest)
    return digest
