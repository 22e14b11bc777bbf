"""The playable words of a hunspell dictionary, which stores stems and rules for affixes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from spylls.hunspell import readers
from spylls.hunspell.algo.lookup import Lookup
from spylls.hunspell.readers.file_reader import FileReader

from games.engine.alphabets import Alphabet
from games.engine.rules import WORD_LENGTH
from scripts.wordlists.recipe import playable

HUNSPELL = Path("/usr/share/hunspell")
_ENTRY = re.compile(r"^([^/\s]+)(.*)$", re.MULTILINE)


class Hunspell:
    def __init__(self, name: str, alphabet: Alphabet, is_ordinary: Callable[[str], bool]) -> None:
        """`is_ordinary` tells a word from a name or an abbreviation, by its capitals."""
        self._alphabet = alphabet
        self._is_ordinary = is_ordinary
        self._affixes, context = readers.read_aff(FileReader(str(HUNSPELL / f"{name}.aff")))
        # Suffix rules by the ending that they strip, then by their flag.
        self._suffixes: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for flag, rules in self._affixes.SFX.items():
            for rule in rules:
                if len(rule.add) <= WORD_LENGTH:
                    self._suffixes[rule.strip][flag].append(rule)

        text = (HUNSPELL / f"{name}.dic").read_text(context.encoding).removeprefix("\ufeff")
        # Reading an entry is slow, and most are too long to matter.
        self._entries = [entry for entry in _ENTRY.findall(text)[1:] if self._may_be_short(*entry)]
        lines = enumerate(("".join(entry).strip() for entry in self._entries), start=2)
        self._dictionary = readers.read_dic(lines, aff=self._affixes, context=context)
        self._is_correct = cache(Lookup(self._affixes, self._dictionary))

    def stems(self, marked: str = "") -> set[str]:
        """Entries that are words as they stand, and whose flags and tags match a pattern."""
        # From the file's own text, because spylls drops the Portuguese part-of-speech tags.
        return self._valid(stem for stem, marks in self._entries if re.search(marked, marks))

    def forms(self, is_wanted: Callable[[str, str], bool]) -> set[str]:
        """Playable words, inflected or not. `is_wanted` is given each with its stem."""
        return self._valid(
            form
            for entry in self._dictionary.words
            for form in playable(self._expand(entry.stem, set(entry.flags)), self._alphabet)
            if is_wanted(form, entry.stem)
        )

    def _may_be_short(self, stem: str, marks: str) -> bool:
        if len(stem) <= WORD_LENGTH:
            return True
        return bool(marks) and any(stem[kept:] in self._suffixes for kept in range(WORD_LENGTH + 1))

    def _valid(self, forms: Iterable[str]) -> set[str]:
        # The Dutch dictionary stores ij as one character.
        short = {form.replace("ĳ", "ij") for form in forms if len(form) <= WORD_LENGTH}
        # Expansion overshoots: only a look-up knows what is forbidden, or needs a compound.
        ordinary = filter(self._is_ordinary, playable(short, self._alphabet))
        return set(filter(self._is_correct, ordinary))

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
        for kept in range(min(len(word), WORD_LENGTH) + 1):
            by_flag = self._suffixes.get(word[kept:], {})
            for flag in flags & by_flag.keys():
                for rule in by_flag[flag]:
                    if kept + len(rule.add) <= WORD_LENGTH and rule.cond_regexp.search(word):
                        yield word[:kept] + rule.add, set(rule.flags)

    def _prefixed(self, word: str, flags: set[str]) -> Iterator[str]:
        for flag in flags:
            for rule in self._affixes.PFX.get(flag, ()):
                if rule.cond_regexp.search(word):
                    yield rule.add + word[len(rule.strip) :]
