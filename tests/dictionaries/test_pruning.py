"""Editions that nothing uses are deleted."""

import pytest
from django.db import connection, models

from games import play
from games.challenges import actions
from games.coach import solvers
from games.dictionaries import editions, pruning
from games.dictionaries.pruning import prune_editions
from games.engine.rules import WORD_CODE
from games.models import Edition, Player


@pytest.fixture(autouse=True)
def _at_once(monkeypatch, settings, tmp_path):
    monkeypatch.setattr(pruning, "GRACE_SECONDS", 0)
    settings.DATA_DIR = tmp_path


def edit(dictionary, word):
    with editions.editing(dictionary):
        dictionary.words.create(text=word, spelling=word)
    return editions.latest(dictionary)


def stored():
    return set(Edition.objects.values_list("digest", flat=True))


def start(lexicon):
    return play.start(player_id=Player.objects.create().pk, kind="word-code", lexicon=lexicon)


def test_only_unused_editions_go_and_their_openers_with_them(player, english):
    game = player.start()
    unused, challenged, current = (edit(english, word) for word in ("aaaaa", "bbbbb", "ccccc"))
    actions.challenge_with_word(
        player_id=game.player_id, kind="word-code", lexicon=challenged, word="plant"
    )
    for lexicon in (unused, current):
        solvers.for_edition(WORD_CODE, lexicon.digest).best_guess([])
    assert (prune_editions(), prune_editions()) == (1, 0)
    assert stored() == {game.edition_id, challenged.digest, current.digest}
    [opener] = pruning.openers_folder().iterdir()
    assert current.digest in opener.name
    editions.load.cache_clear()
    assert player.guess(game, "stare").status_code == 200


def test_a_game_that_starts_during_the_prune_keeps_its_edition(english, monkeypatch):
    chosen, _ = editions.latest(english), edit(english, "aaaaa")
    monkeypatch.setattr(pruning, "_let_requests_finish", lambda: start(chosen))
    assert prune_editions() == 0
    assert chosen.digest in stored()


@pytest.mark.django_db(transaction=True)
def test_a_start_that_stalls_past_the_prune_takes_the_new_edition(english):
    chosen, new = editions.latest(english), edit(english, "aaaaa")
    assert prune_editions() == 1
    assert start(chosen).edition_id == new.digest


def test_an_edit_that_is_undone_publishes_the_pruned_edition_again(player, english):
    first, _ = editions.latest(english), edit(english, "aaaaa")
    assert prune_editions() == 1
    with editions.editing(english):
        english.words.filter(text="aaaaa").delete()
    assert player.start().edition_id == first.digest
    assert first.digest in stored()


@pytest.mark.django_db(transaction=True)
def test_a_table_of_a_newer_release_keeps_its_edition(english):
    first, *_ = editions.latest(english), edit(english, "aaaaa"), edit(english, "bbbbb")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE newer (edition varchar(32) REFERENCES games_edition (digest))")
        cursor.execute("INSERT INTO newer VALUES (%s)", [first.digest])
    try:
        assert prune_editions() == 1
        assert first.digest in stored()
    finally:
        with connection.cursor() as cursor:
            cursor.execute("DROP TABLE newer")


def test_rows_that_cascade_do_not_keep_an_edition_and_go_with_it(player, english, monkeypatch):
    game = player.start()
    challenged, _ = edit(english, "aaaaa"), edit(english, "bbbbb")
    made = actions.challenge_with_word(
        player_id=game.player_id, kind="word-code", lexicon=challenged, word="plant"
    )
    monkeypatch.setattr(made._meta.get_field("edition").remote_field, "on_delete", models.CASCADE)
    assert prune_editions() == 1
    assert not type(made).objects.exists()
