"""The word lists that come with the project, and bringing a database up to date with them."""

import hashlib
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.dictionaries import editions, history, storing
from games.engine.folding import fold, is_word
from games.locks import database_lock
from games.models import Dictionary, Role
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

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def digest(self) -> str:
        return hashlib.sha256("\0".join(map(self.read, _LISTS)).encode()).hexdigest()[:32]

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


def prepare() -> None:
    """Migrate, and load whichever lists are new or corrected. Safe in several processes at once."""
    with database_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        loaded = dict(Dictionary.objects.values_list("language", "shipped_digest"))
        for shipped in lists():
            if loaded.get(shipped.language) != shipped.digest():
                load(shipped)


@transaction.atomic
def load(shipped: Shipped) -> None:
    """Make the words that no admin has touched match the shipped list, as far as the dictionary's
    `upgrades` setting allows. One that an admin made allows nothing until they say so."""
    defaults = {name: shipped.about[name] for name in ("name", "layout", "folding")}
    dictionary, created = Dictionary.objects.get_or_create(
        language=shipped.language,
        defaults=defaults | {"is_active": True, "upgrades": Upgrades.ALL},
    )
    with editions.editing(dictionary) as locked:
        if locked.upgrades != Upgrades.NONE and (count := _correct(locked, shipped)):
            verb = "Loaded" if created else "Corrected"
            history.record(locked, f"{verb} {history.words(count)} from the shipped list.", by=None)
        Dictionary.objects.filter(pk=dictionary.pk).update(shipped_digest=shipped.digest())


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
        storing.put(dictionary, texts, role=role, spellings=spellings, edited=False)
    return len(dropped) + len(changed)


def _with_the_same_answers(wanted: Words, present: Words) -> Words:
    guesses = {
        text: (Role.GUESS if role == Role.ANSWER else role, spelling)
        for text, (role, spelling) in wanted.items()
    }
    return guesses | {text: word for text, word in present.items() if word[0] == Role.ANSWER}
