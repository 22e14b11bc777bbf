"""What an alphabet does with folds, final forms, vowel signs and apostrophes."""

import re
from dataclasses import replace

import pytest
from django.core.management import CommandError

from games.dictionaries import editions, unknown_words
from games.engine.alphabets import A_TO_Z, Alphabet
from games.models import Dictionary, Role, Word
from games.models.dictionaries import SetAsideWord
from tests.dictionaries.editing import (
    DICTIONARIES,
    REFUSED,
    WORDS,
    alphabet_parts,
    command,
    contents,
    roles,
)
from tests.playing import Visitor, make_dictionary, make_foreign

NO_W = Alphabet(A_TO_Z.letters.replace("w", ""), "qertyuiop asdfghjkl zxcvbnm", folds="w=v")


def speaker(language):
    return Visitor(headers={"Accept-Language": language})


@pytest.fixture
def without_w(db):
    return make_dictionary("sv", "Svenska", answers=["kaffe"], own_alphabet=NO_W.as_data())


def test_a_fold_holds_in_words_with_and_without_an_accent(without_w, file):
    command("import_words", "sv", file("watts\nWÉBER\n"), "--answers")
    assert contents(without_w)[1:] == [("vatts", "answer", "watts"), ("veber", "answer", "wéber")]
    assert speaker("sv").play(["WATTS"], secret="vatts").status == "won"


def test_a_final_form_stands_for_its_letter_in_a_word_without_an_accent():
    alphabet = replace(NO_W, folds="", finals="v=w")
    assert alphabet.fold(alphabet.show("aktiv")) == "aktiv"


def test_a_word_set_aside_while_its_fold_was_ignored_can_be_brought_back(editor, without_w):
    SetAsideWord.objects.create(dictionary=without_w, spelling="watts", role="guess", edited=True)
    editor.change_alphabet(without_w)
    assert roles(without_w) == {"kaffe": "answer", "vatts": "guess"}


@pytest.mark.parametrize("syrup", ["סירופ", "סִירוֹפּ"])
def test_a_word_spelt_without_a_final_form_is_shown_without_it(editor, english, file, syrup):
    output = command("add_dictionary", "he", "עברית", file(f"{syrup}\nמשותף\nשולחן\n"))
    assert "Added as answer: משותף, סירופ, שולחן." in output
    visitor = speaker("he")
    game = visitor.play(["משותף", "סירופ"], secret="סירופ")
    board = visitor.board(game)
    assert re.findall(r"data-spoken>(\w+):", board) == ["משותף", "סירופ"]
    editor.set_role("make_guess", "סירופ")
    history = editor.history(Dictionary.objects.get(language="he"))
    assert "Set סירופ to" in history
    others = [visitor.get(path).text for path in ("/stats/", f"/games/{game.pk}/review/")]
    for page in (board, history, *others):
        assert "סירוף" not in page


def test_a_list_that_writes_no_final_forms_is_shown_with_them(english, file):
    command("add_dictionary", "he", "עברית", file("משותפ\nשולחנ\n"))
    lexicon = editions.current("he")
    assert list(map(lexicon.display, lexicon.answers)) == ["משותף", "שולחן"]


def test_a_refused_guess_is_accepted_as_the_editor_was_shown_it(editor):
    make_foreign("he")
    unknown_words.count(language="he", word="משותפ")
    assert "משותף" in editor.get(REFUSED).text
    editor.act(REFUSED, "accept", unknown_words.still_missing())
    assert editions.current("he").display("משותפ") == "משותף"


HINDI = "अधिकारियों\nसमाचारपत\nजानकारियाँ\nमहाभारत\nनगरपालिका\nकिताब\n"


@pytest.mark.parametrize(
    ("script", "content", "options"),
    [
        ("Devanagari", HINDI, []),
        ("Devanagari", HINDI, ["--letters", "अधकरयसमचपतजनहभगलब"]),
        ("Devanagari", "किताब\nसरकार\nबारिश\n", []),  # Five characters, and fewer letters.
        ("Devanagari", "word,count\nकिताब,3\nसरकार,2\nबारिश,1\n", []),
        ("Bengali", "বাংলাদেশি\nকলকাতায়\n", []),
        ("Tamil", "வணக்கம்\nபுத்தகம்\n", []),
        ("Thai", "หนังสือ\nนักเรียน\n", []),
        ("Sinhala", "පුස්තකාලය\n", []),
        ("Thaana", "ދިވެހިބަސް\n", []),
    ],
)
def test_a_list_whose_vowels_are_signs_is_refused(english, file, script, content, options):
    with pytest.raises(CommandError, match=f"{script} writes vowels as signs"):
        command("add_dictionary", "xx", "Other", file(content), *options)
    assert list(Dictionary.objects.all()) == [english]


@pytest.mark.parametrize(
    "content", ["مَدْرَسَة\nمكتبة\n", "ბავშვი\nწიგნი\n", "ありがとう\nこんにちは\n"]
)
def test_scripts_whose_words_need_no_signs_are_taken(english, file, content):
    assert "is switched on" in command("add_dictionary", "xx", "Other", file(content))


def test_the_admin_refuses_such_a_list_however_its_alphabet_is_made(editor, english):
    editor.post(f"{DICTIONARIES}add/", {"name": "Hindi", "language": "hi"})
    hindi = Dictionary.objects.get(language="hi")
    assert "Devanagari writes vowels as signs" in editor.upload(hindi, HINDI).text
    preview = editor.upload(hindi, "plant\ngiant\nzebra\nमहाभारत\n")
    preview = editor.choose(preview, **alphabet_parts(letters="महभरत", keys="", folds=""))
    assert "Devanagari writes vowels as signs" in preview.text
    assert 'name="previewed"' not in preview.text


def test_a_stored_dictionary_without_its_vowels_is_played_but_loses_no_more(editor, file):
    alphabet = Alphabet("अधकरयमहभतनगपल", "अधकरयम हभतनगपल").as_data()
    hindi = make_dictionary("hi", "Hindi", answers=["महाभारत"], own_alphabet=alphabet)
    assert speaker("hi").play(["महाभारत"], secret="महभरत").status == "won"
    export = file(command("export_words", "hi", "--csv"))
    assert "1 unchanged" in command("import_words", "hi", export, "--replace")

    with pytest.raises(CommandError, match="vowels as signs"):
        command("import_words", "hi", file("अधिकारियों"))
    word = {"dictionary": hindi.pk, "spelling": "अधिकारियों", "role": Role.GUESS}
    assert "vowels as signs" in editor.post(f"{WORDS}add/", word).text
    assert Word.objects.count() == 1


@pytest.mark.parametrize("apostrophe", "'’\u02bc")
def test_no_apostrophe_is_taken_for_a_letter_that_the_alphabet_lacks(english, file, apostrophe):
    words = file(f"книга\nм{apostrophe}ясо\nм{apostrophe}ята\n")
    output = command("add_dictionary", "uk", "Українська", words)
    assert "1 added, 0 changed, 0 removed, 0 unchanged, 2 skipped" in output
    assert "alphabet lacks" not in output


def test_an_alphabet_may_have_the_apostrophe_as_a_letter(english, file):
    command("add_dictionary", "uk", "Українська", file("м\u02bcясо"), "--letters", "мосяʼ")
    assert editions.current("uk").answers == ("м\u02bcясо",)
