"""Slow work gives way to play."""

import math
import sys
import threading
from types import SimpleNamespace

import pytest

from games import background
from games.coach import hints
from games.engine import priority
from games.engine.priority import Rank, running
from games.engine.rules import WORD_CODE
from games.engine.solver import Solver
from games.views import game as game_views
from games.views.coach import turns
from tests.coaching import hint
from tests.playing import ANSWERS, GUESSES, statements

SOON = 10


@pytest.fixture
def paused(monkeypatch):
    """Set when any work pauses. Neither pauses nor requests then run out by the clock."""
    event, is_clear = threading.Event(), priority._is_clear
    monkeypatch.setattr(priority, "_is_clear", lambda: is_clear() or event.set())
    monkeypatch.setattr(priority, "LONGEST_PAUSE", 60)
    monkeypatch.setattr(priority, "PATIENCE", 60)
    monkeypatch.setattr(priority, "_CROWD", math.inf)
    return event


@pytest.mark.parametrize("rank", [Rank.PLAY, Rank.COACH])
def test_a_search_in_the_background_stands_still_while_a_request_runs(paused, rank):
    begun, go, found = threading.Event(), threading.Event(), []

    def search():
        begun.set()
        go.wait(SOON)
        found.append(Solver(WORD_CODE, ANSWERS, GUESSES).best_guess([]))

    background.submit("search", search)
    assert begun.wait(SOON)
    with running(rank):
        go.set()
        assert paused.wait(SOON)
        assert not found
    assert background.wait(SOON)
    assert found


@pytest.mark.parametrize("limit", ["LONGEST_PAUSE", "PATIENCE"])
def test_endless_play_does_not_stop_the_work_for_good(paused, monkeypatch, limit):
    monkeypatch.setattr(priority, limit, 0)
    with running(Rank.PLAY):
        background.submit("job", priority.give_way)
        assert background.wait(SOON)


def test_work_of_one_rank_shares_its_tenth_of_the_time(monkeypatch):
    pauses = []
    monkeypatch.setattr(priority._changed, "wait_for", lambda _, pause: pauses.append(pause) or 1)
    others = [Rank.BACKGROUND, Rank.BACKGROUND, Rank.COACH, Rank.PLAY]
    monkeypatch.setattr(priority, "_tasks", dict(enumerate(priority._Task(r, 0) for r in others)))
    with running(Rank.BACKGROUND):
        priority.give_way()
    assert pauses == [3 * priority.LONGEST_PAUSE]


def test_a_worker_is_crowded_only_while_requests_overlap(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(priority, "time", clock)
    monkeypatch.setattr(priority, "_load", priority._Load())
    for _ in range(300):
        with running(Rank.PLAY):
            clock.now += 0.01
        clock.now += 0.001
    assert not priority.is_crowded()
    priority._load.add(0.5)
    assert priority.is_crowded()
    clock.now += 1
    assert not priority.is_crowded()


def test_in_a_crowd_a_hint_waits_for_no_other_and_its_refusal_reads_no_game(player, monkeypatch):
    game = player.play(["stare"])
    monkeypatch.setattr(turns, "is_crowded", lambda: True)
    with turns._solving:
        assert hint(player, game).status_code == 429
        assert not any("games_" in each for each in statements(lambda: hint(player, game)))
    assert hint(player, game).status_code == 200


@pytest.mark.parametrize(("crowded", "status"), [(True, 429), (False, 200)])
def test_only_in_a_crowd_is_a_hint_refused_beside_a_move(player, monkeypatch, crowded, status):
    game = player.play(["stare"])
    monkeypatch.setattr(turns, "is_crowded", lambda: crowded)
    monkeypatch.setattr(turns, "others_playing", lambda: 1)
    assert hint(player, game).status_code == status


def test_jobs_run_in_order_once_each_and_outlive_a_failure(caplog):
    go, done = threading.Event(), []
    assert background.submit("first", lambda: go.wait(SOON) / 0)
    accepted = [background.submit(key, lambda key=key: done.append(key)) for key in "aab"]
    crowd = [background.submit(number, list) for number in range(background.MOST_JOBS)]
    go.set()
    assert background.wait(SOON)
    assert (accepted, done, crowd.count(False)) == ([True, False, True], ["a", "b"], 3)
    assert "The background job first failed" in caplog.text


@pytest.mark.any_database
def test_a_guess_counts_as_play_and_a_hint_does_not(player, monkeypatch):
    ranks, usual = [], sys.getswitchinterval()

    def noting_rank(function):
        def noted(*args, **kwargs):
            ranks.append([task.rank for task in priority._tasks.values()])
            return function(*args, **kwargs)

        return noted

    game = player.start()
    monkeypatch.setattr("games.play.guess", noting_rank(game_views.play.guess))
    monkeypatch.setitem(hints.STEPS, "count", noting_rank(hints.count))
    player.guess(game, "stare")
    hint(player, game, "count")
    assert ranks == [[Rank.PLAY], [Rank.COACH]]
    assert (priority._tasks, sys.getswitchinterval()) == ({}, pytest.approx(usual))
