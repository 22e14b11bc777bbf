"""Definitions: shipped, edited, imported and exported, and how they reach a finished game."""

import csv
import io
import re
from html import unescape

import pytest

from games.dictionaries import changes, exports, shipped
from games.dictionaries.reading import Choices, read
from games.engine.alphabets import from_letters
from games.models import Dictionary, Game
from games.play import board
from tests.dictionaries.editing import WORDS, command, counts, fields_of
from tests.playing import make_dictionary, statements

PLANT = "(botany) a living organism lacking the power of locomotion"


def shown(html):
    found = re.search(r"data-definition[^>]*>([^<]*)</p>", html)
    return found and unescape(found[1])


def exported(dictionary):
    rows = csv.DictReader(io.StringIO(exports.words(dictionary=dictionary, as_csv=True)))
    return {row["word"]: row["definition"] for row in rows if row["definition"]}


def own(dictionary):
    return dict(dictionary.words.exclude(definition=None).values_list("text", "definition"))


def define(editor, dictionary, word, text):
    address = f"{WORDS}{dictionary.words.get(text=word).pk}/change/"
    fields = fields_of(editor.get(address), "word_form")
    return editor.post(address, fields | {"definition": text})


@pytest.fixture
def german(db):
    return make_dictionary("de", "Deutsch", answers=["Apfel", "Birne", "Köche"])


def test_nearly_every_shipped_answer_has_one_short_inoffensive_line():
    english, defined = shipped.find("en"), shipped.definitions("en")
    answers = set(map(english.alphabet.fold, english.read("answers.txt").split()))
    assert defined.keys() <= answers
    assert len(defined) > 0.95 * len(answers)
    assert max(map(len, defined.values())) <= 160
    rude = r"\bsexual|fuck|slur\b|offensive (term|name)|genital|prostitut|Eskimo|\(\d{4}-\d{4}\)"
    assert [word for word, line in defined.items() if re.search(rude, line)] == []


@pytest.mark.parametrize(
    ("word", "part"),
    [("tiger", "feline"), ("spade", "shovel"), ("wrote", "write: "), ("geese", "goose: ")],
)
def test_the_sense_is_the_everyday_one_and_a_form_leads_to_its_base(word, part):
    assert part in shipped.definitions("en")[word]


@pytest.mark.parametrize("kind", ["word-code", "secret-word"])
def test_the_definition_comes_only_with_the_end(player, kind):
    game = player.start(kind)
    assert "organism" not in player.guess(game, "stare").text + player.board(game)
    assert shown(player.guess(game, "plant").text) == PLANT


def test_the_whole_ending_is_one_statement(player):
    game = Game.objects.get(pk=player.win_in(1).pk)
    board.of(game)
    assert len(statements(lambda: board.ending(game))) == 1


def test_an_editor_rewrites_clears_and_restores_a_definition(editor, english, player):
    game = player.win_in(1)
    define(editor, english, "plant", " <b>green</b>\t& growing ")
    assert shown(player.board(game)) == "<b>green</b> & growing"
    assert "<b>green" not in editor.get(WORDS, {"q": "plant"}).text
    assert "at most 200 characters" in define(editor, english, "plant", "x" * 201).text

    define(editor, english, "plant", "")
    assert shown(player.board(game)) is None
    assert "data-meaning>Meaning</a>" in player.board(game)

    define(editor, english, "plant", PLANT)
    assert (shown(player.board(game)), own(english)) == (PLANT, {})


def test_an_upgrade_brings_definitions_and_keeps_an_editors(editor, ship, words_dir, settings):
    ship(answers="plant stare store")
    shipped.load_changed()
    dictionary = Dictionary.objects.get()
    define(editor, dictionary, "plant", "mine")
    ship(answers="stare store", offensive="plant")
    (words_dir / "en" / "definitions.txt").write_text("plant\ttheirs\nstare\tlook\n")
    settings.WORDS_DIR = words_dir.rename(words_dir.with_name("next-release"))
    shipped.load_changed()
    assert exported(dictionary) == {"plant": "mine", "stare": "look"}
    assert dictionary.words.get(text="plant").role == "never-suggested"


def test_a_column_of_definitions_changes_nothing_else(editor, german):
    rows = "Wort;Bedeutung\nApfel;„rund“, und süß\nBirne;\nTisch;ein Möbel\n"
    preview = editor.upload(german, rows.encode("cp1252"), name="list.csv")
    assert counts(preview).items() >= {"added": 1, "changed": 1, "unchanged": 1}.items()
    assert "Given a new definition" in preview.text
    editor.confirm(preview)
    assert own(german) == {"apfel": "„rund“, und süß", "tisch": "ein Möbel"}
    assert german.words.get(text="apfel").role == "answer"


def test_a_column_without_a_heading_is_read_only_if_chosen(german, file):
    path = file("Apfel - eine Frucht\nBirne - noch eine Frucht\n")
    command("import_words", "de", path)
    assert own(german) == {}
    command("import_words", "de", path, "--definition-column", "2")
    assert own(german) == {"apfel": "eine Frucht", "birne": "noch eine Frucht"}


def test_a_long_or_garbled_definition_is_reported_and_its_word_is_read():
    data = f'word,meaning\nplant,{"x " * 101}\nstare,lÃ¤sst\nstore,"a\nshop"\n'.encode()
    reading = read(data, name="list.csv", folding="plain")
    assert (len(reading.entries), reading.definitions) == (3, {"store": "a shop"})
    long, garbled = map(str, reading.notices)
    assert "longer than 200" in long
    assert "garbled letters" in garbled
    assert "line 3" in garbled
    unread = Choices(definition="none")
    assert not read(data, name="a.csv", folding="plain", choices=unread).notices


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_export_imports_back_and_runs_nothing_in_a_spreadsheet(editor, german, file, form):
    texts = {"apfel": '=1+1;-2, "so"', "birne": "'tis #1; שלום", "koche": "FALSE"}
    for word, text in texts.items():
        define(editor, german, word, text)
    assert exported(german)["apfel"] == "'=1+1;'-2, \"so\""
    exports.save(german.pk, form, path := file("", f"words.{form}"))
    german.words.update(definition=None)
    command("import_words", "de", path)
    assert own(german) == texts


def test_importing_an_export_leaves_shipped_definitions_to_upgrades(english, file):
    exports.save(english.pk, "csv", path := file("", "words.csv"))
    assert exported(english)["plant"] == PLANT
    assert "0 added, 0 changed" in command("import_words", "en", path)
    assert own(english) == {}


def test_a_definition_outlasts_a_change_of_alphabet(editor, german):
    for word in ("apfel", "koche"):
        define(editor, german, word, f"zu {word}")
    for letters in ("abcdefghijlmnopqrstuvwxyz", "abcdefghijklmnoöpqrstuvwxyz"):
        changes.change_alphabet(dictionary=german, alphabet=from_letters(letters), by=None)
    assert own(german) == {"apfel": "zu apfel", "köche": "zu koche"}
