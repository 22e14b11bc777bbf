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

from games.dictionaries import editions
from games.engine.folding import fold
from games.locks import database_lock
from games.models import Dictionary, Role, Word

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

    def words(self) -> dict[str, tuple[str, str]]:
        """Each accepted word's role and spelling."""
        words: dict[str, tuple[str, str]] = {}
        for name, role in _LISTS.items():
            for spelling in self.read(name).split():
                text = fold(spelling, self.about["folding"])
                if role != Role.NEVER_SUGGESTED:
                    words[text] = (role, spelling)
                elif text in words:
                    words[text] = (role, words[text][1])
        return words


def lists() -> list[Shipped]:
    return [Shipped(about.parent) for about in sorted(settings.WORDS_DIR.glob("*/about.toml"))]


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
    """Make the words that no admin has touched match the shipped list."""
    defaults = {name: shipped.about[name] for name in ("name", "layout", "folding")}
    dictionary, _ = Dictionary.objects.get_or_create(
        language=shipped.language, defaults=defaults | {"is_active": True}
    )
    with editions.editing(dictionary):
        missing = shipped.words()
        outdated = []
        for word in dictionary.words.all():
            if word.edited or missing.get(word.text) == (word.role, word.spelling):
                missing.pop(word.text, None)
            else:
                outdated.append(word.pk)
        Word.objects.filter(pk__in=outdated).delete()
        Word.objects.bulk_create(
            Word(dictionary_id=dictionary.pk, text=text, role=role, spelling=spelling)
            for text, (role, spelling) in missing.items()
        )
        Dictionary.objects.filter(pk=dictionary.pk).update(shipped_digest=shipped.digest())
