"""The playable words of a hunspell dictionary, which stores stems and rules for affixes."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spylls.hunspell import Dictionary

from games.engine.alphabets import Alphabet
from games.engine.rules import WORD_LENGTH
from scripts.wordlists.recipe import playable

HUNSPELL = Path("/usr/share/hunspell")
_ENTRY = re.compile(r"^([^/\s]+)(.*)$", re.MULTILINE)


class Hunspell:
    def __init__(self, name: str, alphabet: Alphabet) -> None:
        self._path = HUNSPELL / f"{name}.dic"
        self._dictionary = Dictionary.from_files(str(HUNSPELL / name))
        self._alphabet = alphabet

    def stems(self, marked: str = "") -> set[str]:
        """Entries that are words as they stand, and whose flags and tags match a pattern."""
        # Read from the file because spylls drops the Portuguese part-of-speech tags.
        entries = _ENTRY.findall(self._path.read_text(encoding="utf-8-sig"))
        return self._valid(stem for stem, marks in entries if re.search(marked, marks))

    def forms(self) -> set[str]:
        """Every playable word, inflected or not."""
        entries = self._dictionary.dic.words
        return self._valid(form for e in entries for form in self._expand(e.stem, set(e.flags)))

    def _valid(self, forms: Iterable[str]) -> set[str]:
        # The Dutch dictionary stores ij as one character.
        short = {form.replace("ĳ", "ij") for form in forms if len(form) <= WORD_LENGTH}
        # Expansion overshoots: only a look-up knows what is forbidden, or needs a compound.
        return {form for form in playable(short, self._alphabet) if self._dictionary.lookup(form)}

    def _expand(self, stem: str, stem_flags: set[str]) -> Iterator[str]:
        forms = [(stem, stem_flags)]
        for suffixed, flags in self._suffixed(stem, stem_flags):
            forms.append((suffixed, stem_flags | flags))
            forms.extend(self._suffixed(suffixed, flags))
        for form, flags in forms:
            yield form
            if len(form) < WORD_LENGTH:
                yield from self._prefixed(form, flags)

    def _suffixed(self, word: str, flags: set[str]) -> Iterator[tuple[str, set[str]]]:
        for flag in flags:
            for rule in self._dictionary.aff.SFX.get(flag, ()):
                kept = len(word) - len(rule.strip)
                if kept + len(rule.add) <= WORD_LENGTH and rule.cond_regexp.search(word):
                    yield word[:kept] + rule.add, set(rule.flags)

    def _prefixed(self, word: str, flags: set[str]) -> Iterator[str]:
        for flag in flags:
            for rule in self._dictionary.aff.PFX.get(flag, ()):
                if rule.cond_regexp.search(word):
                    yield rule.add + word[len(rule.strip) :]
