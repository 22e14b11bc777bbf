"""What every language's recipe is made of."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from wordfreq import zipf_frequency

from games.engine.alphabets import Alphabet

_ROMAN_NUMERAL = re.compile("m*(c[md]|d?c{0,3})(x[cl]|l?x{0,3})(i[xv]|v?i{0,3})")


@dataclass(frozen=True)
class Draft:
    """True spellings as the sources give them, before curation."""

    answers: set[str]
    guesses: set[str]


@dataclass(frozen=True)
class Recipe:
    draft: Callable[[Alphabet], Draft]
    packages: Mapping[str, Path]  # each Debian package, with a file that it installs

    def missing_packages(self) -> list[str]:
        return [name for name, path in self.packages.items() if not path.exists()]


def zipf(word: str, language: str) -> float:
    """How common a word is: 3 is once in a million words, 0 is never seen."""
    return float(zipf_frequency(word, language))


def read_words(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split()


def playable(words: Iterable[str], alphabet: Alphabet) -> set[str]:
    return {
        word for word in words if alphabet.is_word(alphabet.fold(word)) and not _is_numeral(word)
    }


def _is_numeral(word: str) -> bool:
    """The sources list Roman numerals, the French one with superscript endings too."""
    return bool(_ROMAN_NUMERAL.fullmatch(word)) or not unicodedata.is_normalized("NFKC", word)


def lower_case(words: Iterable[str]) -> set[str]:
    """Leave out names and abbreviations, which the sources write with capitals."""
    return {word for word in words if word.islower()}
