"""Adding a language from its list, by command and in the admin."""

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError

from accounts.models import User
from games.dictionaries import editions, unknown_words
from games.engine.alphabets import A_TO_Z, known
from games.models import Dictionary
from tests.dictionaries.editing import (
    DICTIONARIES,
    REFUSED,
    WORDS,
    Staff,
    alphabet_parts,
    command,
    contents,
    counts,
    fields_of,
    roles,
)
from tests.playing import FOREIGN_WORDS, make_dictionary, make_foreign

SWEDISH = FOREIGN_WORDS["sv"].replace(" ", "\n")


@pytest.mark.parametrize(
    ("language", "encoding"), [("sv", "utf-8"), ("tr", "cp1254"), ("ru", "cp1251"), ("he", "utf-8")]
)
def test_a_command_adds_a_language_that_is_played_at_once(player, file, language, encoding):
    words, alphabet = FOREIGN_WORDS[language].split(), known(language)
    output = command("add_dictionary", language, "New", file("\n".join(words).encode(encoding)))
    assert f"Alphabet: {alphabet.letters}\n" in output
    assert "switched off" not in output
    added = Dictionary.objects.get(language=language, is_active=True)
    assert contents(added) == sorted((alphabet.fold(word), "answer", word) for word in words)
    player.cookies["django_language"] = language
    assert player.play([alphabet.upper(words[0])], secret=alphabet.fold(words[0])).status == "won"

    export = command("export_words", language, "--csv")
    assert "0 added, 0 changed, 0 removed, 6 unchanged" in command(
        "import_words", language, file(export), "--replace"
    )


def test_given_letters_and_columns_are_used_and_merges_are_told(english, file):
    table = file("Ett,Två\nhälla,björn\nhålla,smörj\nhalla,kaffe\n")
    letters = f"{A_TO_Z.letters}Ä"
    options = ["--letters", letters, "--header", "1", "--word-column", "Ett"]
    assert "HÅLLA = HALLA" in command("add_dictionary", "SV", "Svenska", table, *options)
    assert editions.current("sv").answers == ("halla", "hälla")


@pytest.mark.parametrize(
    ("language", "name", "content", "options", "cause"),
    [
        ("en", "Other", "plant", [], "a dictionary for “en” already"),
        ("swedish", "Svenska", SWEDISH, [], "code such as sv or pt-br"),
        ("sv", " ", SWEDISH, [], "The name cannot be used"),
        ("sv", "Sv\udce4nska", SWEDISH, [], "not given as UTF-8"),
        ("sv", "x" * 51, SWEDISH, [], "at most 50 characters"),
        ("sv", "Svenska", SWEDISH, ["--letters", "abca"], "Given twice: a"),
        ("sv", "Svenska", SWEDISH, ["--letters", "a-z"], "“-” is not one letter"),
        ("sv", "Svenska", SWEDISH, ["--letters", ""], "2 to 48 letters"),
        ("sv", "Svenska", SWEDISH, ["--letters", "абв"], "no usable word"),
        ("xx", "Other", "ja\nnej", [], "no usable word"),
        ("sv", "Svenska", "word,role\nhälla,guess", [], "has no answers"),
    ],
)
def test_a_refused_command_leaves_nothing(english, file, language, name, content, options, cause):
    with pytest.raises(CommandError, match=cause):
        command("add_dictionary", language, name, file(content), *options)
    assert list(Dictionary.objects.all()) == [english]


def test_no_merge_is_silent(editor, file):
    plain = make_dictionary("sv", "Svenska", answers=["kärna"])
    output = command("import_words", "sv", file(f"{SWEDISH}\nHälla\nkårna"))
    assert "HÄLLA = HÅLLA = HALLA, KÄRNA = KÅRNA. " in output
    assert "Dictionaries, Alphabet" in output
    assert "Merged: HÄLLA = HÅLLA" in editor.history(plain)
    assert "HÄLLA = HÅLLA" in editor.upload(plain, "hålla").text
    assert "one word" not in command("import_words", "sv", file(command("export_words", "sv")))


def test_a_list_in_another_script_is_refused_with_the_remedy(editor, english):
    assert "make a new dictionary" in editor.upload(english, "книга\nгород").text
    assert "that the alphabet lacks: книга" in editor.upload(english, "книга\nzebra").text


@pytest.fixture
def unnamed(editor, english):
    editor.post(f"{DICTIONARIES}add/", {"name": "Unknown", "language": "xx"})
    return Dictionary.objects.get(language="xx")


def test_the_first_file_proposes_the_alphabet_and_changes_nothing(editor, unnamed):
    census = editor.upload(unnamed, SWEDISH, "add-answers").context["letter_counts"]
    assert census.letters[-3:] == [("Å", 1), ("Ä", 1), ("Ö", 2)]
    assert census.alphabet.keys == known("sv").keys
    assert Dictionary.objects.get(language="xx").alphabet == A_TO_Z


def test_an_adjustment_is_previewed_whichever_button_is_pressed(editor, unnamed):
    preview = editor.upload(unnamed, SWEDISH, "add-answers")
    preview = editor.confirm(preview, **alphabet_parts(letters=A_TO_Z.letters + "äö", keys=""))
    assert preview.context["letter_counts"].merges == [["HÅLLA", "HALLA"]]
    assert (counts(preview)["added"], roles(unnamed)) == (5, {})
    editor.confirm(preview, switch_on="on")
    unnamed.refresh_from_db()
    assert (unnamed.is_active, unnamed.alphabet.letters[-3:], len(roles(unnamed))) == (
        True,
        "zäö",
        5,
    )


@pytest.mark.parametrize(
    ("parts", "field", "cause"),
    [
        ({"keys": "qwerty"}, "keys", "Every letter needs a key"),
        ({"folds": "ä=ae"}, "folds", "ä is a letter"),
        ({"capitals": "i"}, "capitals", "not a rule"),
        ({"letters": ""}, "letters", "required"),
        ({"letters": "абв", "keys": "", "folds": ""}, "letters", "no usable word"),
    ],
)
def test_a_bad_part_gets_its_error_and_the_file_waits(editor, unnamed, parts, field, cause):
    preview = editor.upload(unnamed, SWEDISH, "add-answers")
    refused = editor.confirm(preview, **alphabet_parts(**parts))
    assert cause in refused.context["alphabet_form"].errors[field][0]
    assert roles(unnamed) == {}
    assert "6 added" in editor.confirm(preview).text


def test_who_may_only_import_changes_no_alphabet_and_switches_nothing_on(unnamed):
    user = User.objects.create_user("importer@example.com", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=["add_word", "change_word"]))
    importer = Staff(user)
    preview = importer.upload(unnamed, SWEDISH, "add-answers")
    assert importer.confirm(preview, switch_on="on").status_code == 403
    parts = alphabet_parts(letters=known("sv").letters, keys="", direction="ltr")
    importer.confirm(preview, **parts)
    unnamed.refresh_from_db()
    assert (unnamed.alphabet, "halla" in roles(unnamed)) == (A_TO_Z, True)


def test_words_are_listed_and_exported_in_the_alphabets_order(editor):
    words = ["zebra", "årets", "ägare", "öarna"]
    swedish = make_dictionary("sv", "Svenska", answers=words, own_alphabet=known("sv").as_data())
    assert editor.listed(WORDS, dictionary__id__exact=swedish.pk) == words
    assert editor.listed(WORDS, dictionary__id__exact=swedish.pk, o="-1") == words[::-1]
    assert command("export_words", "sv").split() == words


@pytest.mark.parametrize(
    ("search", "found"),
    [("BALIK", ["balık"]), ("HÅL", ["hålla"]), ("АКТЁ?", ["актер"]), ("ילדים", ["ילדימ"])],
)
def test_each_dictionary_folds_a_search_its_own_way(editor, search, found):
    for language in ("tr", "sv", "ru", "he"):
        make_foreign(language)
    assert editor.listed(WORDS, q=search) == found


def test_turkish_capitals_hold_in_forms_lists_and_history(editor):
    turkish = make_foreign("tr")
    editor.post(f"{WORDS}add/", {"dictionary": turkish.pk, "spelling": "IŞIĞI", "role": "guess"})
    assert turkish.words.get(role="guess").spelling == "ışığı"
    unknown_words.count(language="tr", word="deniz")
    unknown_words.count(language="tr", word="waltz")  # From a game on an older alphabet.
    assert editor.listed(REFUSED) == ["deniz"]
    assert "DENİZ" in editor.get(REFUSED).text
    editor.act(REFUSED, "accept", unknown_words.still_missing())
    editor.set_role("make_guess", "kitap")
    assert all(word in editor.history(turkish) for word in ("IŞIĞI", "DENİZ", "KİTAP"))


@pytest.mark.parametrize(
    "change",
    [{"first": "3"}, alphabet_parts(keys="åäö qwertyuiop asdfghjkl zxcvbnm")],
    ids=["a choice", "the alphabet"],
)
def test_an_import_that_must_be_previewed_again_says_so_and_keeps_the_tick(editor, unnamed, change):
    preview = editor.upload(unnamed, SWEDISH, "add-answers")
    again = editor.confirm(preview, switch_on="on", **change)
    assert "Nothing is imported yet" in again.text
    assert roles(unnamed) == {}
    assert "Switched on: Unknown." in editor.confirm(again).text


def test_a_choice_that_changes_nothing_does_not_hold_up_the_import(editor, unnamed):
    preview = editor.upload(unnamed, SWEDISH, "add-answers")
    done = editor.confirm(preview, switch_on="on", first="6")
    assert "Switched on: Unknown." in done.text


def test_the_tick_outlasts_every_button_of_the_preview_until_it_is_cleared(editor, unnamed):
    def is_ticked(page):
        return "switch_on" in fields_of(page, "preview")

    preview = editor.upload(unnamed, SWEDISH, "add-answers")
    assert not is_ticked(preview)
    assert is_ticked(editor.confirm(preview, switch_on="on", **alphabet_parts(keys="qwerty")))
    assert is_ticked(editor.confirm(preview, switch_on="on", header="99"))
    assert is_ticked(editor.press(preview, switch_on="on", previewed="outdated"))
    ticked = editor.choose(preview, switch_on="on")
    assert is_ticked(ticked)
    editor.confirm(ticked, switch_on=[])
    unnamed.refresh_from_db()
    assert (unnamed.is_active, len(roles(unnamed))) == (False, 6)
