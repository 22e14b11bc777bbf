"""The Spanish dictionary of release 1.0.0, which has no Ñ, through an upgrade."""

import lzma
import re
import sqlite3
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from games.dictionaries import editions, shipped
from games.engine.alphabets import A_TO_Z, known
from games.models import Dictionary, Game, Role, sql
from tests.dictionaries.editing import WORDS, contents, roles
from tests.playing import Visitor

DUMP = Path(__file__).parents[1] / "releases" / "1.0.0" / "sqlite.sql.xz"
# Both as release 1.0.0 gives them: the edition, and the candidates after each row of ROWS.
DIGEST, LEFT = "f72538ff6e1682b201cf28a323db28b8", ["225", "104", "24"]
ROWS = ["sueño", "señal", "cañas", "libro"]


@cache
def released_words():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(lzma.decompress(DUMP.read_bytes()).decode())
        return database.execute(
            "SELECT text, role, spelling FROM games_word JOIN games_dictionary AS d "
            "ON d.id = dictionary_id WHERE language = 'es'"
        ).fetchall()


@pytest.fixture
def spanish(db):
    dictionary = Dictionary.objects.create(
        language="es", name="Español", is_active=True, upgrades="all", shipped_digest="1.0.0"
    )
    spellings = {text: spelling for text, _, spelling in released_words()}
    for role in Role:
        texts = [text for text, stored, _ in released_words() if stored == role]
        sql.put_words(dictionary.pk, texts, role=role, spellings=spellings, edited=False)
    import_module("games.migrations.0004_shipped_settings").remember_shipped_settings(apps, None)
    return dictionary


def upgrade(dictionary):
    shipped.load(shipped.find("es"))
    dictionary.refresh_from_db()


def test_an_untouched_dictionary_becomes_what_a_new_site_gets(spanish):
    upgrade(spanish)
    assert spanish.alphabet == known("es")
    wanted = shipped.find("es").words()
    assert contents(spanish) == sorted((text, *word) for text, word in wanted.items())
    assert [roles(spanish)[word] for word in ("sueño", "sueno")] == ["answer", "guess"]


def test_an_editors_words_and_keyboard_are_kept(spanish, editor):
    editor.set_role("make_removed", "senal")
    editor.set_role("make_answer", "ninos")
    editor.post(f"{WORDS}add/", {"dictionary": spanish.pk, "spelling": "ñoqui", "role": "answer"})
    respelt = spanish.words.get(text="senor")
    editor.post(f"{WORDS}{respelt.pk}/change/", {"spelling": "Señor", "role": "guess"})
    Dictionary.objects.update(layout="azerty")
    upgrade(spanish)
    assert sorted(spanish.words.filter(edited=True).values_list("text", "role", "spelling")) == [
        ("niños", "answer", "niños"),
        ("señal", "removed", "señal"),
        ("señor", "guess", "Señor"),
        ("ñoqui", "answer", "ñoqui"),
    ]
    assert "senal" not in roles(spanish)
    assert spanish.alphabet.keys == "azertyuiop qsdfghjklmñ wxcvbn"
    upgrade(spanish)
    assert spanish.alphabet.keys == "azertyuiop qsdfghjklmñ wxcvbn"


def test_answers_that_are_left_alone_get_the_letter_and_no_company(spanish, editor):
    editor.import_(spanish, "libro\nsueño\n", "replace-the-answers")
    upgrade(spanish)
    assert editions.current("es").answers == ("libro", "sueño")
    assert roles(spanish)["otoño"] == "guess"


def test_a_dictionary_that_upgrades_may_not_change_waits_until_asked(spanish, editor):
    Dictionary.objects.update(upgrades="none")
    upgrade(spanish)
    assert (spanish.alphabet, editions.current("es").digest) == (A_TO_Z, DIGEST)
    editor.configure(spanish, upgrades="all")
    assert (spanish.alphabet, roles(spanish)["sueño"]) == (known("es"), "answer")


def test_an_earlier_game_and_challenge_play_on_and_are_reviewed_as_they_were(spanish):
    player, friend = Visitor(), Visitor()
    game = player.play(ROWS[:1], secret="libro")
    link = player.post("/challenges/new/", {"word": "sueño"}).url
    upgrade(spanish)

    for word in ROWS[1:]:
        assert player.guess(game, word).status_code == 200
    assert [guess.word for guess in game.guesses.all()] == ["sueno", "senal", "canas", "libro"]
    assert 'data-key="ñ"' not in player.board(game)
    review = player.get(f"{game.get_absolute_url()}review/").text
    assert re.findall(r'data-left="(\d+)"', review)[:3] == LEFT

    taken = Game.objects.get(pk=friend.post(link).url.split("/")[2])
    friend.guess(taken, "SUEÑO")
    assert 'data-secret="sueno"' in friend.board(taken)
    assert {game.edition_id, taken.edition_id} == {DIGEST}
    assert 'data-key="ñ"' in player.board(player.start(secret=None))
