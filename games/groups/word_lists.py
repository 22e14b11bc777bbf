"""A member's own words, from pasted text or a file: what is taken, and what is left out and why."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.dictionaries.editions import Lexicon
from games.dictionaries.reading import cells, files, proposal, tables, workbooks
from games.dictionaries.reading.results import MEGABYTE, Choices, WordFileError, shorten
from games.engine.alphabets import Alphabet
from games.engine.rules import LONGEST, SHORTEST
from games.models.groups import MOST_WORDS, RoundWord
from games.refusals import Refusal

MOST_CHARACTERS = 10_000
MOST_MEANING = 200
MOST_FILE_BYTES = 50 * 1024  # With the form's other fields, it must fit in one request.
# The reader's own limits are for an editor's dictionary. Anyone may send this file.
_WORKBOOK_LIMITS = workbooks.Limits(unpacked_bytes=2 * MEGABYTE, cells=200_000)
_MOST_SHEETS = 10


class BadList(Refusal):
    status = 422


class ListItem(NamedTuple):
    text: str
    meaning: str = ""
    is_heading: bool = False


class LeftOut(NamedTuple):
    text: str
    reason: str


@dataclass
class OwnWords:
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


def read(text: str, lexicon: Lexicon) -> OwnWords:
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    found, seen = OwnWords(), set[str]()
    for entry in items(text.replace("\0", ""), lexicon.alphabet):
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


def items(text: str, alphabet: Alphabet) -> Iterator[ListItem]:
    """Whatever the list offers as a word, in the one shape that is proposed for all of it."""
    table = tables.from_text(text)
    rows = [row for _line, row in table.rows() if row]
    is_short = any(cell.isalpha() and len(cell) < SHORTEST for row in rows for cell in row)
    if table.separator == tables.SPACES and rows[1:] and is_short:  # Sentences are not lists.
        table = tables.from_text(text, "\t")
    outline = proposal.propose(table, _wanted(alphabet), Choices())
    for heading in filter(None, [*outline.titles, outline.header]):
        yield ListItem(heading.text.removesuffix(":"), is_heading=True)
    word, meaning = outline.uses.get("word"), outline.uses.get("meaning")
    for _line, row in islice(table.rows(), outline.start, None):
        if meaning is not None and cells.cell_at(row, meaning).strip():
            text = _word(cells.cell_at(row, word)) or ", ".join(cells.filled(row))
            # With no header to say otherwise, the rest of the row belongs to the meaning.
            rest = row[meaning : meaning + 1] if outline.header else row[meaning:]
            joint = ", " if table.separator == "," else "; "
            told = (" ".join(cell.split()) for cell in rest if cell == rest[0] or _is_text(cell))
            yield ListItem(text, joint.join(told))
            continue
        for cell in row if word is None else [cells.cell_at(row, word) or ", ".join(row)]:
            for part in [cell] if cells.with_meaning(cell)[1:] else cells.parts(cell):
                text, *described = cells.with_meaning(cells.without_bullet(part))
                if not cells.is_number(text):
                    yield ListItem(_word(text), "".join(described), text.endswith(":"))


def _is_text(cell: str) -> bool:
    return bool(cell.strip()) and not cells.is_number(cell.strip())


def _wanted(alphabet: Alphabet) -> proposal.Wanted:
    def fits(word: str) -> bool:
        return alphabet.has(word) and SHORTEST <= len(word) <= LONGEST

    return proposal.Wanted(alphabet.fold, fits, meanings=True)


def _word(cell: str) -> str:
    """Without what people type around it, as in "3 cat", "-cat" and "cat!"."""
    return cells.tidy(re.sub(r"^(?:\d{1,3}\s|[-*–—]+)", "", cells.tidy(cell)).rstrip(".!: -–"))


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


def text_of(data: bytes, *, name: str, language: str, alphabet: Alphabet) -> str:
    """A file as text that `read` takes, so that its owner can correct it. Tabs part its cells."""
    if len(data) > MOST_FILE_BYTES:
        raise BadList(file_too_large())
    try:
        if workbooks.is_zip(data):
            sheets = tables.from_workbook(data, _WORKBOOK_LIMITS)[:_MOST_SHEETS]
            wanted = _wanted(alphabet)
            best = max(sheets, key=lambda each: proposal.likeness(each, wanted), default=None)
            text = _as_text(best) if best else ""
        else:
            text = tables.decode(data, code_page=files.code_page(language, alphabet))[0]
            table = tables.from_saved_text(text, name=name)
            is_typed = table.format == "text" or name.lower().endswith(".txt")
            text = text if is_typed and table.names is None else _as_text(table)
    except WordFileError as error:
        if error.code.endswith("too-large"):
            raise _too_long() from error
        message = _("That file cannot be read. Save it as .txt, .csv or .xlsx, or paste its words.")
        raise BadList(message) from error
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    if not text.strip():
        raise BadList(_("This list has no word that can be played."))
    return text


def _as_text(table: tables.Table) -> str:
    header = [list(table.names)] if table.names and table.names[1:] else []
    rows = [*header, *islice((row for _line, row in table.rows() if any(row)), MOST_CHARACTERS)]
    return "\n".join("\t".join(map(printable, row)).rstrip() for row in rows)
