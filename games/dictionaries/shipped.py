"""The word lists that come with the project, and bringing a database up to date with them."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from games.dictionaries import editions, history
from games.engine.folding import fold, is_word
from games.models import Dictionary, Role, sql
from games.models.dictionaries import Upgrades

Words = dict[str, tuple[str, str]]
"""Each word's role and spelling."""

# A word's role comes from the last of these lists that holds it.
_LISTS = {
    "guesses.txt": Role.GUESS,
    "answers.txt": Role.ANSWER,
    "offensive.txt": Role.NEVER_SUGGESTED,
}


@dataclass(frozen=True)
class Shipped:
    folder: Path

    @property
    def language(self) -> str:
        return self.folder.name

    @cached_property
    def about(self) -> dict[str, Any]:
        return tomllib.loads(self.read("about.toml"))

    @property
    def settings(self) -> dict[str, str]:
        return {name: self.about[name] for name in ("name", "layout", "folding")}

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def digest(self) -> str:
        parts = [*map(self.read, _LISTS), *self.settings.values()]
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]

    def words(self, folding: str | None = None) -> Words:
        """The accepted words. Under a folding rule that is not the list's own, some drop out."""
        words: Words = {}
        for name, role in _LISTS.items():
            for spelling in self.read(name).split():
                text = fold(spelling, folding or self.about["folding"])
                if role != Role.NEVER_SUGGESTED:
                    words[text] = (role, spelling)
                elif text in words:
                    words[text] = (role, words[text][1])
        return {text: word for text, word in words.items() if is_word(text)}


def lists() -> list[Shipped]:
    return [Shipped(about.parent) for about in sorted(settings.WORDS_DIR.glob("*/about.toml"))]


def find(language: str) -> Shipped | None:
    return next((shipped for shipped in lists() if shipped.language == language), None)


def offensive(dictionary: Dictionary) -> set[str]:
    """The words that arrive as never suggested, unless whoever adds them names a role."""
    shipped = find(dictionary.language)
    spellings = shipped.read("offensive.txt").split() if shipped else []
    return {fold(spelling, dictionary.folding) for spelling in spellings}


def load_changed() -> None:
    """Load whichever lists are new or corrected."""
    loaded = dict(Dictionary.objects.values_list("language", "shipped_digest"))
    for shipped in lists():
        if loaded.get(shipped.language) != shipped.digest():
            load(shipped)


@transaction.atomic
def load(shipped: Shipped) -> None:
    """Make the settings and words that no admin has touched match the shipped ones, as far as the
    dictionary's `upgrades` setting allows. One that an admin made allows nothing until they say so.
    """
    dictionary, created = Dictionary.objects.get_or_create(
        language=shipped.language,
        defaults=shipped.settings | {"is_active": True, "upgrades": Upgrades.ALL},
    )
    with editions.editing(dictionary) as locked:
        if locked.upgrades != Upgrades.NONE:
            _correct_settings(locked, shipped)
            if count := _correct(locked, shipped):
                done = f"{'Loaded' if created else 'Corrected'} {history.words(count)}"
                history.record(locked, f"{done} from the shipped list.", by=None)
        Dictionary.objects.filter(pk=dictionary.pk).update(shipped_digest=shipped.digest())


def _correct_settings(dictionary: Dictionary, shipped: Shipped) -> None:
    before = dictionary.shipped_settings
    dictionary.shipped_settings = shipped.settings
    for name, value in shipped.settings.items():
        present = getattr(dictionary, name)
        if present == value or present != before.get(name):
            continue
        if name == "folding" and (spoilt := _spoilt_by_folding(dictionary, value)):
            dictionary.shipped_settings[name] = present  # So that the next upgrade tries again.
            message = (
                f"Kept the folding rule: the shipped one would change {history.naming(spoilt)}."
            )
        else:
            setattr(dictionary, name, value)
            message = history.setting(name, value)
        history.record(dictionary, message, by=None)
    dictionary.save(update_fields=[*shipped.settings, "shipped_settings"])


def _spoilt_by_folding(dictionary: Dictionary, folding: str) -> list[str]:
    """The words that an upgrade must leave alone, and that this rule would fold otherwise."""
    theirs = Q(edited=True)
    if dictionary.upgrades == Upgrades.GUESSES:
        theirs |= Q(role=Role.ANSWER)
    stored = dictionary.words.filter(theirs).values_list("text", "spelling")
    return sorted(text for text, spelling in stored.iterator() if fold(spelling, folding) != text)


def _correct(dictionary: Dictionary, shipped: Shipped) -> int:
    """Returns the number of words that were added, changed or dropped."""
    wanted = shipped.words(dictionary.folding)
    untouched = {}
    has_own_answer = False
    stored = dictionary.words.values_list("text", "role", "spelling", "edited")
    for text, role, spelling, edited in stored.iterator():
        if edited:
            wanted.pop(text, None)
            has_own_answer |= role == Role.ANSWER
        else:
            untouched[text] = (role, spelling)
    answers_remain = has_own_answer or any(role == Role.ANSWER for role, _ in wanted.values())
    if dictionary.upgrades == Upgrades.GUESSES or not answers_remain:
        wanted = _with_the_same_answers(wanted, untouched)

    dropped = [text for text in untouched if text not in wanted]
    dictionary.words.filter(text__in=dropped).delete()
    changed = {text: word for text, word in wanted.items() if untouched.get(text) != word}
    spellings = {text: spelling for text, (_, spelling) in changed.items()}
    for role in _LISTS.values():
        texts = [text for text, word in changed.items() if word[0] == role]
        sql.put_words(dictionary.pk, texts, role=role, spellings=spellings, edited=False)
    return len(dropped) + len(changed)


def _with_the_same_answers(wanted: Words, present: Words) -> Words:
    guesses = {
        text: (Role.GUESS if role == Role.ANSWER else role, spelling)
        for text, (role, spelling) in wanted.items()
    }
    return guesses | {text: word for text, word in present.items() if word[0] == Role.ANSWER}
