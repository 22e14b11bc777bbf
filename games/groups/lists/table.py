"""A list as its host corrects it: which rows are taken, and why the others are left out.

The text is read afresh at every request, and the table's fields are laid over it. Each is named
after what its row held, so a correction outlasts a change to another line, or a swap of columns.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.dictionaries.editions import Lexicon
from games.dictionaries.offensive import may_offend
from games.dictionaries.reading import vocabulary
from games.dictionaries.reading.shapes import Shape, bare
from games.dictionaries.reading.vocabulary import Item, Layout
from games.groups.phrases import Unplayable, round_word
from games.models.groups import MOST_WORDS, RoundWord
from games.refusals import Refusal

MOST_CHARACTERS = 20_000
MOST_ROWS = 200  # Each has three fields, and Django takes a thousand.
MOST_MEANING = 200
MOST_CELL = 300

Entry = tuple[str, str]
"""A word as its host wrote it, and its meaning."""


class BadList(Refusal):
    status = 422


@dataclass
class Row:
    key: str
    word_field: str
    meaning_field: str
    text: str
    meaning: str
    is_seen: bool  # The host had this row before them.
    is_dropped: bool
    is_put_back: bool
    word: RoundWord | None = None  # Only if it is taken.
    doubt: str = ""  # Why it is left out unless the host puts it back.
    fault: str = ""  # Why it cannot be played as it stands.
    note: str = ""

    @property
    def is_set_aside(self) -> bool:
        return self.is_dropped or (bool(self.doubt) and not self.is_put_back)

    @property
    def reason(self) -> str:
        return self.doubt if self.is_set_aside else self.fault


class Table:
    def __init__(self, text: str, lexicon: Lexicon, fields: Mapping[str, str]) -> None:
        lines = sum(bool(line.strip()) for line in text.splitlines())
        if len(text) > MOST_CHARACTERS or lines > 5 * MOST_ROWS:  # A row may have a line a cell.
            raise too_long()
        self._lexicon, self._fields = lexicon, fields
        self.reading = vocabulary.read(
            text, fits=self._fits, language=lexicon.language, chosen=_chosen(fields)
        )
        if len(self.reading.items) > MOST_ROWS:
            raise too_long()
        self._keys, self._secrets = Counter[str](), set[str]()
        self.rows = [self._row(item) for item in self.reading.items if printable("".join(item[:2]))]

    def _fits(self, text: str) -> bool:
        try:
            return bool(round_word(text, self._lexicon.alphabet))
        except Unplayable:
            return False

    def _row(self, item: Item) -> Row:
        is_turned = item.word > item.meaning
        content = ascii(sorted(item[:2]))
        self._keys[content] += 1
        key = hashlib.sha256(f"{content}{self._keys[content]}".encode()).hexdigest()[:10]
        word_field, meaning_field = f"cell-{key}-{is_turned:d}", f"cell-{key}-{not is_turned:d}"
        row = Row(
            key,
            word_field,
            meaning_field,
            printable(self._fields.get(word_field, item.word)[:MOST_CELL]),
            printable(self._fields.get(meaning_field, item.meaning)[:MOST_CELL]),
            is_seen=word_field in self._fields,
            is_dropped=f"drop-{key}" in self._fields,
            is_put_back=f"back-{key}" in self._fields,
        )
        if len(row.meaning) > MOST_MEANING:
            row.meaning = row.meaning[: MOST_MEANING - 1] + "…"
            row.note = _("The meaning was cut at %(limit)d characters.") % {"limit": MOST_MEANING}
        if item.is_heading:
            row.doubt = _("A heading")
        elif may_offend(row.text, self._lexicon):
            row.doubt = _("It may offend")
        if not row.is_set_aside:
            self._take(row)
        return row

    def _take(self, row: Row) -> None:
        try:
            word = round_word(bare(row.text), self._lexicon.alphabet, row.meaning)
        except Unplayable as fault:
            row.fault = str(fault) if row.text else _("The word is missing")
            return
        if word.secret in self._secrets:
            row.fault = _("Already in the list")
        else:
            self._secrets.add(word.secret)
            row.word = word

    @cached_property
    def words(self) -> list[RoundWord]:
        return [row.word for row in self.rows if row.word]

    @property
    def entries(self) -> list[Entry]:
        return [(bare(row.text), row.meaning) for row in self.rows if row.word]

    @cached_property
    def left_out(self) -> list[Row]:
        return [row for row in self.rows if not row.word]

    @property
    def title(self) -> str:
        return printable(self.reading.title)

    @property
    def problem(self) -> str:
        """Why no round can be made of it."""
        if len(self.words) > MOST_WORDS:
            message = _("A round has at most %(limit)d words, and this list has %(count)d.")
            return message % {"limit": MOST_WORDS, "count": len(self.words)}
        return "" if self.words else _("This list has no word that can be played.")


def _chosen(fields: Mapping[str, str]) -> Layout:
    def column(name: str) -> int | None:
        return int(fields[name]) if re.fullmatch(r"-1|[0-9]{1,2}", fields.get(name, "")) else None

    shape = next((each for each in Shape if each == fields.get("shape")), None)
    return Layout(shape, column("word_column"), column("meaning_column"))


def fields_for(
    approved: Sequence[Entry], lexicon: Lexicon, *, new: Sequence[Entry] = ()
) -> dict[str, str]:
    """What a form must hold to give just these entries. No approved one is held back again."""
    text = _as_text([*approved, *new])
    fields = {"words": text, "shape": Shape.TABS, "word_column": "0", "meaning_column": "1"}
    rows = Table(text, lexicon, fields).rows[: len(approved)]
    return fields | {f"back-{row.key}": "on" for row in rows if row.doubt}


def _as_text(entries: Sequence[Entry]) -> str:
    def cell(text: str) -> str:
        return '"{}"'.format(text.replace('"', '""')) if re.search(r'^"|[:,;|_]$', text) else text

    return "\n".join(f"{word}\t{cell(meaning)}".rstrip() for word, meaning in entries)


def printable(text: str) -> str:
    """Invisible characters could reorder or hide the text around it. Emoji need the joiner."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if c.isprintable() or c == "\N{ZERO WIDTH JOINER}").strip()


def too_long() -> BadList:
    message = _(
        "This list is too long. Give at most %(rows)d rows and %(characters)d characters. "
        "A round has at most %(limit)d words."
    )
    limits = {"rows": MOST_ROWS, "characters": MOST_CHARACTERS, "limit": MOST_WORDS}
    return BadList(message % limits)
