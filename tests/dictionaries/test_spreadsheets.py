"""An export that is opened and saved in a spreadsheet imports back with no change.

Which words become truth values, and the question marks, are what LibreOffice Calc 7.4 does with
each language's settings. The other ways of saving are modelled on Excel.
"""

import csv
import io
import zipfile

import pytest
from django.core.management import CommandError, call_command
from python_calamine import CalamineWorkbook

from games.dictionaries import exports, plans, shipped
from games.dictionaries.reading import SkipReason, read
from games.models import Dictionary
from tests.dictionaries.editing import DICTIONARIES, command, contents, roles
from tests.dictionaries.test_reading_workbooks import workbook
from tests.playing import make_dictionary

FALSE = {"en": "false", "es": "falso"}
# The ways of saving below are those of a Western European spreadsheet.
WESTERN = [words for words in shipped.lists() if words.language in {"es", "de", "en"}]
REPLACE = plans.ImportMode(replace=True)


def ways_of_saving(export, settings):
    lines = export.splitlines()
    false = FALSE.get(settings)
    rows = [[cell != false and cell for cell in row] for row in csv.reader(lines)]
    saved = io.StringIO()
    cells = ([false.upper() if cell is False else cell for cell in row] for row in rows)
    csv.writer(saved, delimiter=";").writerows(cells)
    text = saved.getvalue()
    misread = export.encode().decode("cp1252", "replace").splitlines()
    return {
        "workbook": workbook(Words=rows),
        "UTF-8": text.encode("utf-8-sig"),
        "Windows-1252": text.encode("cp1252", "replace"),
        "nearest letters": text.replace("ō", "o").encode("cp1252"),
        "opened unsplit as Windows-1252": workbook(Words=[[line] for line in misread]),
    }


@pytest.mark.parametrize("words", WESTERN, ids=lambda words: words.language)
def test_a_shipped_dictionary_survives_its_own_and_an_english_spreadsheet(db, words):
    shipped.load(words)
    dictionary = Dictionary.objects.get()
    # Plain letters are all alike to a spreadsheet, apart from the words for "false".
    dictionary.words.filter(spelling__regex="^[b-eg-z][a-z]{4}$").delete()
    export = command("export_words", words.language, "--csv")
    for settings in {words.language, "en"}:
        for way, data in ways_of_saving(export, settings).items():
            reading = read(data, name="a.csv", folding=dictionary.alphabet, language=words.language)
            plan = plans.plan(dictionary=dictionary, reading=reading, mode=REPLACE)
            changed = plan.transitions | plan.marks | plan.definitions
            assert (settings, way, changed) == (settings, way, {})


@pytest.fixture
def spanish(db):
    return make_dictionary("es", "Español", answers=["playa", "falso"], guesses=["false"])


@pytest.mark.parametrize(
    "rows",
    [
        [["word", "role", "spelling"], [False, "answer", False], ["playa", "answer", "playa"]],
        [["playa"], [False]],
    ],
)
def test_a_truth_value_is_the_word_of_the_dictionarys_language(spanish, editor, file, rows):
    before, data = contents(spanish), workbook(Words=rows)
    preview = editor.upload(spanish, data, "replace-the-answers")
    assert "on line 2 was read as the word FALSO" in preview.text
    editor.confirm(preview)
    command("import_words", "es", file(data), "--answers", "--replace")
    assert contents(spanish) == before


@pytest.mark.parametrize(
    "data",
    [
        workbook(W=[["word", "role"], [False, "guess"], [False, "answer"], ["playa", "answer"]]),
        b"word,role,spelling\nFALSO,guess,FALSO\nFALSO,answer,FALSO\nplaya,answer,playa",
    ],
    ids=["workbook", "text"],
)
def test_two_words_that_became_one_truth_value_are_left_as_they_are(spanish, editor, data):
    reading = read(data, name="a.csv", folding="plain", language="es")
    assert reading.skipped.counts == {SkipReason.TRUTH_VALUE: 2}
    editor.import_(spanish, data, "replace-all-words")
    assert roles(spanish) == {"playa": "answer", "falso": "answer", "false": "guess"}


@pytest.mark.parametrize("mode", [[], ["--answers"]])
@pytest.mark.parametrize(
    "row",
    [
        "FALSE;answer;FALSE;everyday",
        "FALSE;guess;FALSE;",
        "FALSE;removed;;",
        "FALSE",
        "FALSO;;FALSO",
    ],
)
def test_a_spoilt_csv_neither_removes_nor_demotes_falso(spanish, file, row, mode):
    path = file(f"word;role;spelling;mark\n{row}\nplaya;answer;playa;")
    command("import_words", "es", path, "--replace", *mode)
    assert roles(spanish) == {"playa": "answer", "falso": "answer", "false": "guess"}


def test_a_workbook_has_only_text_and_imports_back(spanish, editor):
    spanish.words.filter(text="false").update(definition="<r>not & XML</r>")
    before = contents(spanish)
    data = editor.get(f"{DICTIONARIES}{spanish.pk}/export/?as=xlsx").getvalue()
    rows = CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()
    assert rows[:2] == [
        ["word", "role", "spelling", "mark", "definition"],
        ["false", "guess", "false", "ordinary", "<r>not & XML</r>"],
    ]
    assert b'formatCode="@"' in zipfile.ZipFile(io.BytesIO(data)).read("xl/styles.xml")
    editor.import_(spanish, data, "replace-all-words")
    assert contents(spanish) == before

    output = io.TextIOWrapper(io.BytesIO())
    call_command("export_words", "es", "--xlsx", "--answers", stdout=output)
    reading = read(output.buffer.getvalue(), name="es.xlsx", folding="plain", language="es")
    assert [entry.word for entry in reading.entries] == ["falso", "playa"]


def test_a_dictionary_too_large_for_a_workbook_is_pointed_to_csv(spanish, editor, monkeypatch):
    monkeypatch.setattr(exports, "MOST_IN_A_WORKBOOK", 2)
    assert "Export CSV instead" in editor.get(f"{DICTIONARIES}{spanish.pk}/export/?as=xlsx").text
    with pytest.raises(CommandError, match="Export CSV instead"):
        command("export_words", "es", "--xlsx")


def test_an_export_for_excel_is_the_csv_file_with_a_byte_order_mark(german):
    plain = command("export_words", "de", "--csv")
    assert plain.startswith("word,role,spelling,mark,definition\n")
    assert command("export_words", "de", "--excel") == "\ufeff" + plain
