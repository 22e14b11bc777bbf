"""An .xlsx workbook's sheets as rows, after checks that it will fit in memory."""

import copy
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from games.dictionaries.reading.cells import Row, Rows, TruthValue, is_comment
from games.dictionaries.reading.decoding import unsupported
from games.dictionaries.reading.results import WordFileError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MEGABYTE = 1024 * 1024
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_CELLS = 5_000_000
_MAX_CELLS_IN_ALL = 4 * MAX_CELLS
_MAX_PARTS = 2_000
_OTHER_ARCHIVES = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a presentation",
    "content.xml": "an OpenDocument file (.ods, .odt)",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages document",
}
_COLUMN = re.compile(rb"""r=(?<=\sr=)["']([A-Za-z]{1,7})\d+["']""")
_ROW = re.compile(rb"""r=(?<=\sr=)["'][A-Za-z]{1,7}(\d{1,10})["']""")
_SHARED_STRING_END = re.compile(rb"</(?:\w+:)?si>")
_SHARED_STRING_USE = re.compile(rb"""t=["']s["'][^<]{1,99}<(?:\w+:)?v>(\d{1,9})<""")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def sheets_of(data: bytes) -> Iterator[tuple[str, Rows, int]]:
    """Each visible sheet's name, its rows, and the number of the column at which they begin."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise _damaged() from None

    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                visible = about.visible == SheetVisibleEnum.Visible
                if visible and about.typ == SheetTypeEnum.WorkSheet:
                    sheet = book.get_sheet_by_name(about.name)
                    yield about.name, partial(_rows, sheet), (sheet.start or (0, 0))[1] + 1
    except CalamineError:
        raise _damaged() from None


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    if sheet.start is None:
        return
    for number, values in enumerate(sheet.iter_rows(), 1):
        cells = [value if type(value) is str else _text(value) for value in values]
        if cells and not is_comment(cells[0]):
            yield number, cells


def _text(value: object) -> str:
    text = str(value).lower()
    return TruthValue(text) if isinstance(value, bool) else text.removesuffix(".0")


def _check(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    paths = set(archive.namelist())
    if "xl/workbook.xml" not in paths:
        kinds = (kind for path, kind in _OTHER_ARCHIVES.items() if path in paths)
        raise unsupported(next(kinds, "a zip archive"))
    if len(members) > _MAX_PARTS or sum(each.file_size for each in members) > MAX_UNPACKED_BYTES:
        raise _too_large()
    lengths = [
        len(string)
        for member in members
        if member.filename.lower().endswith("sharedstrings.xml")
        for chunk in _chunks(archive, member, b"si>")
        for string in _SHARED_STRING_END.split(chunk)[:-1]
    ]
    if sum(_check_part(archive, member, lengths) for member in members) > _MAX_CELLS_IN_ALL:
        raise WordFileError(
            "sheets-too-large",
            "The sheets together span more than the limit of {limit:,} cells. Copy the words to "
            "a new workbook, or save them as CSV.",
            limit=_MAX_CELLS_IN_ALL,
        )


def _check_part(archive: zipfile.ZipFile, member: zipfile.ZipInfo, lengths: list[int]) -> int:
    """The parser fills a sheet's whole rectangle and copies a shared string at each use.

    So a small file could ask for gigabytes, and a failed allocation ends the process.
    Returns the cells in the rectangle.
    """
    height = width = copied = 0
    has_long_strings = max(lengths, default=0) > 100
    for chunk in _chunks(archive, member, b"row>"):
        width = max([width, *map(_column_number, set(_COLUMN.findall(chunk)))])
        height = max([height, *map(int, _ROW.findall(chunk))])
        if has_long_strings:
            used = map(int, _SHARED_STRING_USE.findall(chunk))
            copied += sum(lengths[index] for index in used if index < len(lengths))
        if copied > MAX_UNPACKED_BYTES:
            raise _too_large()
        if height * width > MAX_CELLS:
            raise WordFileError(
                "sheet-too-large",
                "A sheet spans {rows:,} rows and {columns:,} columns, past the limit of "
                "{limit:,} cells. Copy the words to a new workbook, or save them as CSV.",
                rows=height,
                columns=width,
                limit=MAX_CELLS,
            )
    return height * width


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo, end: bytes) -> Iterator[bytes]:
    """A part's bytes in pieces that finish with `end`, refused if longer than it declares."""
    unbounded = copy.copy(member)
    unbounded.file_size += MEGABYTE
    size, held = 0, b""
    with archive.open(unbounded) as part:
        while chunk := part.read(MEGABYTE // 4):
            size += len(chunk)
            if size > member.file_size:
                raise _damaged()
            whole, found, rest = chunk.rpartition(end)
            if found or len(held) > MEGABYTE:
                yield held + whole + found
                held = b""
            held += rest
    yield held


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _too_large() -> WordFileError:
    return WordFileError(
        "workbook-too-large",
        "The workbook unpacks to more than the limit of {limit} MB. Save the words as CSV.",
        limit=MAX_UNPACKED_BYTES // MEGABYTE,
    )


def _damaged() -> WordFileError:
    return WordFileError(
        "damaged-workbook",
        "The workbook is damaged or incomplete. Save it again, as .xlsx or CSV.",
    )
