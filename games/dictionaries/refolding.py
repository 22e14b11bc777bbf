"""Giving a dictionary another alphabet, which folds its words again from their spellings.

A word that merges with another, or stops being five letters, is set aside with its role. It comes
back when a later alphabet has room for it.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from typing import NamedTuple

from django.db.models import QuerySet

from games.dictionaries import history
from games.engine.alphabets import Alphabet
from games.models import Dictionary, Role
from games.models.dictionaries import SetAsideWord, Word, alphabet_fields

_BATCH = 5000
# Which of several words stays when they merge. An offensive one must not become a secret.
_PRECEDENCE = (Role.NEVER_SUGGESTED, Role.ANSWER, Role.GUESS, Role.REMOVED)


class Stored(NamedTuple):
    """A row of Word, or of SetAsideWord, which has no text."""

    pk: int
    spelling: str
    role: str
    edited: bool
    mark: str
    definition: str | None
    text: str = ""


@dataclass
class Refolding:
    """What an alphabet would do to a dictionary. Making one writes nothing."""

    dictionary: Dictionary
    alphabet: Alphabet
    words: dict[str, Stored] = field(default_factory=dict)  # All, under their new texts.
    merged: defaultdict[str, list[Stored]] = field(default_factory=lambda: defaultdict(list))
    unplayable: list[Stored] = field(default_factory=list)

    @property
    def moving(self) -> dict[str, Stored]:
        return {text: word for text, word in self.words.items() if word.text not in (text, "")}

    @property
    def returning(self) -> dict[str, Stored]:
        return {text: word for text, word in self.words.items() if not word.text}

    @property
    def leaving(self) -> list[Stored]:
        """The words that this change sets aside."""
        merged = [word for words in self.merged.values() for word in words]
        return [word for word in merged + self.unplayable if word.text]

    @property
    def is_change(self) -> bool:
        """Even the present alphabet may have room for a word that was set aside."""
        return self.alphabet != self.dictionary.alphabet or bool(self.returning)

    @property
    def obstacle(self) -> str:
        has_answer = any(word.role == Role.ANSWER for word in self.words.values())
        if has_answer or not self.dictionary.is_active:
            return ""
        return (
            f"This alphabet would leave {self.dictionary} switched on with no answers. "
            "Check its letters, or switch the dictionary off first."
        )

    @property
    def summary(self) -> str:
        return (
            f"{history.words(len(self.moving))} folded differently, "
            f"{len(self.leaving):,} set aside, {len(self.returning):,} brought back"
        )

    def digest(self) -> str:
        """Equal for two refoldings only if they do the same."""
        alphabets = astuple(self.dictionary.alphabet), astuple(self.alphabet)
        words = sorted(self.moving.items()), sorted(self.returning.items()), sorted(self.leaving)
        return hashlib.sha256(repr((alphabets, words)).encode()).hexdigest()


def stored_words(dictionary: Dictionary) -> Iterator[Stored]:
    """Those in use and those set aside."""
    yield from map(Stored._make, dictionary.words.values_list(*Stored._fields).iterator(_BATCH))
    for row in dictionary.set_aside.values_list(*Stored._fields[:-1]):
        yield Stored(*row)


def plan(dictionary: Dictionary, alphabet: Alphabet) -> Refolding:
    refolding = Refolding(dictionary, alphabet)
    for word in stored_words(dictionary):
        text = alphabet.fold(word.spelling)
        if not alphabet.is_word(text):
            refolding.unplayable.append(word)
        elif rival := refolding.words.get(text):
            refolding.words[text], loser = sorted([rival, word], key=_claim)
            refolding.merged[text].append(loser)
        else:
            refolding.words[text] = word
    return refolding


def _claim(word: Stored) -> tuple[bool, int, bool, str]:
    """The least wins. A word in use beats one set aside, or a removed word could reappear."""
    return not word.text, _PRECEDENCE.index(word.role), not word.edited, word.spelling


def write(refolding: Refolding, *, by: int | None) -> None:
    """Call this inside `editions.editing`, with a plan that was made there."""
    dictionary = refolding.dictionary
    moving, returning, leaving = refolding.moving, refolding.returning, refolding.leaving
    # Words may swap texts, which an update would trip over. Each keeps its id, for its history.
    _delete(dictionary.words.all(), [*moving.values(), *leaving])
    _delete(dictionary.set_aside.all(), [*returning.values(), *_superseded(refolding)])
    Word.objects.bulk_create(
        (
            Word(dictionary=dictionary, **(word._asdict() | {"text": text}))
            for text, word in moving.items()
        ),
        _BATCH,
    )
    Word.objects.bulk_create(
        (Word(dictionary=dictionary, text=text, **_kept(word)) for text, word in returning.items()),
        _BATCH,
    )
    SetAsideWord.objects.bulk_create(
        (SetAsideWord(dictionary=dictionary, **_kept(word)) for word in leaving), _BATCH
    )
    message = history.alphabet_change(dictionary.alphabet, refolding.alphabet)
    if moving or returning or leaving:
        message += f" {refolding.summary}."
    if leaving:
        message += f" Set aside: {history.naming([word.spelling for word in leaving])}."
    history.record(dictionary, message, by=by)
    fields = alphabet_fields(refolding.alphabet)
    for name, value in fields.items():
        setattr(dictionary, name, value)
    dictionary.save(update_fields=list(fields))


def _kept(word: Stored) -> dict[str, object]:
    return {name: value for name, value in word._asdict().items() if name not in ("pk", "text")}


def _superseded(refolding: Refolding) -> Iterator[Stored]:
    """Words set aside that have since been added again, in the very same spelling."""
    for text, losers in refolding.merged.items():
        spelling = refolding.words[text].spelling
        yield from (word for word in losers if not word.text and word.spelling == spelling)


def _delete(rows: QuerySet[Word] | QuerySet[SetAsideWord], words: list[Stored]) -> None:
    for start in range(0, len(words), _BATCH):
        rows.filter(pk__in=[word.pk for word in words[start : start + _BATCH]]).delete()
