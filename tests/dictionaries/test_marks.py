"""Everyday words, rare answers and names: from the shipped lists and editors to a game."""

import random
from collections import Counter

import pytest

from games import play
from games.challenges import actions
from games.coach import positions, solvers
from games.dictionaries import editions, shipped
from games.engine import probing
from games.engine.deduction.teaching import Teacher
from games.engine.rules import WORD_CODE
from games.engine.solver import Options
from games.models import Dictionary, Game, Player
from tests.dictionaries.editing import (
    DICTIONARIES,
    WORDS,
    command,
    contents,
    counts,
    fields_of,
    marks,
    told,
)
from tests.playing import ANSWERS, make_dictionary
from wordcode_site.operating import set_up

EVERYDAY = ["plant", "store", "float", "those", "crash", "crawl", "geese"]


def mark(dictionary, value, words):
    with editions.editing(dictionary):
        dictionary.words.filter(text__in=words).update(mark=value)
    return editions.current(dictionary.language)


@pytest.fixture
def seeded(monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr("secrets.choice", chance.choice)
    monkeypatch.setattr("secrets.randbelow", chance.randrange)


@pytest.mark.parametrize("words", shipped.lists(), ids=lambda words: words.language)
def test_a_shipped_list_has_600_everyday_answers_and_none_of_them_is_rare(words):
    answers, everyday, rare = (
        set(words.read(f"{name}.txt").split()) for name in ("answers", "everyday", "rare")
    )
    assert 600 <= len(everyday) <= max(600, len(answers) * 0.6)
    assert everyday | rare <= answers
    assert not everyday & rare


def test_german_accepts_names_without_suggesting_them_or_taking_offence(db):
    shipped.load(shipped.find("de"))
    german = editions.current("de")
    for name in ("peter", "koeln", "japan", "opels"):
        assert name in german.accepted
        assert name not in german.suggestible
        assert not german.may_offend(name)
    assert german.may_offend("adolf")
    player_id = Player.objects.create().pk
    assert actions.challenge_with_word(
        player_id=player_id, kind="word-code", lexicon=german, word="koeln"
    )


def test_marks_change_a_digest_only_where_they_mean_something(english):
    before = editions.current("en").digest
    assert before == "ca2541fa4088b8f2a6a81d6cf8b6c0f3"  # As release 1.0.0 computes it.
    assert mark(english, "everyday", ["fumes"]).digest == before
    assert mark(english, "everyday", ["plant"]).digest != before
    assert mark(english, "ordinary", ["plant"]).digest == before


def test_too_few_everyday_words_give_way_to_all_the_answers(english):
    assert mark(english, "everyday", EVERYDAY[:2]).everyday == tuple(sorted(ANSWERS))
    assert mark(english, "everyday", EVERYDAY).everyday == tuple(sorted(EVERYDAY))


def test_easy_draws_everyday_words_without_repeats_and_standard_draws_any(english, seeded):
    lexicon = mark(english, "everyday", EVERYDAY)

    def drawn(level):
        players = Player.objects.bulk_create(Player() for _ in range(40))
        start = {"kind": "word-code", "lexicon": lexicon, "level": level}
        return {play.start(player_id=player.pk, **start).secret for player in players}

    assert drawn("easy") == set(EVERYDAY) - {"geese"}
    assert drawn("standard") - set(EVERYDAY)


def test_the_coach_allows_for_an_easy_secret_that_is_not_an_everyday_word(english, player):
    mark(english, "everyday", EVERYDAY)
    game = player.play(["stare", "store"], secret="plait", level="easy")
    seen = positions.of(Game.objects.get(pk=game.pk))
    assert "plait" in seen.answers
    assert "plait" in seen.solver.candidates(seen.rows, seen.options()).words


def test_a_rare_answer_is_drawn_a_tenth_as_often(english, seeded):
    lexicon = mark(english, "rare", ["plait"])
    drawn = Counter(lexicon.draw(["plait", "plant"]) for _ in range(5500))
    assert 420 < drawn["plait"] < 580
    assert lexicon.draw(["plait"]) == "plait"


def test_the_coach_prefers_everyday_words(english):
    rows = WORD_CODE.rows("plant", ["stare", "store", "horde", "fumes", "salet"])

    def best_guess():
        return solvers.for_language(WORD_CODE, "en").best_guess(rows, Options(familiar=True))

    def probe():
        solver = solvers.for_language(WORD_CODE, "en")
        return probing.readable_test(solver, [], Teacher([], {}, ()).knowledge, solver.answers)

    usual_probe = probe()
    assert best_guess() == "plait"
    mark(english, "everyday", set(ANSWERS) - {"plait"})
    assert best_guess() == "plant"
    everyday = mark(english, "ordinary", [usual_probe]).everyday
    assert probe() in everyday


def test_upgrades_keep_the_marks_that_no_editor_has_set(db, ship, editor):
    answers = "plant giant stare store"
    ship(answers=answers, everyday="plant giant", rare="stare", names="paris")
    set_up.upgrade()
    english = Dictionary.objects.get()
    editor.set_role("make_ordinary", "giant")
    ship(answers=answers, everyday="giant store", rare="plant", names="paris", offensive="paris")
    set_up.upgrade()
    assert marks(english) == {"store": "everyday", "plant": "rare"}
    assert editions.current("en").may_offend("paris")


def test_an_editor_marks_one_word_or_many(editor, english):
    address = f"{WORDS}{english.words.get(text='plait').pk}/change/"
    editor.post(address, fields_of(editor.get(address), "word_form") | {"mark": "rare"})
    assert told(editor.set_role("make_everyday", *EVERYDAY)) == "Set 7 words to “Everyday”."
    assert marks(english) == {"plait": "rare"} | dict.fromkeys(EVERYDAY, "everyday")
    assert editor.listed(WORDS, mark__exact="everyday") == sorted(EVERYDAY)
    assert editions.current("en").everyday == tuple(sorted(EVERYDAY))
    assert "Set PLAIT to the mark “Rare”" in editor.history(english)
    asked = editor.act(WORDS, "make_ordinary", english.words.all()[:1], select_across=1)
    assert asked.context["groups"] == [("English", "Everyday", 7), ("English", "Rare", 1)]


def test_marks_outlast_other_imports_and_a_change_of_alphabet(editor, german):
    mark(german, "everyday", ["kaese", "apfel"])
    editor.import_(german, "word,role,spelling\napfel,answer,apfel\n")
    folds = german.alphabet.as_data()["folds"]
    editor.change_alphabet(german, folds="")
    assert "kaese" not in marks(german)
    editor.change_alphabet(german, folds=folds)
    assert marks(german) == {"kaese": "everyday", "apfel": "everyday"}


def test_marks_go_out_in_the_export_and_come_back(editor, english, file):
    mark(english, "everyday", EVERYDAY)
    mark(english, "name", ["pshaw"])
    export = editor.get(f"{DICTIONARIES}{english.pk}/export/?as=csv").getvalue()
    assert export.decode("utf-8-sig") == command("export_words", "en", "--csv")
    other = make_dictionary("en-gb", "British", answers=["plant", "giant"])
    mark(other, "rare", ["giant"])
    command("import_words", "en-gb", file(export), "--replace")
    assert (contents(other), marks(other)) == (contents(english), marks(english))


def test_a_mark_column_changes_only_its_filled_cells(editor, english):
    mark(english, "rare", ["giant"])
    preview = editor.upload(
        english, "Word;Mark\nplant;Everyday\ngiant;\nzebra;rare\nstare;evryday\n"
    )
    assert counts(preview) == {"added": 1, "changed": 1, "removed": 0, "unchanged": 1, "skipped": 1}
    editor.confirm(preview)
    assert marks(english) == {"plant": "everyday", "giant": "rare", "zebra": "rare"}


def test_a_teachers_column_of_marks_is_ignored(english, file):
    assert "2 added" in command("import_words", "en", file("word,mark\nzebra,7\nquilt,9\n"))
