"""A long list of five-letter words in one string, which takes a tenth of a set's memory."""

import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from games.engine.rules import WORD_LENGTH

_STEP = WORD_LENGTH + 1


class PackedWords(Sequence[str]):
    """In order, and so quick to search."""

    def __init__(self, words: Iterable[str]) -> None:
        self._text = " ".join(sorted(words))

    def __len__(self) -> int:
        return (len(self._text) + 1) // _STEP

    def __getitem__(self, index: Any) -> Any:
        starts = range(0, len(self._text), _STEP)[index]
        return [*map(self._at, starts)] if isinstance(starts, range) else self._at(starts)

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.split())

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str) or len(word) != WORD_LENGTH:
            return False
        before = bisect_left(range(0, len(self._text), _STEP), word, key=self._at)
        return self._at(before * _STEP) == word

    def __sizeof__(self) -> int:
        return sys.getsizeof(self._text)

    def _at(self, start: int) -> str:
        return self._text[start : start + WORD_LENGTH]
