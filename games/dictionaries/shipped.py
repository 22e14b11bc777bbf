"""The word lists that come with the project, and bringing a database up to date with them."""

import hashlib
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from games.dictionaries import editions, history, refolding
from games.engine.alphabets import Alphabet, AlphabetError, keyboards, of_list
from games.models import Dictionary, Role, sql
from games.models.dictionaries import Mark, Upgrades, alphabet_fields

Words = dict[str, tuple[str, str]]
"""Each word's role and spelling."""
_Marked = dict[str, tuple[str, str, str]]
"""The same, and its mark."""

# Plain strings: an enum's member is slow to look up, and a first start has 100,000 words.
_ORDINARY = Mark.ORDINARY.value

# A word's role comes from the last of these lists that holds it.
_LISTS = {
    "guesses.txt": Role.GUESS.value,
    "answers.txt": Role.ANSWER.value,
    "names.txt": Role.NEVER_SUGGESTED.value,
    "offensive.txt": Role.NEVER_SUGGESTED.value,
}
# Likewise its mark. A name that is also offensive must not pass for harmless.
_MARKS = {
    "everyday.txt": Mark.EVERYDAY.value,
    "rare.txt": Mark.RARE.value,
    "names.txt": Mark.NAME.value,
    "offensive.txt": _ORDINARY,
}
_OPTIONAL = ("everyday.txt", "rare.txt", "names.txt")


@dataclass(frozen=True)
class Shipped:
    folder: Path

    @property
    def language(self) -> str:
        return self.folder.name

    @cached_property
    def about(self) -> dict[str, Any]:
        return tomllib.loads(self.read("about.toml"))

    @cached_property
    def alphabet(self) -> Alphabet:
        return of_list(self.language, self.about)

    @property
    def settings(self) -> dict[str, Any]:
        return {"name": self.about["name"], **alphabet_fields(self.alphabet)}

    def read(self, name: str) -> str:
        path = self.folder / name
        return "" if name in _OPTIONAL and not path.exists() else path.read_text(encoding="utf-8")

    def digest(self) -> str:
        parts = [self.read(name) for name in _LISTS if name not in _OPTIONAL]
        parts += [f"{name} {text}" for name in _OPTIONAL if (text := self.read(name))]
        parts += [str(each) for each in self.settings.values() if each]
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]

    def words(self, alphabet: Alphabet | None = None) -> Words:
        """The accepted words. In an alphabet that is not the list's own, some merge or drop out."""
        alphabet = alphabet or self.alphabet
        words: Words = {}
        for name, role in _LISTS.items():
            gives_words = role != Role.NEVER_SUGGESTED
            for spelling in reversed(self.read(name).split()):  # The first spelling wins.
                text = alphabet.fold(spelling)
                if gives_words:
                    words[text] = (role, spelling)
                elif text in words:
                    words[text] = (role, words[text][1])
        return {text: word for text, word in reversed(words.items()) if alphabet.is_word(text)}

    def marks(self, alphabet: Alphabet) -> dict[str, str]:
        """A word that is not here is ordinary."""
        return {
            alphabet.fold(spelling): mark
            for name, mark in _MARKS.items()
            for spelling in self.read(name).split()
        }


def lists() -> list[Shipped]:
    return [Shipped(about.parent) for about in sorted(settings.WORDS_DIR.glob("*/about.toml"))]


def find(language: str) -> Shipped | None:
    return next((shipped for shipped in lists() if shipped.language == language), None)


def offensive(language: str, alphabet: Alphabet) -> set[str]:
    """The words that arrive as never suggested, unless whoever adds them names a role."""
    shipped = find(language)
    spellings = shipped.read("offensive.txt").split() if shipped else []
    return set(map(alphabet.fold, spellings))


def definitions(language: str) -> Mapping[str, str]:
    """By folded word. They are never stored, so an upgrade has nothing to load or overwrite."""
    return _definitions(settings.WORDS_DIR, language)


@cache
def _definitions(folder: Path, language: str) -> Mapping[str, str]:
    path = folder / language / "definitions.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return dict(line.split("\t") for line in lines)


def load_changed() -> None:
    """Load whichever lists are new or corrected."""
    loaded = dict(Dictionary.objects.values_list("language", "shipped_digest"))
    for shipped in lists():
        if loaded.get(shipped.language) != shipped.digest():
            load(shipped)


@transaction.atomic
def load(shipped: Shipped) -> None:
    """Make the settings and words that no admin has touched match the shipped ones, as far as the
    dictionary's `upgrades` setting allows. In a dictionary that an admin made, that is nothing.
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
    """A setting that differs from the one last shipped is an editor's, and stays."""
    before, dictionary.shipped_settings = dictionary.shipped_settings, shipped.settings
    if before.get("name") == dictionary.name != shipped.about["name"]:
        dictionary.name = shipped.about["name"]
        history.record(dictionary, history.setting("name", dictionary.name), by=None)
    if before:
        last_shipped = Dictionary(**before).alphabet
        if problem := _correct_alphabet(dictionary, last_shipped, shipped.alphabet):
            history.record(dictionary, f"Kept the alphabet: the shipped one {problem}", by=None)
            dictionary.shipped_settings |= alphabet_fields(last_shipped)  # To try again next time.
    dictionary.save(update_fields=["name", "shipped_settings"])


def _correct_alphabet(dictionary: Dictionary, before: Alphabet, after: Alphabet) -> str:
    """Returns what stands in the way, if anything does."""
    present = dictionary.alphabet
    theirs = {
        part: text for part, text in present.as_data().items() if text != getattr(before, part)
    }
    parts: dict[str, Any] = after.as_data() | theirs
    parts["keys"] = keyboards.adapted(parts["keys"], parts["letters"], like=after.keys)
    try:
        alphabet = Alphabet(**parts)
    except AlphabetError as error:
        return f"does not go with an editor's changes to it. {error}"
    if alphabet == present:
        return ""
    plan = refolding.plan(dictionary, alphabet)
    keeps_answers = dictionary.upgrades == Upgrades.GUESSES
    lost = [w.text for w in plan.leaving if w.edited or (keeps_answers and w.role == Role.ANSWER)]
    if lost:
        names = history.naming(present.in_order(lost), present)
        return f"would change {names} so as to merge with another word, or not be five letters."
    refolding.write(plan, by=None)
    return ""


def _correct(dictionary: Dictionary, shipped: Shipped) -> int:
    """Returns the number of words that were added, changed or dropped."""
    marks = shipped.marks(dictionary.alphabet)
    wanted = {
        text: (role, spelling, marks.get(text, _ORDINARY))
        for text, (role, spelling) in shipped.words(dictionary.alphabet).items()
    }
    untouched = {}
    has_own_answer = False
    stored = dictionary.words.values_list("text", "role", "spelling", "mark", "edited")
    for text, role, spelling, mark, edited in stored.iterator():
        if edited:
            wanted.pop(text, None)
            has_own_answer |= role == Role.ANSWER
        else:
            untouched[text] = (role, spelling, mark)
    answers_remain = has_own_answer or any(word[0] == Role.ANSWER for word in wanted.values())
    if dictionary.upgrades == Upgrades.GUESSES or not answers_remain:
        wanted = _with_the_same_answers(wanted, untouched)

    dropped = [text for text in untouched if text not in wanted]
    dictionary.words.filter(text__in=dropped).delete()
    changed: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for text, word in wanted.items():
        if untouched.get(text) != word:
            role, spelling, mark = word
            changed[role, mark][text] = spelling
    for (role, mark), spelt in changed.items():
        sql.put_words(dictionary.pk, [*spelt], role=role, spellings=spelt, edited=False, mark=mark)
    return len(dropped) + sum(map(len, changed.values()))


def _with_the_same_answers(wanted: _Marked, present: _Marked) -> _Marked:
    guesses = {
        text: (Role.GUESS if role == Role.ANSWER else role, spelling, mark)
        for text, (role, spelling, mark) in wanted.items()
    }
    return guesses | {text: word for text, word in present.items() if word[0] == Role.ANSWER}
