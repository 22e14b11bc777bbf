"""Counting the guesses that a dictionary lacks, so that an editor can add the real words."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.dictionaries import editions, history, shipped
from games.models import Dictionary, RefusedWord, Role, Word, sql

MOST_PER_LANGUAGE = 2000


def count(*, language: str, word: str) -> None:
    sql.count_refusal(language, word, most=MOST_PER_LANGUAGE)


def still_missing() -> QuerySet[RefusedWord]:
    """A game on an old edition goes on refusing a word after it is accepted: leave those out."""
    stored = Word.objects.filter(dictionary__language=OuterRef("language"), text=OuterRef("text"))
    return RefusedWord.objects.exclude(Exists(stored.exclude(role=Role.REMOVED))).annotate(
        was_removed=Exists(stored)
    )


@transaction.atomic
def accept(*, chosen: QuerySet[RefusedWord], by: int) -> list[str]:
    """Add the words as guesses, and return them. One that is there by now keeps its role."""
    accepted = []
    for dictionary in _dictionaries_of(chosen):
        with editions.editing(dictionary) as locked:
            missing = still_missing().filter(pk__in=chosen.values("pk"), language=locked.language)
            texts = sorted(missing.values_list("text", flat=True))
            spellings = dict(locked.words.filter(text__in=texts).values_list("text", "spelling"))
            offensive = shipped.offensive(locked).intersection(texts)
            harmless = [text for text in texts if text not in offensive]
            sql.put_words(locked.pk, harmless, role=Role.GUESS, spellings=spellings)
            sql.put_words(
                locked.pk, sorted(offensive), role=Role.NEVER_SUGGESTED, spellings=spellings
            )
            RefusedWord.objects.filter(language=locked.language, text__in=texts).delete()
            if texts:
                history.record(
                    locked, f"Accepted from refused guesses: {history.naming(texts)}.", by=by
                )
        accepted += texts
    return accepted


@transaction.atomic
def dismiss(*, chosen: QuerySet[RefusedWord], by: int) -> list[str]:
    """The rows stay and go on counting out of sight. Deleted, they would climb straight back."""
    dismissed = []
    for dictionary in _dictionaries_of(chosen):
        waiting = chosen.filter(language=dictionary.language, dismissed=False)
        if texts := sorted(waiting.values_list("text", flat=True)):
            waiting.update(dismissed=True)
            message = f"Dismissed from refused guesses: {history.naming(texts)}."
            history.record(dictionary, message, by=by)
        dismissed += texts
    return dismissed


def _dictionaries_of(chosen: QuerySet[RefusedWord]) -> QuerySet[Dictionary]:
    return Dictionary.objects.filter(language__in=chosen.values("language")).order_by("pk")
