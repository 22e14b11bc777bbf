"""What every language's recipe is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from wordfreq import zipf_frequency

from games.engine.folding import fold, is_word


@dataclass(frozen=True)
class Draft:
    """True spellings as the sources give them, before curation."""

    answers: set[str]
    guesses: set[str]


@dataclass(frozen=True)
class Recipe:
    draft: Callable[[], Draft]
    packages: Mapping[str, Path]  # each Debian package, with a file that it installs

    def missing_packages(self) -> list[str]:
        return [name for name, path in self.packages.items() if not path.exists()]


def zipf(word: str, language: str) -> float:
    """How common a word is: 3 is once in a million words, 0 is never seen."""
    return float(zipf_frequency(word, language))


def read_words(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split()


def playable(words: Iterable[str], folding: str = "plain") -> set[str]:
    return {word for word in words if is_word(fold(word, folding))}


def lower_case(words: Iterable[str]) -> set[str]:
    """Leave out names and abbreviations, which the sources write with capitals."""
    return {word for word in words if word.islower()}
