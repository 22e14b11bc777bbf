"""Importing a file that lists words which have since been removed or barred."""

import pytest
from django.core.management import CommandError

from tests.dictionaries.editing import command, contents, counts, marks, roles
from tests.playing import make_dictionary

MODES = [[], ["--answers"], ["--replace"], ["--replace", "--answers"]]


@pytest.fixture
def small(db):
    return make_dictionary("en", "English", answers=["plant", "giant", "cream"], guesses=["fumes"])


def take_out(editor):
    editor.set_role("make_removed", "giant")
    editor.set_role("make_never_suggested", "cream")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("form", [[], ["--csv"]])
def test_an_older_export_brings_no_word_back(editor, small, file, form, mode):
    export = file(command("export_words", "en", *form))
    take_out(editor)
    output = command("import_words", "en", export, *mode)
    assert [roles(small)[word] for word in ("giant", "cream")] == ["removed", "never-suggested"]
    assert "Removed earlier, so left out: GIANT." in output
    assert ("Never suggested, so left that way: CREAM." in output) == bool(
        form or "--answers" in mode
    )
    assert "0 added" in output


def test_asking_for_it_gives_the_exported_dictionary_back(editor, small, file):
    before, export = contents(small), file(command("export_words", "en", "--csv"))
    take_out(editor)
    output = command("import_words", "en", export, "--replace", "--bring-back")
    assert contents(small) == before
    assert "Brought back as answer: GIANT." in output
    assert "left" not in output


def test_the_preview_offers_to_bring_them_back(editor, small):
    before, export = contents(small), command("export_words", "en", "--csv")
    take_out(editor)
    preview = editor.upload(small, export)
    assert counts(preview)["unchanged"] == 4
    assert 'name="bring_back" value="on"' in preview.text
    bringing = editor.press(preview, bring_back="on")
    assert (counts(bringing)["added"], counts(bringing)["changed"]) == (1, 1)
    assert counts(editor.press(bringing, bring_back="")) == counts(preview)
    editor.confirm(editor.choose(bringing))
    assert contents(small) == before


def test_a_word_that_stays_barred_is_not_marked_harmless(editor, small, file):
    take_out(editor)
    command("import_words", "en", file("word,role,mark\ncream,guess,name\n"))
    assert marks(small) == {}


def test_a_file_may_still_remove_a_barred_word_but_not_bar_a_removed_one(editor, small, file):
    take_out(editor)
    command("import_words", "en", file("word,role\ncream,removed\ngiant,never-suggested\n"))
    assert roles(small)["cream"] == roles(small)["giant"] == "removed"


def test_a_word_that_a_release_has_barred_stays_barred(small, ship, file):
    ship(answers="plant", offensive="drats")
    command("import_words", "en", file("word,role\ndrats,answer\n"))
    assert roles(small)["drats"] == "never-suggested"


@pytest.mark.parametrize("role", ["", "answer"])
def test_such_words_take_no_place_among_the_commonest(editor, small, file, role):
    take_out(editor)
    ranked = file(f"word,role,count\ngiant,{role},9\ncream,{role},8\nzebra,,7\nfumes,,6\n")
    command("import_words", "en", ranked, "--first", "1", "--answers", "--replace")
    assert [word for word, role in roles(small).items() if role == "answer"] == ["zebra"]


def test_a_file_whose_answers_are_all_left_out_is_told_how_to_bring_them_back(editor, small, file):
    take_out(editor)
    with pytest.raises(CommandError, match=r"no answers.*--bring-back"):
        command("import_words", "en", file("giant\n"), "--replace", "--answers")
