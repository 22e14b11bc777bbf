import io
import zipfile

import pytest
import xlsxwriter

from games.dictionaries.reading import WordFileError, read
from games.dictionaries.reading.workbooks import LIMITS

LIST = [["plant"], ["crane"], ["slate"]]


def workbook(top=0, left=0, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(top + number, left, row)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for path, content in parts.items():
            packed.writestr(path, content)
    return file.getvalue()


def test_rows_keep_their_numbers_and_false_is_a_word():
    rows = [["role", "word", "spelling"], ["answer", False, False]]
    reading = read(workbook(top=2, left=1, Words=rows), name="wrong.txt", folding="plain")
    assert list(reading.entries) == [("false", "false", "answer", 4)]


def test_csv_lines_that_landed_in_one_column_are_split():
    data = workbook(top=1, Words=[["word,role,spelling"], ["cafes,guess,cafés"]])
    reading = read(data, name="list.xlsx", folding="plain")
    assert list(reading.entries) == [("cafes", "cafés", "guess", 3)]


def test_the_sheet_with_the_words_is_read_and_named():
    data = workbook(About=[["Notes"], ["Made last week"]], Empty=[], List=LIST)
    reading = read(data, name="list.xlsx", folding="plain")
    assert (reading.sheet, len(reading.entries)) == ("List", 3)
    assert "About, Empty" in str(reading.notices[-1])


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: workbook(One=LIST, Two=LIST), "several-sheets"),
        (lambda: workbook(One=[]), "empty"),
        (lambda: workbook(One=LIST)[:-200], "damaged-workbook"),
        (lambda: archive({"xl/workbook.xml": "plant"}), "damaged-workbook"),
        (lambda: archive({"word/document.xml": "plant"}), "unsupported-format"),
        (lambda: archive({"list.txt": "plant"}), "unsupported-format"),
        (
            lambda: archive({"xl/workbook.xml": bytes(LIMITS.unpacked_bytes + 1)}),
            "workbook-too-large",
        ),
        (lambda: workbook(One=[["x" * 32_000]] * 4_000), "workbook-too-large"),
        (lambda: workbook(top=900_000, left=9_000, One=LIST), "sheet-too-large"),
    ],
)
def test_a_workbook_that_cannot_be_read_safely_is_refused(make, code):
    with pytest.raises(WordFileError) as refusal:
        read(make(), name="list.xlsx", folding="plain")
    assert refusal.value.code == code
