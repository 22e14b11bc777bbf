"""A member's own words, from pasted text or a file: what is taken, and what is left out and why."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.dictionaries.editions import Lexicon
from games.dictionaries.reading import Reading, WordFileError, json_lists, workbooks
from games.dictionaries.reading.cells import Row
from games.dictionaries.reading.decoding import decode
from games.dictionaries.reading.results import shorten
from games.dictionaries.reading.text import Delimited, hunspell_rows, is_hunspell
from games.engine.rules import LONGEST, SHORTEST
from games.groups import pasting
from games.models.groups import MOST_WORDS, RoundWord
from games.refusals import Refusal

MOST_CHARACTERS = 10_000
MOST_MEANING = 200
MOST_FILE_BYTES = 50 * 1024  # With the form's other fields, it must fit in one request.
# The reader's own limits are for an editor's dictionary. Anyone may send this file.
_MOST_UNPACKED = 2 * workbooks.MEGABYTE
_FAR_CELL = re.compile(rb"""\sr=["'](?:[A-Za-z]{3,}\d+|[A-Za-z]+\d{5,})["']""")


class BadList(Refusal):
    status = 422


class LeftOut(NamedTuple):
    text: str
    reason: str


@dataclass
class WordList:
    words: list[RoundWord] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def problem(self) -> str:
        """Why no round can be made of it."""
        if len(self.words) > MOST_WORDS:
            message = _("A round has at most %(limit)d words, and this list has %(count)d.")
            return message % {"limit": MOST_WORDS, "count": len(self.words)}
        return "" if self.words else _("This list has no word that can be played.")


def printable(text: str) -> str:
    """Invisible characters could reorder or hide the text around it. Emoji need the joiner."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if c.isprintable() or c == "\N{ZERO WIDTH JOINER}").strip()


def read(text: str, lexicon: Lexicon) -> WordList:
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    found, seen = WordList(), set[str]()
    for entry in pasting.entries(text.replace("\0", "")):
        if not (typed := printable(entry.text)):
            continue
        word = lexicon.fold(typed)
        if reason := _("A heading") if entry.is_heading else _fault(word, lexicon, seen):
            found.left_out.append(LeftOut(shorten(typed), reason))
            continue
        seen.add(word)
        spelling = lexicon.alphabet.lower(unicodedata.normalize("NFC", typed))[: 4 * LONGEST]
        meaning = printable(entry.meaning)
        if len(meaning) > MOST_MEANING:
            meaning = meaning[: MOST_MEANING - 1] + "…"
        found.words.append(RoundWord(word, spelling if spelling != word else "", meaning))
    return found


def _fault(word: str, lexicon: Lexicon, seen: set[str]) -> str:
    if " " in word:
        return _("More than one word")
    if not lexicon.alphabet.has(word):
        return _("Not only letters of this language")
    if not SHORTEST <= len(word) <= LONGEST:
        return _("Not 3 to 8 letters long")
    if word in lexicon.never_suggested:
        return _("It may offend")
    return _("Already in the list") if word in seen else ""


def _too_long() -> BadList:
    message = _("This list is too long. A round has at most %(limit)d words.")
    return BadList(message % {"limit": MOST_WORDS})


def file_too_large() -> str:
    message = _("That file is too large. The limit is %(limit)d KB. Paste its words instead.")
    return message % {"limit": MOST_FILE_BYTES // 1024}


def text_of(data: bytes, *, name: str, lexicon: Lexicon) -> str:
    """A file as text that `read` takes, so that its owner can correct it. Tabs part its cells."""
    if len(data) > MOST_FILE_BYTES:
        raise BadList(file_too_large())
    try:
        text = _workbook(data, lexicon) if workbooks.is_zip(data) else _text(data, name, lexicon)
    except (WordFileError, zipfile.BadZipFile) as error:
        message = _("That file cannot be read. Save it as .txt, .csv or .xlsx, or paste its words.")
        raise BadList(message) from error
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    if not text.strip():
        raise BadList(_("This list has no word that can be played."))
    return text


def _text(data: bytes, name: str, lexicon: Lexicon) -> str:
    reading = Reading("text", alphabet=lexicon.alphabet)
    text = decode(data, reading, language=lexicon.language, chosen="")
    suffix = PurePath(name).suffix.lower()
    if source := json_lists.json_in(text, suffix):
        items = json_lists.items_of(source)
        keys = json_lists.keys_of(items)
        header = [(0, list(keys))] if len(keys) > 1 else []
        return _joined([*header, *json_lists.rows_of(items, keys)])
    if is_hunspell(text, suffix):
        return _joined(hunspell_rows(text))
    table = Delimited(text)
    return _joined(table.rows()) if suffix in (".csv", ".tsv") and table.format != "text" else text


def _workbook(data: bytes, lexicon: Lexicon) -> str:
    """The first sheet that looks like a list: a sheet of notes has a stray word or two."""
    _require_small(data)
    sheets = [_joined(rows()) for _name, rows, _first in workbooks.sheets_of(data)]
    short = [text for text in sheets if len(text) <= MOST_CHARACTERS]
    if not any(short):
        return max(sheets, key=len, default="")
    counts = {text: len(read(text, lexicon).words) for text in short[:10]}
    return max(counts, key=lambda text: min(3, counts[text], text.count("\n") + 1))


def _require_small(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            is_large = sum(part.file_size for part in parts) > _MOST_UNPACKED
            is_large = is_large or any(_FAR_CELL.search(archive.read(part)) for part in parts)
    except Exception as error:  # A damaged archive fails in many ways.
        raise zipfile.BadZipFile from error
    if is_large:
        raise _too_long()


def _joined(rows: Iterable[Row]) -> str:
    filled = (cells for _number, cells in rows if any(cells))
    lines = ("\t".join(map(printable, cells)).rstrip() for cells in filled)
    return "\n".join(islice(lines, MOST_CHARACTERS))
