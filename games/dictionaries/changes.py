"""An editor's changes to a dictionary and its words. Each is one transaction, with its history.

`by` is the editor's user id. The `check_` functions let a form ask first.
"""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from django.contrib.admin.models import ADDITION
from django.db import transaction
from django.db.models import F, QuerySet

from games.dictionaries import editions, history, shipped
from games.engine.folding import fold, is_word
from games.models import Dictionary, Edition, RefusedWord, Role, Word
from games.refusals import Refusal


class EditRefused(Refusal):
    """The message names the cause and the fix. Nothing has changed."""

    status = 409


@transaction.atomic
def create_dictionary(
    *, language: str, name: str, layout: str, folding: str, by: int
) -> Dictionary:
    """It starts switched off, because it has no answers."""
    dictionary = Dictionary.objects.create(
        language=language, name=name, layout=layout, folding=folding
    )
    history.record(dictionary, "Created.", by=by, flag=ADDITION)
    return dictionary


def fixed_settings(dictionary: Dictionary) -> dict[str, str]:
    """The settings that can no longer change, each with its reason."""
    fixed = {}
    if dictionary.shipped_digest or Edition.objects.filter(language=dictionary.language).exists():
        fixed["language"] = "The code is fixed, because games or a shipped list depend on it."
    if dictionary.words.exclude(role=Role.REMOVED).exists():
        fixed["folding"] = (
            "The rule is fixed while the dictionary has words. To change it, export them, switch "
            "the dictionary off and remove them all."
        )
    return fixed


def check_settings(dictionary: Dictionary, settings: Mapping[str, Any]) -> None:
    for name, reason in fixed_settings(dictionary).items():
        if name in settings and settings[name] != getattr(dictionary, name):
            raise EditRefused(reason)
    if settings.get("is_active") and not _answers(dictionary).exists():
        raise EditRefused(
            f"{dictionary} has no answers, so it cannot be switched on. Import or add some first."
        )
    switching_off = dictionary.is_active and not settings.get("is_active", True)
    others = Dictionary.objects.filter(is_active=True).exclude(pk=dictionary.pk)
    if switching_off and not others.exists():
        raise EditRefused(
            f"Switching {dictionary} off would leave no dictionary switched on, so nobody could "
            "play. Switch another on first."
        )


@transaction.atomic
def change_settings(*, dictionary: Dictionary, settings: Mapping[str, Any], by: int) -> None:
    if "is_active" in settings:  # Two editors must not each switch off one of the last two.
        list(Dictionary.objects.select_for_update().order_by("pk").values_list("pk"))
    with editions.editing(dictionary) as locked:
        changed = {name: new for name, new in settings.items() if new != getattr(locked, name)}
        if not changed:
            return
        check_settings(locked, changed)
        if "folding" in changed:  # Removed words that the old rule folded could not come back.
            locked.words.exclude(spelling=F("text")).delete()
        if "language" in changed:
            RefusedWord.objects.filter(language=locked.language).delete()
        Dictionary.objects.filter(pk=locked.pk).update(**changed)
        history.record(locked, " ".join(map(history.setting, changed, changed.values())), by=by)
        if "upgrades" in changed and (words := shipped.find(locked.language)):
            shipped.load(words)


@transaction.atomic
def switch(*, dictionaries: Iterable[Dictionary], on: bool, by: int) -> None:
    for dictionary in dictionaries:
        change_settings(dictionary=dictionary, settings={"is_active": on}, by=by)


def check_new_word(dictionary: Dictionary, spelling: str) -> str:
    """Returns the folded word."""
    text = fold(spelling, dictionary.folding)
    if not is_word(text):
        raise EditRefused(f"A word is five letters from A to Z once folded. This gives “{text}”.")
    if present := dictionary.words.exclude(role=Role.REMOVED).filter(text=text).first():
        role = present.get_role_display().lower()
        raise EditRefused(f"{dictionary} already has {text.upper()} ({role}).")
    return text


def add_word(*, dictionary: Dictionary, spelling: str, role: str, by: int) -> Word:
    """A removed word comes back."""
    with editions.editing(dictionary) as locked:
        word, _ = locked.words.update_or_create(
            text=check_new_word(locked, spelling),
            defaults={"spelling": tidy_spelling(spelling), "role": role, "edited": True},
        )
        message = f"Added {word.text.upper()} as “{Role(role).label}”."
        history.record(locked, message, by=by)
        history.record_on_words([word], message, by=by, flag=ADDITION)
    return word


def tidy_spelling(spelling: str) -> str:
    """Capitals throughout are a way of typing; one capital is a German noun."""
    return unicodedata.normalize("NFC", spelling.lower() if spelling.isupper() else spelling)


def check_word(word: Word, *, spelling: str, role: str) -> None:
    dictionary = word.dictionary
    if fold(spelling, dictionary.folding) != word.text:
        raise EditRefused(
            f"“{spelling}” is not a spelling of {word.text.upper()}. "
            "To correct a word, remove it and add the right one."
        )
    others = _answers(dictionary).exclude(pk=word.pk)
    if dictionary.is_active and role != Role.ANSWER and not others.exists():
        raise _no_answers(dictionary)


def change_word(*, word: Word, spelling: str = "", role: str = "", by: int) -> None:
    """What is not given stays as it is stored."""
    with editions.editing(word.dictionary) as locked:
        stored = locked.words.get(pk=word.pk)
        spelling, role = tidy_spelling(spelling) or stored.spelling, role or stored.role
        check_word(stored, spelling=spelling, role=role)
        news = [f"“{Role(role).label}”"] if role != stored.role else []
        news += [f"the spelling “{spelling}”"] if spelling != stored.spelling else []
        if news:
            locked.words.filter(pk=word.pk).update(spelling=spelling, role=role, edited=True)
            message = f"Set {word.text.upper()} to {' and '.join(news)}."
            history.record(locked, message, by=by)
            history.record_on_words([word], message, by=by)


@transaction.atomic
def set_role(*, words: QuerySet[Word], role: str, by: int) -> int:
    """Returns how many words changed. They may belong to several dictionaries."""
    changing = words.exclude(role=role)
    owners = Dictionary.objects.filter(pk__in=changing.values("dictionary_id")).order_by("pk")
    return sum(_set_role(owner, changing.filter(dictionary=owner), role, by) for owner in owners)


def _set_role(dictionary: Dictionary, words: QuerySet[Word], role: str, by: int) -> int:
    with editions.editing(dictionary) as locked:
        named = list(words.order_by("text")[: history.MOST_NAMED])
        count = words.update(role=role, edited=True)
        if locked.is_active and not _answers(locked).exists():
            raise _no_answers(locked)
        label = Role(role).label
        names = history.naming([word.text for word in named], count)
        history.record(locked, f"Set {names} to “{label}”.", by=by)
        if count <= history.MOST_NAMED:
            history.record_on_words(named, f"Set to “{label}”.", by=by)
    return count


def _answers(dictionary: Dictionary) -> QuerySet[Word]:
    return dictionary.words.filter(role=Role.ANSWER)


def _no_answers(dictionary: Dictionary) -> EditRefused:
    return EditRefused(
        f"That would leave {dictionary} switched on with no answers. "
        "Make other words answers first, or switch it off."
    )
