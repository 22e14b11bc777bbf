"""An editor's changes to a dictionary and its words. Each is one transaction, with its history.

`by` is the editor's user id. The `check_` functions let a form ask first.
"""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from django.contrib.admin.models import ADDITION
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from games.dictionaries import editions, history, meanings, refolding, shipped
from games.engine.alphabets import A_TO_Z, Alphabet, known, scripts
from games.models import Dictionary, Edition, RefusedWord, Role, Word
from games.models.dictionaries import Mark, alphabet_fields
from games.refusals import EditRefused as EditRefused


def check_new_dictionary(*, language: str, name: str) -> None:
    # A shell that is not set to UTF-8 hands over surrogates, which no database can store.
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise EditRefused("The name has a control character, or was not given as UTF-8.")
    try:
        Dictionary(language=language, name=name).clean_fields(exclude=["edition"])
    except ValidationError as error:
        field, [problem, *_] = next(iter(error.message_dict.items()))
        label = f"The code “{language}”" if field == "language" else "The name"
        raise EditRefused(f"{label} cannot be used. {problem}") from None
    if Dictionary.objects.filter(language=language).exists():
        raise _taken(language)


def _taken(language: str) -> EditRefused:
    return EditRefused(
        f"There is a dictionary for “{language}” already. Import the words into it "
        "(import_words), or choose another code."
    )


@transaction.atomic
def create_dictionary(
    *, language: str, name: str, alphabet: Alphabet | None = None, by: int | None
) -> Dictionary:
    """It starts switched off, because it has no answers."""
    fields = alphabet_fields(alphabet or known(language) or A_TO_Z)
    try:
        dictionary = Dictionary.objects.create(language=language, name=name, **fields)
    except IntegrityError:
        raise _taken(language) from None
    message = f"Created, with the letters {dictionary.alphabet.letters}."
    history.record(dictionary, message, by=by, flag=ADDITION)
    return dictionary


def fixed_settings(dictionary: Dictionary) -> dict[str, str]:
    """The settings that can no longer change, each with its reason."""
    fixed = {}
    if dictionary.shipped_digest or Edition.objects.filter(language=dictionary.language).exists():
        fixed["language"] = "The code is fixed, because games or a shipped list depend on it."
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
def change_settings(*, dictionary: Dictionary, settings: Mapping[str, Any], by: int | None) -> None:
    if "is_active" in settings:  # Two editors must not each switch off one of the last two.
        list(Dictionary.objects.select_for_update().order_by("pk").values_list("pk"))
    with editions.editing(dictionary) as locked:
        changed = {name: new for name, new in settings.items() if new != getattr(locked, name)}
        if not changed:
            return
        check_settings(locked, changed)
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


def change_alphabet(
    *, dictionary: Dictionary, alphabet: Alphabet, by: int, previewed: str | None = None
) -> refolding.Refolding:
    """`previewed` is the digest of the refolding that the editor agreed to."""
    with editions.editing(dictionary) as locked:
        plan = refolding.plan(locked, alphabet)
        if previewed not in (None, plan.digest()):
            raise EditRefused(
                "The alphabet or the words have changed since your preview, so nothing was "
                "saved. Check what this alphabet would do."
            )
        if plan.obstacle:
            raise EditRefused(plan.obstacle)
        if plan.is_change:
            refolding.write(plan, by=by)
    return plan


def check_new_word(dictionary: Dictionary, spelling: str) -> str:
    """Returns the folded word."""
    alphabet = dictionary.alphabet
    if problem := scripts.obstacle(alphabet.letters):
        raise EditRefused(problem)
    text = alphabet.fold(spelling)
    if not alphabet.is_word(text):
        raise EditRefused(
            f"A word is five letters once folded, all from {alphabet.letters}. This gives “{text}”."
        )
    if present := dictionary.words.exclude(role=Role.REMOVED).filter(text=text).first():
        role = present.get_role_display().lower()
        spelt = f", spelt “{present.spelling}”" if present.spelling != text else ""
        shown = dictionary.display_alphabet().show(text)
        raise EditRefused(f"{dictionary} already has {shown} ({role}){spelt}.")
    return text


def add_word(
    *,
    dictionary: Dictionary,
    spelling: str,
    role: str,
    mark: str = "",
    definition: str = "",
    by: int,
) -> Word:
    """A removed word comes back."""
    with editions.editing(dictionary) as locked:
        spelling = tidy_spelling(spelling, locked.alphabet)
        word, _ = locked.words.update_or_create(
            text=check_new_word(locked, spelling),
            defaults={"spelling": spelling, "role": role, "edited": True}
            | ({"mark": mark} if mark else {}),
        )
        message = f"Added {locked.display_alphabet().show(word.text)} as “{Role(role).label}”."
        history.record(locked, message, by=by)
        history.record_on_words([word], message, by=by, flag=ADDITION)
        if definition:
            _define(locked, word, definition, by=by)
    return word


def tidy_spelling(spelling: str, alphabet: Alphabet) -> str:
    """A word typed all in capitals is stored in lower case. Käse keeps its one capital."""
    spelling = unicodedata.normalize("NFC", spelling)
    return alphabet.lower(spelling) if spelling.isupper() else spelling


def check_word(word: Word, *, spelling: str, role: str) -> None:
    dictionary = word.dictionary
    if dictionary.alphabet.fold(spelling) != word.text:
        raise EditRefused(
            f"“{spelling}” is not a spelling of {dictionary.display_alphabet().show(word.text)}. "
            "To correct a word, remove it and add the right one."
        )
    others = _answers(dictionary).exclude(pk=word.pk)
    if dictionary.is_active and role != Role.ANSWER and not others.exists():
        raise _no_answers(dictionary)


def change_word(
    *,
    word: Word,
    spelling: str = "",
    role: str = "",
    mark: str = "",
    definition: str | None = None,
    by: int,
) -> None:
    """What is not given stays as it is stored."""
    with editions.editing(word.dictionary) as locked:
        stored = locked.words.filter(pk=word.pk).first()
        if stored is None:
            raise EditRefused(
                f"A change to {locked} has taken “{word}” away, so nothing was saved."
            )
        spelling = tidy_spelling(spelling, locked.alphabet) or stored.spelling
        role, mark = role or stored.role, mark or stored.mark
        check_word(stored, spelling=spelling, role=role)
        news = [f"“{Role(role).label}”"] if role != stored.role else []
        news += [f"the spelling “{spelling}”"] if spelling != stored.spelling else []
        news += [f"the mark “{Mark(mark).label}”"] if mark != stored.mark else []
        if news:
            row = locked.words.filter(pk=word.pk)
            row.update(spelling=spelling, role=role, mark=mark, edited=True)
            message = f"Set {locked.display_alphabet().show(stored.text)} to {' and '.join(news)}."
            history.record(locked, message, by=by)
            history.record_on_words([word], message, by=by)
        if definition is not None:
            _define(locked, stored, definition, by=by)


def _define(dictionary: Dictionary, word: Word, text: str, *, by: int) -> None:
    """The word does not count as edited, so upgrades go on correcting its role."""
    own = meanings.to_store(dictionary.language, word.text, text)
    if own == word.definition:
        return
    dictionary.words.filter(pk=word.pk).update(definition=own)
    shown = dictionary.display_alphabet().show(word.text)
    message = f"Defined {shown} as “{text}”." if text else f"Cleared the definition of {shown}."
    history.record(dictionary, message, by=by)
    history.record_on_words([word], message, by=by)


def set_role(*, words: QuerySet[Word], role: str, by: int) -> int:
    return set_all(words=words, to=Role(role), by=by)


def field_of(choice: Role | Mark) -> str:
    return "role" if isinstance(choice, Role) else "mark"


@transaction.atomic
def set_all(*, words: QuerySet[Word], to: Role | Mark, by: int) -> int:
    """Returns how many words changed. They may belong to several dictionaries."""
    changing = words.exclude(**{field_of(to): to})
    owners = Dictionary.objects.filter(pk__in=changing.values("dictionary_id")).order_by("pk")
    return sum(_set_all(owner, changing.filter(dictionary=owner), to, by) for owner in owners)


def _set_all(dictionary: Dictionary, words: QuerySet[Word], to: Role | Mark, by: int) -> int:
    with editions.editing(dictionary) as locked:
        named = list(words.order_by("text")[: history.MOST_NAMED])
        count = words.update(**{field_of(to): to}, edited=True)
        if locked.is_active and not _answers(locked).exists():
            raise _no_answers(locked)
        names = history.naming([word.text for word in named], locked.display_alphabet(), count)
        history.record(locked, f"Set {names} to “{to.label}”.", by=by)
        if count <= history.MOST_NAMED:
            history.record_on_words(named, f"Set to “{to.label}”.", by=by)
    return count


def _answers(dictionary: Dictionary) -> QuerySet[Word]:
    return dictionary.words.filter(role=Role.ANSWER)


def _no_answers(dictionary: Dictionary) -> EditRefused:
    return EditRefused(
        f"That would leave {dictionary} switched on with no answers. "
        "Make other words answers first, or switch it off."
    )
