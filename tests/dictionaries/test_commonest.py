"""An import that makes only a file's commonest words answers."""

import json

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from games.dictionaries.reading import Choices, WordFileError, read
from games.dictionaries.reading.frequencies import numbers
from games.models import Dictionary
from tests.dictionaries.editing import command, roles
from tests.dictionaries.test_reading_workbooks import workbook
from tests.playing import ANSWERS

BY_FREQUENCY = ["water", "house", "zebra", "quilt", "fjord"]
COUNTS = {"fjord": 9, "house": 2500, "quilt": 80, "water": 1234567, "zebra": 950}


def lines(pattern, top=""):
    return top + "".join(
        pattern(word=word, n=n, rank=BY_FREQUENCY.index(word) + 1, line=line) + "\n"
        for line, (word, n) in enumerate(COUNTS.items(), 1)
    )


SHAPES = {
    "in order": "\n".join(BY_FREQUENCY),
    "numbered": "".join(f"{at}. {word}\n" for at, word in enumerate(BY_FREQUENCY, 1)),
    "ranks in order": "".join(f"{at}\t{word}\n" for at, word in enumerate(BY_FREQUENCY, 1)),
    "space": lines("{word} {n}".format),
    "tab": lines("{word}\t{n}".format),
    "uniq -c": lines("{n:8} {word}".format),
    "line, word, count": lines("{line}\t{word}\t{n}".format),
    "thousands": lines("{word} {n:,}".format),
    "quoted thousands": lines('{word},"{n:,}"'.format, "word,count\n"),
    "German thousands": lines("{word};{n:,}".format, "Wort;Anzahl\n").replace(",", "."),
    "French thousands": lines("{word};{n:,}".format).replace(",", "\u202f"),
    "decimal commas": lines(lambda word, n, **_: f"{word};{n / 100}").replace(".", ","),
    "spaced decimal commas": lines(lambda word, n, **_: f"{word} {n / 100}").replace(".", ","),
    "exponents": lines(lambda word, n, **_: f"{word},{n / 1e9:.2e}", "word,p\n"),
    "ranks": lines("{rank},{word}".format, "Rank,Word\n"),
    "many numbers": lines("{line},{word},5,{n}".format, "id,word,length,Freq count\n"),
    "JSON object": json.dumps(COUNTS),
    "JSON records": json.dumps([{"word": word, "count": n} for word, n in COUNTS.items()]),
    "workbook": workbook(Words=[["word", "zipf"], *map(list, COUNTS.items())]),
}


def ranking(content, **choices):
    data = content.encode() if isinstance(content, str) else content
    return read(data, name="list", folding="plain", choices=Choices(first="2", **choices)).ranking


@pytest.mark.parametrize("shape", SHAPES)
def test_the_usual_shapes_give_one_order(shape):
    assert ranking(SHAPES[shape]).words == BY_FREQUENCY


@given(st.lists(st.integers(0, 10**10)), st.sampled_from([",.", ".,", " ,", "'."]), st.booleans())
def test_numbers_are_read_in_any_countrys_style(values, style, in_hundredths):
    cells = [f"{value / 100:,.2f}" if in_hundredths else f"{value:,}" for value in values]
    local = [cell.translate(str.maketrans(",.", style)) for cell in cells]
    assert numbers(local) == [value / 100 if in_hundredths else value for value in values]


@pytest.mark.parametrize(
    ("content", "choices", "code"),
    [
        ("\n".join(sorted(ANSWERS)), {}, "alphabetical"),
        (lines("{word},{n},{rank}".format), {}, "ambiguous-frequencies"),
        (lines("{word},noun".format), {"frequency": "2"}, "not-numbers"),
        (SHAPES["tab"], {"frequency": "2", "rank": "2"}, "conflicting-columns"),
        (SHAPES["tab"], {"rank": "1"}, "conflicting-columns"),
    ],
)
def test_a_doubt_is_refused_with_the_means_to_settle_it(content, choices, code):
    with pytest.raises(WordFileError) as refusal:
        ranking(content, **choices)
    assert refusal.value.code == code
    assert refusal.value.outline.rows


def test_a_choice_settles_it():
    assert ranking(lines("{word},{n},{rank}".format), rank="3").words == BY_FREQUENCY
    assert ranking("\n".join(sorted(ANSWERS)), frequency="none").words == sorted(ANSWERS)


def test_a_new_language_takes_its_commonest_words_and_no_names(english, file):
    counted = "och 900\nPeter 800\nEfter 700\nBjörn 650\nefter 600\nkaffe 500\nbjörn 9\nsmörj 2\n"
    report = command("add_dictionary", "xx", "Svenska", file(counted), "--first", 2)
    found = Dictionary.objects.get(language="xx").words.values_list("spelling", "role")
    assert {word for word, role in found if role == "answer"} == {"efter", "kaffe"}
    assert {word for word, role in found if role == "guess"} == {"peter", "björn", "smörj"}
    assert "taken for names and not made answers: PETER." in report
    assert "frequencies from column 2" in report


@pytest.mark.parametrize(
    ("flags", "plant", "giant"),
    [
        ([], "answer", "answer"),
        (["--answers"], "answer", "answer"),
        (["--answers", "--replace"], "guess", "guess"),
        (["--replace"], "guess", "removed"),
    ],
)
def test_in_each_mode_the_first_are_answers(english, file, flags, plant, giant):
    listed = file("pshaw\nStare\nfumes\nzebra\nplant\nquilt\n")
    command("import_words", "en", listed, "--first", 3, *flags)
    expected = dict.fromkeys(["stare", "fumes", "zebra"], "answer")
    expected |= {"pshaw": "never-suggested", "quilt": "guess", "plant": plant, "giant": giant}
    assert expected.items() <= roles(english).items()


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--first", "0"], "not a number of answers"), (["--rank-column", "2"], "needs --first")],
)
def test_a_bad_option_changes_nothing(english, file, flags, message):
    with pytest.raises(CommandError, match=message):
        command("import_words", "en", file(SHAPES["tab"]), *flags)
    assert "zebra" not in roles(english)


def test_an_editor_chooses_the_number_in_the_preview(editor, english):
    preview = editor.upload(english, lines("{word},{n},{rank}".format), "add-answers")
    asked = editor.confirm(preview, first="2")
    assert "could each say how common a word is" in asked.text
    assert "water" not in roles(english)
    editor.confirm(editor.choose(asked, frequency="2"))
    assert [roles(english)[word] for word in BY_FREQUENCY] == ["answer"] * 2 + ["guess"] * 3
    assert "the commonest 2 as answers" in editor.history(english)
