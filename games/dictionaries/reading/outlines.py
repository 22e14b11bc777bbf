"""What an editor may choose about a file, and what they are shown in order to choose."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.dictionaries.reading.cells import Row

NONE = "none"
ALL = "all"
PARTS = ("word", "role", "spelling")
_USES = (*PARTS, "mark", "frequency", "rank")


class Choices(NamedTuple):
    """Each is empty where the file is left to decide. A column is a name, or a number from 1."""

    sheet: str = ""
    header: str = ""  # A line's number, or NONE.
    word: str = ""  # A column, or ALL.
    role: str = ""  # A column, or NONE.
    spelling: str = ""  # A column, or NONE.
    encoding: str = ""  # Such as windows-1250, for text that is neither UTF-8 nor UTF-16.
    first: str = ""  # How many of the commonest words become answers. The next two go with it.
    frequency: str = ""  # A column in which common words have high numbers, or NONE.
    rank: str = ""  # A column in which they have low ones, or NONE.
    mark: str = ""  # A column, or NONE.


@dataclass
class Outline:
    """The top of a file as a table, and how it was read."""

    sheets: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # For each column in use, from 0.
    first_number: int = 1  # A sheet's rows begin at its first column that is in use.
    # The choices that would read the file the same way. One that is in doubt is empty.
    taken: Choices = field(default_factory=Choices)

    def number(self, column: int) -> str:
        return str(column + self.first_number)

    def label(self, column: int) -> str:
        name = self.names.get(column)
        return f"{self.number(column)} “{name}”" if name else self.number(column)

    def use_of(self, column: int) -> str:
        """Such as word or role, or empty for a column that is not read."""
        if self.taken.word == ALL:
            return "word"
        number = self.number(column)
        return next((part for part in _USES if getattr(self.taken, part) == number), "")
