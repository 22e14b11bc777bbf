"""The limits on a dictionary's size, and on the work that a file can ask for."""

import json
from itertools import islice, product

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.dictionaries import changes, sizes
from games.dictionaries.reading import WordFileError, read, tables
from games.dictionaries.reading import words as collecting
from games.models import Dictionary, Role
from tests.dictionaries.test_reading_workbooks import workbook


@pytest.fixture
def editor_id(db):
    return User.objects.create_user("editor@example.com").pk


def words(count):
    return [*map("".join, islice(product("qxzjk", repeat=5), count))]


def read_text(text):
    return read(text.encode(), name="words.csv", folding="plain")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("\n" * 2000 + "plant", "too-many-entries"),
        ("plant" + "\f" * 2000, "too-many-entries"),
        ("plant" + ",a" * 2000, "too-many-entries"),
        ("plant\n" + "a1\n" * 600, "too-untidy"),
        ("plant" + ",0" * 600, "too-untidy"),
    ],
    ids=range(5),
)
def test_too_many_entries_are_refused_and_empty_cells_do_not_count(monkeypatch, text, code):
    monkeypatch.setattr(tables, "MOST_ENTRIES", 1500)
    monkeypatch.setattr(collecting, "MOST_UNTIDY", 500)
    with pytest.raises(WordFileError, match="limit of") as refusal:
        read_text(text)
    assert refusal.value.code == code
    assert len(read_text("plant" + ", ," * 2000).entries) == 1


@pytest.mark.parametrize(
    "write", ["\n".join, ",".join, json.dumps, lambda each: "word,n\n" + ",1\n".join(each)]
)
def test_a_file_is_read_up_to_the_limit_and_no_further(monkeypatch, write):
    monkeypatch.setattr(collecting, "MOST_WORDS", 50)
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
