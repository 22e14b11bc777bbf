"""Choosing a file's sheet, header and columns, in the admin and by command."""

import pytest
from django.core.management import CommandError

from games.dictionaries.reading import Choices, WordFileError, read
from tests.dictionaries.editing import command, contents, counts, fields_of, roles
from tests.dictionaries.test_reading_workbooks import LIST, workbook

TWO_LISTS = [["Answers", "Accepted words"], ["crane", "aback"], ["house", "abbey"]]
TYPED = [["Word", "Type"], ["house", "answer"], ["aback", "guess"], ["abyss", "removed"]]


def entries(content, **choices):
    data = content.encode() if isinstance(content, str) else content
    reading = read(data, name="list.csv", folding="plain", choices=Choices(**choices))
    return " ".join(":".join(filter(None, entry[1:3])) for entry in reading.entries)


@pytest.mark.parametrize(
    ("content", "choices", "code"),
    [
        (workbook(One=TWO_LISTS), {}, "ambiguous-columns"),
        ("Answers,Words\ncrane,aback\nhouse,abbey", {}, "ambiguous-columns"),
        ("Easy,Hard words\ncrane,aback\nhouse,abbey", {}, "ambiguous-columns"),
        (workbook(One=TYPED), {}, "ambiguous-roles"),
        (workbook(One=TYPED), {"word": "1"}, "ambiguous-roles"),
        (
            "aback,guess\nhouse,answer\ncrane,gess\nabbey,guess\nabyss,guess\nlemon,guess",
            {},
            "ambiguous-roles",
        ),
        ('[{"word": "house", "type": "answer"}]', {}, "ambiguous-roles"),
        (workbook(Notes=[["Draft"]], Two=TWO_LISTS), {}, "ambiguous-columns"),
        (workbook(One=LIST, Two=TWO_LISTS), {}, "several-sheets"),
        (workbook(One=LIST), {"sheet": "Two"}, "no-such-sheet"),
        ("crane", {"sheet": "One"}, "no-such-sheet"),
        (workbook(One=TYPED), {"header": "9"}, "no-such-header"),
        (workbook(One=TYPED), {"role": "3"}, "no-such-column"),
        ("a,a\ncrane,house", {"header": "1", "word": "a"}, "no-such-column"),
        (workbook(One=TYPED), {"word": "2", "role": "Type"}, "conflicting-columns"),
        (workbook(One=TYPED), {"word": "all", "role": "2"}, "conflicting-columns"),
    ],
    ids=lambda value: "xlsx" if isinstance(value, bytes) else str(value)[:20],
)
def test_a_doubt_or_a_wrong_choice_is_refused(content, choices, code):
    with pytest.raises(WordFileError) as refusal:
        entries(content, **choices)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("content", "choices", "expected"),
    [
        (workbook(One=TWO_LISTS), {"word": "answers"}, "crane house"),
        (workbook(One=TWO_LISTS), {"word": "2"}, "aback abbey"),
        (workbook(One=TWO_LISTS), {"word": "all"}, "crane aback house abbey"),
        (workbook(left=2, One=TWO_LISTS), {"word": "3"}, "crane house"),
        (workbook(One=TYPED), {"role": "Type"}, "house:answer aback:guess abyss:removed"),
        (workbook(One=TYPED), {"role": "none"}, "house aback abyss"),
        (workbook(One=LIST, Two=TWO_LISTS), {"sheet": "two", "word": "1"}, "crane house"),
        ("word,role\nhouse,noun", {"role": "none"}, "house"),
        ("word,shown\ncafes,Cafés", {"spelling": "shown"}, "Cafés"),
        ('[{"word": "house", "type": "answer"}]', {"role": "type"}, "house:answer"),
        ("words\nhouse\ncrane", {"header": "none"}, "words house crane"),
        ("draft\nfruit\nlemon\nmango", {"header": "2"}, "lemon mango"),
        ("fruit,spice\nlemon,cumin", {"header": "1", "word": "spice"}, "cumin"),
    ],
    ids=lambda value: "xlsx" if isinstance(value, bytes) else str(value)[:20],
)
def test_a_choice_is_followed(content, choices, expected):
    assert entries(content, **choices) == expected


def test_the_preview_asks_then_imports_what_was_chosen(editor, english):
    data = workbook(Other=LIST, Mine=[*TYPED, ["cat", "guess"]])
    question = editor.upload(english, data, "add-answers")
    assert "Several sheets hold words: Other, Mine" in question.text
    assert 'href="?sheet=Mine"' in question.text
    question = editor.get(question.request["PATH_INFO"], {"sheet": "Mine"})
    assert "Column 2 “Type” seems to hold roles" in question.text
    assert "<bdi>abyss</bdi>" in question.text
    for unanswered in (question, editor.choose(question)):
        assert 'name="previewed"' not in unanswered.text

    assert "Ignored column 2 “Type”" in editor.choose(question, role="none").text
    preview = editor.choose(question, role="2")
    assert "words from column 1 “Word”, roles from column 2 “Type”" in preview.text
    assert "skipped.csv?sheet=Mine&amp;role=2" in preview.text
    address = f"{preview.request['PATH_INFO']}skipped.csv"
    assert b"cat" in editor.get(address, preview.wsgi_request.GET).getvalue()
    editor.confirm(preview)
    assert [roles(english)[row[0]] for row in TYPED[1:]] == ["answer", "guess", "removed"]


@pytest.mark.parametrize(
    "content",
    [
        "My list\n\nrank;word;role\n1;house;answer\n2;crane;guess",
        "word\nhouse\ncrane (bird)",
        "house,crane\naback,abbey",
        "house,4\ncrane,3",
        "2\nhouse/S\ncrane/S",
        '[{"n": 1, "word": "house", "role": "answer"}]',
    ],
)
def test_the_choices_that_a_preview_shows_read_the_file_the_same_way(editor, english, content):
    preview = editor.upload(english, content)
    again = editor.get(preview.request["PATH_INFO"], fields_of(preview, "preview"))
    assert counts(again) == counts(preview)
    assert again.context["report"].digest == preview.context["report"].digest


def test_answering_one_question_does_not_answer_the_next(editor, english):
    first = editor.upload(english, "Answers,Guesses,Type\nhouse,aback,answer\ncrane,abbey,guess")
    assert "seems to hold roles" in editor.choose(first, word="1").text


def test_a_changed_choice_is_previewed_even_if_import_is_pressed(editor, english):
    before = contents(english)
    again = editor.confirm(editor.upload(english, "word,synonym\nhouse,abode"), word="2")
    assert "ABODE" in again.text
    assert contents(english) == before


def test_a_wrong_choice_in_the_preview_keeps_the_upload(editor, english):
    preview = editor.upload(english, "word,count\nhouse,4\n")
    wrong = editor.choose(preview, word="2")
    assert "no usable word" in wrong.text
    assert "1 added" in editor.confirm(editor.choose(wrong, word="1")).text


def test_the_command_refuses_with_the_first_rows_until_it_is_told(english, file):
    before, path = contents(english), file(workbook(One=TWO_LISTS, Two=TYPED))
    with pytest.raises(CommandError, match=r"(?s)“Accepted words”.*crane \| aback.*--word-column"):
        command("import_words", "en", path, "--sheet", "One")
    assert contents(english) == before
    options = ["--sheet=Two", "--header=1", "--word-column=Word", "--role-column=2"]
    assert "4  abyss | removed" in command("import_words", "en", path, *options, "--dry-run")
    command("import_words", "en", path, *options, "--spelling-column=none", "--answers")
    assert [roles(english)[row[0]] for row in TYPED[1:]] == ["answer", "guess", "removed"]
