"""An .xlsx workbook's sheets as rows, after a check that they will fit in memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from games.dictionaries.reading.results import MEGABYTE, Row, WordFileError

_COLUMN = re.compile(rb"""r=(?<=\sr=)["']([A-Za-z]{1,7})\d+["']""")
_ROW = re.compile(rb"""r=(?<=\sr=)["'][A-Za-z]{1,7}(\d{1,10})["']""")
_STRING_END = re.compile(rb"</(?:\w+:)?si>")
_STRING_USE = re.compile(rb"""t=["']s["'][^<]{1,99}<(?:\w+:)?v>(\d{1,9})<""")


class Limits(NamedTuple):
    unpacked_bytes: int
    cells: int  # In the rectangle of one sheet. All together may have four times as many.


LIMITS = Limits(100 * MEGABYTE, 5_000_000)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def sheets(data: bytes, limits: Limits) -> list[tuple[str, Callable[[], Iterator[Row]]]]:
    """Each visible sheet's name and rows, from A1. One sheet at a time is in memory."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check(archive, limits)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise _damaged() from None
    load = lru_cache(maxsize=1)(book.get_sheet_by_name)

    def rows(name: str) -> Iterator[Row]:
        try:
            sheet = load(name)
        except CalamineError:
            raise _damaged() from None
        if sheet.start:
            for number, values in enumerate(sheet.iter_rows(), 1):
                yield number, [""] * sheet.start[1] + [*map(_text, values)]

    return [
        (each.name, partial(rows, each.name))
        for each in book.sheets_metadata
        if (each.visible, each.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet)
    ]


def _text(value: object) -> str:
    """A truth value is in capitals, as a spreadsheet writes it in a CSV file."""
    return value if isinstance(value, str) else str(value).upper().removesuffix(".0")


def _check(archive: zipfile.ZipFile, limits: Limits) -> None:
    """Calamine fills a sheet's whole rectangle, and copies a shared string at each use.

    So a small file could ask for gigabytes, and a failed allocation ends the process.
    """
    members = archive.infolist()
    if "xl/workbook.xml" not in archive.namelist():
        raise unsupported("an archive or a document (.zip, .docx, .ods, .xlsb)")
    if len(members) > 2000 or sum(each.file_size for each in members) > limits.unpacked_bytes:
        raise _too_large("workbook", f"it unpacks past {limits.unpacked_bytes // MEGABYTE} MB")
    members.sort(key=lambda each: "sharedstrings" not in each.filename.lower())
    lengths: list[int] = []
    in_all = 0
    for member in members:
        part = _unpacked(archive, member)
        lengths += map(len, _STRING_END.split(part)[:-1])
        used = (int(use[1]) for use in _STRING_USE.finditer(part))
        has_long = max(lengths, default=0) > 100
        if (
            has_long
            and sum(lengths[at] for at in used if at < len(lengths)) > limits.unpacked_bytes
        ):
            raise _too_large("workbook", f"it unpacks past {limits.unpacked_bytes // MEGABYTE} MB")
        height = max((int(cell[1]) for cell in _ROW.finditer(part)), default=0)
        width = max(map(_column_number, {cell[1] for cell in _COLUMN.finditer(part)}), default=0)
        if height * width > limits.cells:
            span = f"{height:,} rows and {width:,} columns"
            raise _too_large("sheet", f"a sheet spans {span}, past {limits.cells:,} cells")
        if (in_all := in_all + height * width) > 4 * limits.cells:
            raise _too_large("sheets", f"its sheets together span over {4 * limits.cells:,} cells")


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """zipfile stops at the size that a part declares, and calamine does not."""
    member.file_size += 1
    with archive.open(member) as file:
        part = file.read(member.file_size)
    if len(part) == member.file_size:
        raise _damaged()
    return part


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)


def _too_large(what: str, problem: str) -> WordFileError:
    template = (
        "The workbook is too large: {problem}. Copy the words to a new one, or to a CSV file."
    )
    return WordFileError(f"{what}-too-large", template, problem=problem)


def _damaged() -> WordFileError:
    template = "The workbook is damaged or incomplete. Save it again, as .xlsx or .csv."
    return WordFileError("damaged-workbook", template)


def unsupported(kind: str) -> WordFileError:
    template = "The file is {kind}, not a word list. Save the words as .txt, .csv or .xlsx."
    return WordFileError("unsupported-format", template, kind=kind)
