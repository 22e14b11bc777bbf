import io
import re

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from games.dictionaries import editions
from games.engine.alphabets import A_TO_Z
from games.groups import word_lists
from games.models import Group, Round
from tests.groups.people import Person


def taken(text):
    return [(e.text.lower(), e.meaning) for e in word_lists.items(text, A_TO_Z) if not e.is_heading]


@pytest.mark.parametrize(
    "text",
    [
        "cat\r\nHORSE\r\n\r\n Tiger \r\n",
        "cat, horse, tiger.",
        "cat;horse\ntiger",
        "cat,\nhorse,\ntiger",
        "cat horse tiger",
        "cat horse\ntiger",
        "1. cat\n2) horse\n3 tiger",
        "1.cat 2.horse 3.tiger",
        "1. cat, 2. horse, 3. tiger",
        "1 - cat\n2 - horse\n3 - tiger",
        "a) cat\nb) horse\nc) tiger",
        "• cat\n- horse\n* “tiger”",
        "1\tcat\n2\thorse\n3\ttiger",
        "1.\tcat\n2.\thorse\n3.\ttiger",
        "1,cat\n2,horse\n3,tiger",
        "cat\t12\nhorse\t7\ntiger\t3",
        "cat\thorse\ttiger",
        "Words\ncat\nhorse\ntiger",
        "Animals:\ncat\nhorse\ntiger",
        "Week 3: cat, horse, tiger",
        "No\tWord\n1\tcat\n2\thorse\n3\ttiger",
    ],
)
def test_a_list_is_taken_as_it_comes(text):
    assert taken(text) == [("cat", ""), ("horse", ""), ("tiger", "")]


@pytest.mark.parametrize(
    "text",
    [
        "cat - it purrs, softly\nhorse - Pferd",
        "1. Cat: it purrs, softly\n2. Horse = Pferd",
        "cat – it purrs, softly\nhorse—Pferd",
        "cat (it purrs, softly), horse (Pferd)",
        "cat\tit purrs, softly\nhorse\tPferd",
        'cat\t"it purrs,\nsoftly"\nhorse\tPferd',
        "cat;it purrs, softly\nhorse;Pferd",
        "1. cat (noun) – it purrs, softly\n2. horse (n.): Pferd",
        "English;German\ncat;it purrs, softly\nhorse;Pferd",
        'word,meaning\ncat,"it purrs, softly"\nhorse,Pferd',
        "Spelling\nMeaning\tLevel\tWord\nit purrs, softly\tA\tcat\nPferd\tB\thorse",
    ],
)
def test_a_meaning_stays_with_its_word(text):
    assert taken(text) == [("cat", "it purrs, softly"), ("horse", "Pferd")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat,Katze\nhorse,Pferd", [("cat", "Katze"), ("horse", "Pferd")]),
        ("cat, dog\nhorse, cow", [("cat", ""), ("dog", ""), ("horse", ""), ("cow", "")]),
        (
            "cat\ndog - it barks, loudly\ncow",
            [("cat", ""), ("dog", "it barks, loudly"), ("cow", "")],
        ),
        ("cat, a pet, often\ndog, a friend", [("cat", "a pet, often"), ("dog", "a friend")]),
        ("yes - 1\ntrue -\nfalse - 0", [("yes", "1"), ("true", ""), ("false", "0")]),
        ("house 9120\nwater 8455", [("house", ""), ("water", "")]),
    ],
)
def test_one_shape_is_proposed_for_the_whole_list(text, expected):
    assert taken(text) == expected


def test_a_row_that_mentions_a_word_is_no_heading():
    assert taken("noun\ta naming word\nverb\ta doing word")[0] == ("noun", "a naming word")
    assert len(taken("cat, word, dog\nfish, bird, cow")) == 6


@given(st.text('ab 1.,;:-()"\t\n\r#é•'))
def test_any_text_is_read_without_a_fault(text):
    assert all("\n" not in entry.text for entry in word_lists.items(text, A_TO_Z))


def test_what_is_left_out_is_named_with_its_reason(english):
    text = "Café\nox\nelephants\nice cream\ndon't\ncafe\npshaw\nслово"
    found = word_lists.read(text, editions.latest(english))
    assert found.words == [("cafe", "café", "")]
    assert found.left_out == [
        ("ox", "Not 3 to 8 letters long"),
        ("elephants", "Not 3 to 8 letters long"),
        ("ice cream", "More than one word"),
        ("don't", "Not only letters of this language"),
        ("cafe", "Already in the list"),
        ("pshaw", "It may offend"),
        ("слово", "Not only letters of this language"),
    ]
    assert Person().post("/groups/words/", {"words": text}).text.count("data-left-out") == 7
    assert "Left out: ox (Not 3 to 8 letters long)" in Person().make(text).page


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ox, 12", "no word that can be played"),
        (" ".join(a + b + "x" for a in "abcd" for b in "abcdefgh"), "this list has 32"),
        ("cat " * 3000, "too long"),
    ],
    ids=["none", "many", "long"],
)
def test_a_list_that_makes_no_round_is_explained_and_kept(english, words, message):
    response = Person().post("/groups/new/", {"name": "Owls", "nickname": "Al", "words": words})
    assert (response.status_code, message in response.text) == (422, True)
    assert words in response.text
    assert not Group.objects.exists()


def workbook(*sheets, far=False):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 1, row)
        if far:
            sheet.write(900_000, 3, "far")
    return data.getvalue()


def upload(name, data):
    fields = {"name": "Owls", "nickname": "Al", "language": "de"}
    return Person().post("/groups/new/", fields | {"file": SimpleUploadedFile(name, data)})


FILES = {
    "a.txt": "Bär - bear\r\nTür - door".encode("utf-16"),
    "a.csv": "Wort;Englisch\r\nBär;bear\r\nTür;door".encode("cp1252"),
    "b.csv": "Bär,bear\nTür,door".encode("utf-8-sig"),
    "a.xlsx": workbook([["Read me first"]], [[1, "Bär", "bear"], [2, "Tür", "door"]]),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_previewed_and_then_sent_as_text(english, german, name):
    page = upload(name, FILES[name]).text
    assert (page.count("data-taken"), Group.objects.count()) == (2, 0)
    Person().make(re.search(r"(?s)<textarea.*?>(.*)</textarea>", page)[1], language="de")
    assert Round.objects.get().words == [["baer", "bär", "bear"], ["tuer", "tür", "door"]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.4", "cannot be read"),
        (workbook([["cat"]])[:900], "cannot be read"),
        (workbook([["cat"]], far=True), "too long"),
        (b"cat\n" * 13_000, "The limit is 50 KB"),
        (b"", "no word that can be played"),
    ],
    ids=["pdf", "damaged", "vast", "large", "empty"],
)
def test_a_bad_file_is_explained(english, data, message):
    response = upload("list.xlsx", data)
    assert response.status_code == 422
    assert re.search(f"data-message>[^<]*{message}", response.text)
