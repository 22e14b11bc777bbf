"""The limits on a dictionary's size, and on the work that a file can ask for."""

import json
import time
from itertools import islice, product

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.dictionaries import changes, sizes
from games.dictionaries.reading import WordFileError, bounds, read
from games.models import Dictionary, Role
from tests.dictionaries.test_reading_workbooks import workbook

MANY = 3_000_000


@pytest.fixture
def editor_id(db):
    return User.objects.create_user("editor@example.com").pk


def words(count):
    return [*map("".join, islice(product("qxzjk", repeat=5), count))]


def read_text(text):
    return read(text.encode(), name="words.csv", folding="plain")


@pytest.mark.parametrize(
    "text",
    [
        lambda: "plant" + "," * 19_000_000,
        lambda: "," * MANY + "plant",
        lambda: "plant\n" + ("," * 900 + "\n") * (MANY // 900),
        lambda: ("plant" + "," * 900 + "\n") * (MANY // 900),
        lambda: "word,role\nplant,answer\n" + ("," * 900 + "x\n") * (MANY // 900),
        lambda: "plant" + ", " * MANY,
        lambda: "plant" + "\t" * MANY,
    ],
)
def test_empty_cells_take_no_time(text):
    started = time.process_time()
    assert [entry.word for entry in read_text(text()).entries] == ["plant"]
    assert time.process_time() - started < 5  # Read one by one, the fewest take three times this.


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (lambda: "\n" * 19_000_000 + "plant", "too-many-entries"),
        (lambda: "plant" + "\f" * 19_000_000, "too-many-entries"),
        (lambda: "plant" + ",a" * 200_000, "too-many-entries"),
        (lambda: "plant\n" + ",\n" * 60_000, "too-untidy"),
        (lambda: "# a\n" * 60_000 + "plant", "too-untidy"),
        (lambda: "plant" + ",0" * 200_000, "too-untidy"),
        (lambda: "plant,crane\n" * 5 + "slate" + ";" * 600_000, "too-untidy"),
    ],
)
def test_too_many_entries_that_are_no_words_are_refused(monkeypatch, text, code):
    monkeypatch.setattr(bounds, "MOST_ENTRIES", 150_000)
    monkeypatch.setattr(bounds, "MOST_UNTIDY", 50_000)
    with pytest.raises(WordFileError, match="limit of") as refusal:
        read_text(text())
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "write", ["\n".join, ",".join, json.dumps, lambda each: "word,n\n" + ",1\n".join(each)]
)
def test_a_file_is_read_up_to_the_limit_and_no_further(monkeypatch, write):
    monkeypatch.setattr(bounds, "MOST_WORDS", 50)
    assert len(read_text(write(words(50))).entries) == 50
    with pytest.raises(WordFileError, match="limit of 50 five-letter words"):
        read_text(write(words(51)))


def test_an_import_may_fill_a_dictionary_to_the_limit(english, monkeypatch, tmp_path):
    monkeypatch.setattr(sizes, "MOST_WORDS", english.words.count() + 10)
    path = tmp_path / "more.txt"
    path.write_text("\n".join(words(10)))
    call_command("import_words", "en", str(path))
    assert english.words.count() == sizes.MOST_WORDS


def test_sheets_that_are_each_within_the_limit_are_counted_together():
    data = workbook(top=50_000, left=90, **{name: [["plant"]] for name in "ABCDE"})
    with pytest.raises(WordFileError, match="sheets together"):
        read(data, name="list.xlsx", folding="plain")


def test_no_way_in_takes_a_dictionary_past_the_limit(english, editor_id, monkeypatch, tmp_path):
    monkeypatch.setattr(sizes, "MOST_WORDS", english.words.count())
    path = tmp_path / "more.txt"
    path.write_text("\n".join(words(english.words.count() + 1)))
    for command in (["import_words", "en"], ["add_dictionary", "xx", "Test"]):
        with pytest.raises(CommandError, match="past the limit"):
            call_command(*command, str(path))
    assert not Dictionary.objects.filter(language="xx").exists()

    fumes = english.words.filter(text="fumes")
    changes.set_role(words=fumes, role=Role.REMOVED, by=editor_id)
    changes.add_word(dictionary=english, spelling="aaaaa", role=Role.GUESS, by=editor_id)
    with pytest.raises(changes.EditRefused, match="past the limit"):
        changes.add_word(dictionary=english, spelling="bbbbb", role=Role.GUESS, by=editor_id)
    with pytest.raises(changes.EditRefused, match="past the limit"):
        changes.set_role(words=fumes, role=Role.GUESS, by=editor_id)
    assert english.words.exclude(role=Role.REMOVED).count() == sizes.MOST_WORDS


def test_a_dictionary_that_is_already_too_large_can_be_edited_and_shrunk(
    english, editor_id, monkeypatch
):
    monkeypatch.setattr(sizes, "MOST_WORDS", 3)
    for role in (Role.ANSWER, Role.REMOVED):
        assert (
            changes.set_role(words=english.words.filter(text="fumes"), role=role, by=editor_id) == 1
        )
