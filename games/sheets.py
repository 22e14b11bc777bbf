"""Text in a workbook that is being written."""

from typing import Any


def write_text(sheet: Any, row: int, column: int, text: str, style: object) -> None:
    if text.startswith("<r>"):  # xlsxwriter would take it for its own XML.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)
