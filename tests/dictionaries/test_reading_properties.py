import contextlib
import json
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from games.dictionaries.reading import Choices, WordFileError, read
from games.dictionaries.reading.results import ROLES
from games.engine.alphabets import A_TO_Z
from tests.dictionaries.test_reading_workbooks import workbook

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)
one_of = st.sampled_from

ORDINARY = ["plant", "crane", "abbey", "cafés", "crème", "señor", "ações", "cœur", "zebra", "école"]
TRICKY = ["false", "words", "title", "count", "total", "guess", "woord"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def saved(draw, lines):
    encoding = draw(one_of(ENCODINGS))
    form = "NFC" if encoding == "cp1252" else draw(one_of(["NFC", "NFD"]))
    end = draw(one_of(["\n", "\r\n", "\r"]))
    text = end.join(lines) + draw(one_of(["", end, end * 2]))
    return unicodedata.normalize(form, text).encode(encoding)


def laid_out(draw, words):
    shape = draw(one_of(["list", "grid", "table", "json", "hunspell"]))
    if shape == "json":
        return json.dumps(words, ensure_ascii=draw(st.booleans()), indent=1).split("\n")
    if shape == "hunspell":
        return [str(len(words)), *(f"{word}/AB" for word in words)]
    wrap = draw(one_of(["{}", '"{}"', "'{}'", " {} ", "“{}”", "{}\u00a0"]))
    cells = [wrap.format(word) for word in words]
    mark = draw(one_of([",", ";", "\t", ", "]))
    top = draw(one_of([[], ["# words, mostly"], ["Great words for games", ""]]))
    if shape == "list":
        header = draw(one_of([[], ["word"], ["Palabra"], ["WOORD", "-----"]]))
        return top + header + [cell + draw(one_of(["", " # about, right"])) for cell in cells]
    if shape == "grid":
        width = draw(st.integers(2, 12))
        return top + [mark.join(cells[at : at + width]) for at in range(0, len(cells), width)]
    header = draw(one_of([[], [["words", "count", "class"]], [["Wort", "Anzahl", "Art"]]]))
    rows = header + [[cell, str(90 - at), "noun"] for at, cell in enumerate(cells)]
    order = draw(st.permutations(range(3)))
    return top + [mark.join(row[at] for at in order) for row in rows]


@seeded
@given(st.data())
def test_a_list_survives_any_way_of_saving_it(data):
    draw = data.draw
    words = draw(st.lists(one_of(ORDINARY), min_size=3, unique=True))
    words += draw(st.lists(one_of(TRICKY), max_size=3, unique=True))
    case = draw(one_of([str.lower, str.upper, str.title]))
    content = saved(draw, laid_out(draw, [case(word) for word in words]))
    reading = read(content, name=draw(one_of(["", "a.txt", "a.csv"])), folding="plain")
    assert [entry[:3] for entry in reading.entries] == [
        (A_TO_Z.fold(word), word, None) for word in words
    ]


@seeded
@given(st.data())
def test_an_export_survives_a_trip_through_a_spreadsheet(data):
    draw = data.draw
    spellings = draw(st.lists(one_of([*ORDINARY, *TRICKY, "Bäume"]), min_size=1, unique=True))
    entries = [(A_TO_Z.fold(spelling), spelling, draw(one_of(ROLES))) for spelling in spellings]
    order = draw(st.permutations(range(3)))
    rows = [[row[at] for at in order] for row in [("word", "spelling", "role"), *entries]]
    if mark := draw(one_of([",", ";", "\t", None])):
        content = saved(draw, [mark.join(row).replace("false", "FALSE") for row in rows])
    else:
        content = workbook(Words=[[cell != "false" and cell for cell in row] for row in rows])
    reading = read(content, name="export.csv", folding="plain")
    assert [entry[:3] for entry in reading.entries] == entries


PIECES = [
    *"\n\n\n,;\t \"'#/[]{}:|-1é\x85",
    "plant",
    "word",
    "words",
    "role",
    "---",
    "sep=",
    "\\ud800",
]


@seeded
@given(st.lists(one_of(PIECES), max_size=30), one_of(["a.txt", "a.json", "a.dic", "a.csv"]))
def test_any_text_gives_five_letter_words_or_a_refusal(pieces, name):
    with contextlib.suppress(WordFileError):
        reading = read("".join(pieces).encode(), name=name, folding="plain")
        assert all(len(entry.word) == 5 for entry in reading.entries)
        assert all(entry.word == A_TO_Z.fold(entry.spelling) for entry in reading.entries)


@seeded
@given(
    st.lists(st.lists(one_of(["plant", "word", "role", "guess", "7", "", False]), max_size=4)),
    st.tuples(*[one_of(["", "", "1", "2", "3", "none", "all", "word"])] * 4),
)
def test_any_choices_give_words_of_the_table_or_a_refusal(rows, chosen):
    with contextlib.suppress(WordFileError):
        data, choices = workbook(Words=rows), Choices("", *chosen)
        reading = read(data, name="a.xlsx", folding="plain", language="es", choices=choices)
        for entry in reading.entries:
            assert (entry.word != "falso" and entry.word) in rows[entry.line - 1]
