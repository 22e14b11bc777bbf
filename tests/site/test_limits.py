import dataclasses
import time

import pytest

from games import limits
from games.models import Game, RefusedWord
from tests.playing import Visitor


@pytest.fixture
def lower(monkeypatch):
    def to_two(name):
        monkeypatch.setattr(limits, name, dataclasses.replace(getattr(limits, name), allowed=2))

    return to_two


def start(**meta):
    return Visitor(**meta).post("/games/new/", {"game": "word-code"}).status_code


def test_a_classroom_behind_one_address_all_get_to_play(english):
    assert {start() for _ in range(60)} == {302}


def test_new_guests_are_limited_by_address_but_old_ones_play_on(player, lower):
    lower("NEW_GUESTS")
    player.start()
    assert [start(), start(), start(REMOTE_ADDR="192.0.2.1")] == [302, 429, 302]
    assert player.start("secret-word")


def test_a_forwarded_address_counts_only_behind_a_trusted_proxy(english, lower, settings):
    lower("NEW_GUESTS")
    assert [start(HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in range(3)] == [302, 302, 429]
    settings.TRUSTED_PROXY_COUNT = 1
    forged = [f"192.0.2.{n}, 2001:db8::{n}" for n in range(3)]
    assert [start(HTTP_X_FORWARDED_FOR=header) for header in forged] == [302, 302, 429]


def test_new_games_are_limited_with_an_explanation_until_the_time_is_up(player, lower, monkeypatch):
    lower("NEW_GAMES")
    player.win_in(1)
    player.win_in(1)
    response = player.post("/games/new/", {"game": "word-code"})
    assert response.status_code == 429
    assert f"Try again in {response['Retry-After']} seconds." in response.text
    assert Game.objects.count() == 2

    later = time.time() + limits.NEW_GAMES.seconds
    monkeypatch.setattr(time, "time", lambda: later)
    assert player.start()


def test_wasted_guesses_are_limited_for_that_player_alone(player, stranger, lower):
    lower("WASTED_GUESSES")
    game = player.play(["stare"])
    attempts = [("qqqqq", 2), ("stare", 1), ("zzzzz", 2), ("stare", 1), ("store", 1)]
    assert [player.guess(game, *a).status_code for a in attempts] == [422, 200, 429, 429, 429]
    assert RefusedWord.objects.count() == 1
    assert stranger.guess(stranger.start(), "qqqqq").status_code == 422


def test_notes_are_limited(player, lower):
    lower("NOTES")
    game = player.play(["stare"])
    assert [player.note(game, "1.1.grey").status_code for _ in range(3)] == [204, 204, 429]
