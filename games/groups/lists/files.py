"""An uploaded list as text, which then goes the way of a pasted one."""

from itertools import islice

from django.utils.translation import gettext as _

from games.dictionaries.reading import files, proposal, tables, workbooks
from games.dictionaries.reading.results import MEGABYTE, WordFileError
from games.engine.alphabets import Alphabet
from games.groups.lists.table import MOST_CHARACTERS, BadList, printable, too_long

MOST_BYTES = 50 * 1024
# The reader's own limits are for an editor's dictionary. Anyone may send this file.
_WORKBOOK_LIMITS = workbooks.Limits(unpacked_bytes=2 * MEGABYTE, cells=200_000)
_MOST_SHEETS = 10


def too_large() -> str:
    message = _("That file is too large. The limit is %(limit)d KB. Paste its words instead.")
    return message % {"limit": MOST_BYTES // 1024}


def text_of(data: bytes, *, name: str, language: str, alphabet: Alphabet) -> tuple[str, str]:
    """Tabs part a sheet's cells. Also the name of the sheet, if it is one of several."""
    if len(data) > MOST_BYTES:
        raise BadList(too_large())
    try:
        if workbooks.is_zip(data):
            text, sheet = _best_sheet(data, alphabet)
        else:
            text, sheet = tables.decode(data, code_page=files.code_page(language, alphabet))[0], ""
            table = tables.from_saved_text(text, name=name)
            if table.format == "json" or name.lower().endswith(".dic"):
                text = _as_text(table)
    except WordFileError as error:
        if error.code.endswith("too-large"):
            raise too_long() from error
        message = _("That file cannot be read. Save it as .txt, .csv or .xlsx, or paste its words.")
        raise BadList(message) from error
    if len(text) > MOST_CHARACTERS:
        raise too_long()
    if not text.strip():
        raise BadList(_("This list has no word that can be played."))
    return text, sheet


def _best_sheet(data: bytes, alphabet: Alphabet) -> tuple[str, str]:
    sheets = tables.from_workbook(data, _WORKBOOK_LIMITS)[:_MOST_SHEETS]
    sheets = [each for each in sheets if next(each.rows(), None)]
    wanted = proposal.Wanted(alphabet.fold, alphabet.has)
    best = max(sheets, key=lambda each: proposal.likeness(each, wanted), default=None)
    return (_as_text(best), best.sheet if sheets[1:] else "") if best else ("", "")


def _as_text(table: tables.Table) -> str:
    header = [list(table.names)] if table.names and table.names[1:] else []
    rows = [*header, *islice((row for _line, row in table.rows() if any(row)), MOST_CHARACTERS)]
    return "\n".join("\t".join(map(printable, row)).rstrip() for row in rows)
