"""An export that is opened and saved in a spreadsheet imports back with no change.

Which words become truth values, and the question marks, are what LibreOffice Calc 7.4 does with
each language's settings. The other ways of saving are modelled on Excel.
"""

import pytest

from games.dictionaries import planning, shipped
from games.dictionaries.reading import SkipReason, read
from games.models import Dictionary
from tests.dictionaries.editing import command, contents, roles
from tests.dictionaries.test_reading_workbooks import workbook
from tests.playing import make_dictionary

pytestmark = pytest.mark.any_database

FALSE = {"en": "false", "es": "falso", "it": "falso", "pt": "falso", "fr": "faux"}
# The ways of saving below are those of a Western European spreadsheet.
WESTERN = [words for words in shipped.lists() if words.language in {*FALSE, "de", "nl"}]
REPLACE = planning.Mode(replace=True)


def ways_of_saving(export, settings):
    lines = export.splitlines()
    false = FALSE.get(settings)
    rows = [[cell != false and cell for cell in line.split(",")] for line in lines]
    text = "\r\n".join(";".join(cell or false.upper() for cell in row) for row in rows)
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
    export = command("export_words", words.language, "--marks")
    for settings in {words.language, "en"}:
        for way, data in ways_of_saving(export, settings).items():
            reading = read(data, name="a.csv", folding=dictionary.alphabet, language=words.language)
            plan = planning.plan(dictionary=dictionary, reading=reading, mode=REPLACE)
            assert (settings, way, plan.transitions | plan.marks) == (settings, way, {})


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


def test_an_export_for_excel_is_the_csv_file_with_a_byte_order_mark(german):
    plain = command("export_words", "de", "--csv")
    assert plain.startswith("word,role,spelling\n")
    assert command("export_words", "de", "--excel") == "\ufeff" + plain
