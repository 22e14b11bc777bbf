"""The languages that come from hunspell. Answers are drafted from their common base forms."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from games.engine.alphabets import Alphabet
from scripts.wordlists.hunspell import Hunspell
from scripts.wordlists.recipe import Draft, Recipe, playable, read_words, zipf

PLAIN_LISTS = Path("/usr/share/dict")
PACKAGE_FILES = Path("/var/lib/dpkg/info")


@dataclass(frozen=True)
class Sources:
    """A table of recipes.toml, which explains the fields."""

    language: str
    packages: list[str]
    hunspell: str
    plain_list: str = ""
    second_hunspell: str = ""
    least_stem_zipf: float = 0
    capital_nouns: bool = False
    optional_accent: str = ""
    base_marks: str = ""
    base_spelling: str = ""
    base_in_plain_list: bool = False
    least_zipf: float = 2.8

    def recipe(self) -> Recipe:
        # Rival packages install dictionaries of one name, so look for dpkg's record instead.
        files = {name: PACKAGE_FILES / f"{name}.md5sums" for name in self.packages}
        return Recipe(self.draft, files)

    def draft(self, alphabet: Alphabet) -> Draft:
        hunspell = Hunspell(self.hunspell, alphabet, self._is_ordinary)
        listed = self._listed(alphabet)
        guesses = self._accented(hunspell.forms(self._is_in_use) | listed | self._second(alphabet))
        stems = hunspell.stems(self.base_marks) & guesses
        if self.base_in_plain_list:
            stems &= listed
        return Draft({stem for stem in stems if self._is_answer(stem)}, guesses)

    def _listed(self, alphabet: Alphabet) -> set[str]:
        words = read_words(PLAIN_LISTS / self.plain_list) if self.plain_list else []
        return playable(filter(self._is_ordinary, words), alphabet)

    def _second(self, alphabet: Alphabet) -> set[str]:
        if not self.second_hunspell:
            return set()
        hunspell = Hunspell(self.second_hunspell, alphabet, self._is_ordinary)
        return hunspell.forms(lambda form, _stem: zipf(form, self.language) > 0)

    def _is_ordinary(self, word: str) -> bool:
        """The sources write names and abbreviations with capitals."""
        return word[1:].islower() if self.capital_nouns else word.islower()

    def _is_in_use(self, form: str, stem: str) -> bool:
        return (
            not self.least_stem_zipf
            or zipf(stem, self.language) >= self.least_stem_zipf
            or zipf(form, self.language) > 0
        )

    def _accented(self, words: set[str]) -> set[str]:
        if not self.optional_accent:
            return words
        accented, plain = self.optional_accent.split("=")
        return words - {word.replace(accented, plain) for word in words if accented in word}

    def _is_answer(self, stem: str) -> bool:
        # A word ten times commoner in English owes its frequency to English quotations.
        least = max(self.least_zipf, zipf(stem, "en") - 1)
        return bool(re.search(self.base_spelling, stem)) and zipf(stem, self.language) >= least


def recipes() -> dict[str, Recipe]:
    tables = tomllib.loads(Path(__file__).with_name("recipes.toml").read_text(encoding="utf-8"))
    return {language: Sources(language, **table).recipe() for language, table in tables.items()}
