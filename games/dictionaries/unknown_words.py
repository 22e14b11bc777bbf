"""Counting the guesses that a dictionary lacks, so that an editor can add the real words."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games.dictionaries import editions, history, shipped
from games.models import Dictionary, RefusedWord, Role, Word, sql

MOST_PER_LANGUAGE = 2000


def count(*, language: str, word: str) -> None:
    sql.count_refusal(language, word, most=MOST_PER_LANGUAGE)


def still_missing() -> QuerySet[RefusedWord]:
    """Without those that are accepted by now, or that the alphabet can no longer spell.

    Games on older editions go on counting both kinds.
    """
    spellable = Q(pk__in=[])
    for each in Dictionary.objects.all():
        spellable |= Q(language=each.language, text__regex=f"^[{each.alphabet.letters}]+$")
    stored = Word.objects.filter(dictionary__language=OuterRef("language"), text=OuterRef("text"))
    missing = RefusedWord.objects.filter(spellable).exclude(
        Exists(stored.exclude(role=Role.REMOVED))
    )
    return missing.annotate(was_removed=Exists(stored))


@transaction.atomic
def accept(*, chosen: QuerySet[RefusedWord], by: int) -> list[str]:
    """Add the words as guesses, and return them in capitals. One that is there keeps its role."""
    accepted: list[str] = []
    for dictionary in _dictionaries_of(chosen):
        with editions.editing(dictionary) as locked:
            missing = still_missing().filter(pk__in=chosen.values("pk"), language=locked.language)
            texts = sorted(missing.values_list("text", flat=True))
            alphabet = locked.display_alphabet()
            spellings = {text: alphabet.written(text) for text in texts}
            spellings.update(locked.words.filter(text__in=texts).values_list("text", "spelling"))
            offensive = shipped.offensive(locked.language, locked.alphabet).intersection(texts)
            harmless = [text for text in texts if text not in offensive]
            sql.put_words(locked.pk, harmless, role=Role.GUESS, spellings=spellings)
            sql.put_words(
                locked.pk, sorted(offensive), role=Role.NEVER_SUGGESTED, spellings=spellings
            )
            RefusedWord.objects.filter(language=locked.language, text__in=texts).delete()
            if texts:
                names = history.naming(texts, alphabet)
                history.record(locked, f"Accepted from refused guesses: {names}.", by=by)
        accepted += map(alphabet.show, texts)
    return accepted


@transaction.atomic
def dismiss(*, chosen: QuerySet[RefusedWord], by: int) -> list[str]:
    """The rows are hidden and not deleted, or the next refusal would list the word again."""
    dismissed: list[str] = []
    for dictionary in _dictionaries_of(chosen):
        waiting = chosen.filter(language=dictionary.language, dismissed=False)
        if texts := sorted(waiting.values_list("text", flat=True)):
            waiting.update(dismissed=True)
            names = history.naming(texts, dictionary.display_alphabet())
            history.record(dictionary, f"Dismissed from refused guesses: {names}.", by=by)
        dismissed += map(dictionary.display_alphabet().show, texts)
    return dismissed


def _dictionaries_of(chosen: QuerySet[RefusedWord]) -> QuerySet[Dictionary]:
    return Dictionary.objects.filter(language__in=chosen.values("language")).order_by("pk")
