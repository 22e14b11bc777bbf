"""What reading a word file gives: entries, skipped lines and notices, or a refusal."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import compress, count
from typing import Generic, NamedTuple, TypeVar, overload

from games.dictionaries.reading.outlines import Outline
from games.engine.alphabets import A_TO_Z, Alphabet

ROLES = ("answer", "guess", "never-suggested", "removed")
MARKS = ("ordinary", "everyday", "rare", "name")
MAX_SHOWN = 80
MAX_SPELLING = 20

T = TypeVar("T")


def shorten(text: str) -> str:
    """Text from a file, cut to length and safe to encode (JSON can hold lone surrogates)."""
    if len(text) > MAX_SHOWN:
        text = text[: MAX_SHOWN - 1] + "…"
    return text if text.isascii() else text.encode(errors="replace").decode()


class WordFileError(Exception):
    """The file is refused. `template` is the English message before `params` are filled in."""

    outline: Outline | None = None  # Set if other choices of sheet or columns could help.

    def __init__(self, code: str, template: str, **params: str | int) -> None:
        super().__init__(template.format(**params))
        self.code = code
        self.template = template
        self.params = params


@dataclass(frozen=True)
class Notice:
    """A choice made in reading that the admin should check."""

    code: str
    template: str
    params: dict[str, str | int]

    def __str__(self) -> str:
        return self.template.format(**self.params)


class SkipReason(StrEnum):
    WRONG_LENGTH = "wrong-length"
    NOT_LETTERS = "not-letters"
    DUPLICATE = "duplicate"
    NO_WORD = "no-word"
    UNKNOWN_ROLE = "unknown-role"
    UNKNOWN_MARK = "unknown-mark"
    CONFLICTING_ROLE = "conflicting-role"
    SPELLING_MISMATCH = "spelling-mismatch"
    TOTALS = "totals"
    TRUTH_VALUE = "truth-value"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    SkipReason.WRONG_LENGTH: "not five letters long",
    SkipReason.NOT_LETTERS: "not only letters of the alphabet",
    SkipReason.DUPLICATE: "already in the file",
    SkipReason.NO_WORD: "nothing in the word column",
    SkipReason.UNKNOWN_ROLE: f"role is not one of {', '.join(ROLES)}",
    SkipReason.UNKNOWN_MARK: f"mark is not one of {', '.join(MARKS)}",
    SkipReason.CONFLICTING_ROLE: "already in the file with another role",
    SkipReason.SPELLING_MISMATCH: "spelling does not fold to the word",
    SkipReason.TOTALS: "a row of totals",
    SkipReason.TRUTH_VALUE: "a truth value that could be more than one word",
}


class Entry(NamedTuple):
    word: str
    spelling: str
    role: str | None
    line: int


class Skipped(NamedTuple):
    line: int
    text: str
    reason: SkipReason


class Heading(NamedTuple):
    line: int
    text: str


class Ranking(NamedTuple):
    """The file's words, commonest first, when only some are to be answers."""

    first: int
    words: list[str]
    capitalised: set[str]  # Never written in lower case, in a file that has lower case.


class _Packed(Sequence[T], Generic[T]):
    """A sequence kept in columns, because a million small objects take hundreds of megabytes."""

    def __init__(self) -> None:
        self._lines = array("I")

    def _item(self, index: int) -> T:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[T]:
        return map(self._item, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self._item(each) for each in range(len(self))[index]]
        return self._item(range(len(self))[index])


class Entries(_Packed[Entry]):
    """The usable words, each once, in the file's order."""

    def __init__(self) -> None:
        super().__init__()
        self._words: list[str] = []
        self._spellings: list[str] = []
        self._roles: list[str | None] = []
        self._stated = bytearray()

    def add(self, word: str, spelling: str, role: str | None, line: int, stated: bool) -> None:
        self._stated.append(stated)
        self._words.append(word)
        self._spellings.append(word if spelling == word else spelling)
        self._roles.append(role)
        self._lines.append(line)

    def statements(self) -> Iterator[tuple[str, str, str | None, int]]:
        """Each word, its spelling, its role, and whether a spelling column gave the spelling."""
        return zip(self._words, self._spellings, self._roles, self._stated, strict=True)

    def _item(self, index: int) -> Entry:
        return Entry(
            self._words[index], self._spellings[index], self._roles[index], self._lines[index]
        )


class SkippedLines(_Packed[Skipped]):
    """Everything skipped, in the file's order. A line of several words may appear several times."""

    def __init__(self) -> None:
        super().__init__()
        self._reasons: list[SkipReason] = []
        self._texts = bytearray()
        self._ends = array("I", [0])

    def add(self, line: int, text: str, reason: SkipReason) -> None:
        if len(text) > MAX_SHOWN:
            text = shorten(text)
        self._lines.append(line)
        self._reasons.append(reason)
        self._texts += text.encode("utf-8", "replace")
        self._ends.append(len(self._texts))

    @property
    def counts(self) -> dict[SkipReason, int]:
        return dict(Counter(self._reasons).most_common())

    def positions(self, reason: str) -> Iterator[int]:
        return compress(count(), map(reason.__eq__, self._reasons))

    def _item(self, index: int) -> Skipped:
        text = self._texts[self._ends[index] : self._ends[index + 1]].decode()
        return Skipped(self._lines[index], text, self._reasons[index])


class SkippedWords:
    """The words that skipped lines seem to be about. "sh?jo" stands for SHOJO, among others."""

    def __init__(self) -> None:
        self._patterns: set[str] = set()
        self._gaps: set[tuple[int, ...]] = set()

    def add(self, pattern: str) -> None:
        self._patterns.add(pattern)
        self._gaps.add(tuple(at for at, letter in enumerate(pattern) if letter == "?"))

    def __contains__(self, word: str) -> bool:
        return any(
            "".join("?" if at in gaps else letter for at, letter in enumerate(word))
            in self._patterns
            for gaps in self._gaps
        )


@dataclass
class Reading:
    """`line` means a row in a workbook, and a position in the array, from 1, in JSON."""

    format: str
    encoding: str | None = None
    sheet: str | None = None
    titles: list[Heading] = field(default_factory=list)
    header: Heading | None = None
    entries: Entries = field(default_factory=Entries)
    skipped: SkippedLines = field(default_factory=SkippedLines)
    notices: list[Notice] = field(default_factory=list)
    skipped_words: SkippedWords = field(default_factory=SkippedWords)
    outline: Outline = field(default_factory=Outline)
    alphabet: Alphabet = A_TO_Z
    # For each word that the file spells in several ways, those spellings. The first was kept.
    merges: dict[str, list[str]] = field(default_factory=dict)
    # The lines that would be words of five letters, but for a letter that the alphabet lacks.
    foreign: list[str] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)  # From the filled cells of a mark column.
    ranking: Ranking | None = None

    def notice(self, code: str, template: str, **params: str | int) -> None:
        self.notices.append(Notice(code, template, params))

    @cached_property
    def is_folded(self) -> bool:
        """Whether every word is spelt just as it is folded. Ask only once the file is read."""
        spelt = self.entries.statements()
        return not self.merges and all(word == spelling for word, spelling, *_ in spelt)

    def could_hold(self, text: str) -> bool:
        """Whether the file's encoding has all the letters of this text."""
        encoding = self.encoding or "utf-8"
        return text.encode(encoding, "replace").decode(encoding) == text
