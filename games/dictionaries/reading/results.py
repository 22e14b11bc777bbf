"""What reading a word file takes and gives: choices, an outline, words, or a refusal."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import compress, count
from typing import Any, Generic, NamedTuple, Self, TypeVar, overload

from games.engine.alphabets import Alphabet

ROLES = ("answer", "guess", "never-suggested", "removed")
MARKS = ("ordinary", "everyday", "rare", "name")
NONE, ALL = "none", "all"
MOST_SHOWN = 80
MEGABYTE = 1024 * 1024

Row = tuple[int, list[str]]
"""A line's number and its cells. In JSON a line is a position in the array, from 1."""
T = TypeVar("T")


def shorten(text: str) -> str:
    """Text from a file, cut to length and safe to encode (JSON can hold lone surrogates)."""
    if len(text) > MOST_SHOWN:
        text = text[: MOST_SHOWN - 1] + "…"
    return text if text.isascii() else text.encode(errors="replace").decode()


class Choices(NamedTuple):
    """Each is empty where it is left to the proposal. A column is a name, or a number from 1."""

    sheet: str = ""
    header: str = ""  # A line's number, or NONE.
    word: str = ""  # A column, or ALL.
    role: str = ""  # A column, or NONE.
    spelling: str = ""  # A column, or NONE.
    encoding: str = ""  # Such as iso-8859-2.
    first: str = ""  # How many of the commonest words become answers. The next two go with it.
    frequency: str = ""  # A column in which common words have high numbers, or NONE.
    rank: str = ""  # A column in which they have low ones, or NONE.
    mark: str = ""  # A column, or NONE.
    definition: str = ""  # A column, or NONE.


class Heading(NamedTuple):
    line: int
    text: str


@dataclass
class Outline:
    """The top of a table, and how it is read."""

    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    is_text: bool = False
    encoding: str = ""
    first: str = ""
    rows: list[Row] = field(default_factory=list)
    titles: list[Heading] = field(default_factory=list)
    header: Heading | None = None
    start: int = 0  # How many of the table's rows stand above its words.
    names: dict[int, str] = field(default_factory=dict)  # Of each column in use, from 0.
    uses: dict[str, int] = field(default_factory=dict)  # With no "word", every cell is one.
    doubts: dict[str, "WordFileError"] = field(default_factory=dict)  # By the use in doubt.

    @property
    def taken(self) -> Choices:
        """The choices that would read the file the same way. One that is in doubt is empty."""
        optional = ("role", "spelling", "frequency", "rank", "mark", "definition")
        columns = dict.fromkeys(optional, NONE)
        columns |= {"word": ALL} | {use: str(at + 1) for use, at in self.uses.items()}
        columns |= dict.fromkeys(self.doubts, "")
        header = str(self.header.line) if self.header else NONE
        return Choices(self.sheet, header, encoding=self.encoding, first=self.first, **columns)

    def label(self, column: int) -> str:
        name = self.names.get(column)
        return f"{column + 1} “{name}”" if name else str(column + 1)

    def use_of(self, column: int) -> str:
        """Such as word or role, or empty for a column that is not read."""
        uses = (use for use, at in self.uses.items() if at == column)
        return next(uses, "") if "word" in self.uses else "word"


class WordFileError(Exception):
    """The file is refused. `template` is the English message before `params` are filled in."""

    outline: Outline | None = None  # Set if other choices could help.

    def __init__(self, code: str, template: str, **params: str | int) -> None:
        super().__init__(template.format(**params))
        self.code, self.template, self.params = code, template, params

    def showing(self, outline: Outline) -> Self:
        self.outline = outline
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self), *self.args), vars(self)


@dataclass(frozen=True)
class Notice:
    """Something about the reading that the editor should check."""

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
        if len(text) > MOST_SHOWN:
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
    format: str
    encoding: str | None
    sheet: str | None
    titles: list[Heading]
    header: Heading | None
    outline: Outline
    alphabet: Alphabet
    entries: Entries = field(default_factory=Entries)
    skipped: SkippedLines = field(default_factory=SkippedLines)
    notices: list[Notice] = field(default_factory=list)
    skipped_words: SkippedWords = field(default_factory=SkippedWords)
    # For each word that the file spells in several ways, those spellings. The first was kept.
    merges: dict[str, list[str]] = field(default_factory=dict)
    # The lines that would be words of five letters, but for a letter that the alphabet lacks.
    foreign: list[str] = field(default_factory=list)
    # The spellings that have a letter which the language never writes, and that was folded.
    odd: list[str] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)  # From the filled cells of a mark column.
    definitions: dict[str, str] = field(default_factory=dict)  # Likewise.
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
        return self.as_saved(text) == text

    def as_saved(self, text: str) -> str:
        """With "?" for each letter that the file's encoding lacks."""
        encoding = self.encoding or "utf-8"
        return text.encode(encoding, "replace").decode(encoding)
