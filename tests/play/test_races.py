"""Requests that arrive together, each on a connection of its own."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.models import Game
from tests.playing import ANSWERS, Visitor, stored

pytestmark = pytest.mark.django_db(transaction=True)


def together(player, action, items):
    barrier = Barrier(len(items))

    def run(item):
        tab = Visitor()
        tab.cookies.update(player.cookies)
        barrier.wait()
        try:
            return action(tab, item).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as pool:
        return Counter(pool.map(run, items))


def test_twenty_submits_of_one_word_store_one_guess(player):
    game = player.start()
    assert together(player, lambda tab, w: tab.guess(game, w, 1), ["stare"] * 20) == {200: 20}
    assert len(stored(game)) == 1


def test_of_twenty_words_for_one_row_one_is_stored(player):
    game = player.start()
    statuses = together(player, lambda tab, w: tab.guess(game, w, 1), ANSWERS[4:24])
    assert statuses == {200: 1, 409: 19}
    assert len(stored(game)) == Game.objects.get().guesses_used == 1


def test_notes_on_different_tiles_all_survive(player):
    game = player.play(["stare", "store"])
    notes = [f"{row}.{tile}.grey" for row in (1, 2) for tile in range(1, 6)]
    assert together(player, lambda tab, note: tab.note(game, note), notes) == {204: 10}
    assert [colours for _, colours in stored(game)] == [["grey"] * 5] * 2


def test_simultaneous_starts_make_one_game(player):
    player.win_in(1)
    together(player, lambda tab, kind: tab.post("/games/new/", {"game": kind}), ["word-code"] * 8)
    assert Game.objects.filter(status="playing").count() == 1
