"""The rows of the solver's form, as they were typed."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.engine.notation import MOST_ROWS
from games.engine.rules import Clue, Counts, Row, Rules
from games.refusals import Refusal

MOST_CHARACTERS = 16
BLANK_ROWS = 3


class TypedRow(NamedTuple):
    """A row as it was typed: counts for Word Code, colours for Secret Word."""

    word: str = ""
    green: str = ""
    yellow: str = ""
    colours: str = ""

    def notation(self, rules: Rules) -> str:
        clue = self.colours if rules.shows_colours else f"{self.green},{self.yellow}"
        return f"{self.word}={clue}"

    def with_clue(self, clue: Clue) -> "TypedRow":
        if isinstance(clue, Counts):
            return TypedRow(self.word, str(clue.green), str(clue.yellow))
        return TypedRow(self.word, colours=clue)


def read(query: QueryDict) -> list[TypedRow]:
    typed = zip_longest(*map(query.getlist, TypedRow._fields), fillvalue="")
    entries = (TypedRow(*map(str.strip, fields)) for fields in typed)
    return [entry for entry in entries if any(entry)]


def corrected(entries: list[TypedRow], changes: Iterable[tuple[int, Row]]) -> list[tuple[str, str]]:
    """The fields of a query for these rows, with the clues of the numbered ones changed."""
    changed = list(entries)
    for number, row in changes:
        changed[number - 1] = entries[number - 1].with_clue(row.clue)
    return [field for entry in changed for field in entry._asdict().items() if field[1]]


def with_blanks(entries: list[TypedRow], suggestion: str) -> list[TypedRow]:
    """The rows to draw. One past the limit is kept, so that it can be seen and removed."""
    blanks = [TypedRow(suggestion), *[TypedRow()] * (BLANK_ROWS - 1)]
    return entries[: MOST_ROWS + 1] + blanks[: max(0, MOST_ROWS - len(entries))]


def require_within_limits(entries: list[TypedRow]) -> None:
    if len(entries) > MOST_ROWS:
        raise Refusal(_("The solver takes at most %(most)d rows.") % {"most": MOST_ROWS})
    for number, entry in enumerate(entries, 1):
        if max(map(len, entry)) > MOST_CHARACTERS:
            message = _("Row %(row)d is too long. It takes a word of five letters and its clue.")
            raise Refusal(message % {"row": number})
