"""Applies a language's curation lists to its draft, and writes the result."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from games.engine import alphabets
from scripts.wordlists.recipe import Draft, read_words, zipf

FEWEST_EVERYDAY = 600  # Puzzles are made of them.


class CurationError(Exception):
    """A curation list that cannot be applied as written."""


class Folder:
    """One language's folder in fixtures/words. Its lists map folded words to spellings."""

    def __init__(self, path: Path) -> None:
        self.path = path
        about = tomllib.loads((path / "about.toml").read_text(encoding="utf-8"))
        self.alphabet = alphabets.of_list(path.name, about)

    def curate(self, draft: Draft) -> tuple[dict[str, str], dict[str, str]]:
        """Return the answers, and every accepted word."""
        added = self._read("add-answers.txt")
        barred = self._read("not-answers.txt") | self._read("offensive.txt")
        barred |= self._read_optional("names.txt")
        if both := sorted(added.keys() & barred.keys()):
            raise CurationError(
                f"{self.path / 'add-answers.txt'} adds words that not-answers.txt, names.txt or "
                f"offensive.txt bars: {', '.join(both)}"
            )
        drafted = self._commonest_spellings(draft.answers)
        answers = {word: drafted[word] for word in drafted.keys() - barred.keys()} | added
        guesses = self._commonest_spellings(draft.guesses | draft.answers)
        return answers, guesses | self._read("add-guesses.txt") | answers

    def everyday(self, answers: dict[str, str]) -> dict[str, str]:
        """The commoner half of the answers, or more where that would be too few."""
        added, rare = map(self._read_optional, ("add-everyday.txt", "rare.txt"))
        barred = rare | self._read_optional("not-everyday.txt")
        if strays := sorted((added | rare).keys() - answers.keys()):
            raise CurationError(
                f"add-everyday.txt and rare.txt in {self.path} may hold only answers, "
                f"and these are not: {', '.join(strays)}"
            )
        if both := sorted(added.keys() & barred.keys()):
            raise CurationError(
                f"{self.path / 'add-everyday.txt'} adds words that not-everyday.txt or "
                f"rare.txt bars: {', '.join(both)}"
            )
        ranked = sorted(
            answers.keys() - barred.keys(),
            key=lambda word: (word not in added, -zipf(answers[word], self.path.name), word),
        )
        wanted = max(FEWEST_EVERYDAY, len(answers) // 2, len(added))
        return {word: answers[word] for word in ranked[:wanted]}

    def write(self, name: str, spellings: dict[str, str]) -> None:
        lines = "".join(f"{spellings[word]}\n" for word in self.alphabet.in_order(spellings))
        (self.path / name).write_text(lines, encoding="utf-8", newline="\n")

    def _read(self, name: str) -> dict[str, str]:
        path = self.path / name
        spellings = {self.alphabet.fold(spelling): spelling for spelling in read_words(path)}
        if wrong := [
            spelling for word, spelling in spellings.items() if not self.alphabet.is_word(word)
        ]:
            raise CurationError(f"{path} has words not of five letters: {', '.join(wrong)}")
        return spellings

    def _read_optional(self, name: str) -> dict[str, str]:
        return self._read(name) if (self.path / name).exists() else {}

    def _commonest_spellings(self, spellings: Iterable[str]) -> dict[str, str]:
        # The last of each folded word wins; the spelling itself breaks ties, so builds repeat.
        ranked = sorted(spellings, key=lambda spelling: (zipf(spelling, self.path.name), spelling))
        return {self.alphabet.fold(spelling): spelling for spelling in ranked}
