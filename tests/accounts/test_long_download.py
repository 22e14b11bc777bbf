"""A download that is too long to hold in memory."""

import json
import tracemalloc
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from accounts import streaming
from games.models import Challenge, Game, Guess


def download(visitor):
    return visitor.get("/accounts/download/")


def add_games(like, count):
    """Three start at each moment, so that batches end among equals."""
    now, own = timezone.now(), {"player_id": like.player_id, "edition_id": like.edition_id}
    games = Game.objects.bulk_create(
        Game(
            **own, kind=like.kind, secret="plant", status="won", started_at=now + timedelta(n // 3)
        )
        for n in range(count)
    )
    Guess.objects.bulk_create(Guess(game=game, number=1, word="plant") for game in games)


@pytest.fixture
def short_pieces(monkeypatch):
    monkeypatch.setattr(streaming, "BATCH", 4)
    monkeypatch.setattr(streaming, "CHUNK", 1000)


def test_a_streamed_download_holds_just_what_a_whole_one_does(player, request):
    saved = player.play(["stare"], secret="giant")
    player.note(saved, "1.3.green")
    add_games(saved, 19)
    for _ in range(9):
        Challenge.objects.create(
            maker_id=saved.player_id, kind=saved.kind, edition_id=saved.edition_id, secret="plant"
        )
    whole = download(player).json()
    request.getfixturevalue("short_pieces")
    streamed = json.loads(b"".join(download(player).streaming_content))
    assert streamed | {"exported_at": None} == whole | {"exported_at": None}
    assert len({game["id"] for game in streamed["games"]}) == len(streamed["games"]) == 20
    assert len(streamed["challenges"]) == 9
    assert "giant" not in str(streamed)


@pytest.mark.any_database
def test_memory_does_not_grow_with_the_games(player, monkeypatch):
    monkeypatch.setattr(streaming, "BATCH", 20)
    monkeypatch.setattr(streaming, "CHUNK", 10_000)
    first, peaks = player.win_in(1), []
    for more in (100, 400):
        add_games(first, more)
        tracemalloc.start()
        assert sum(map(len, download(player).streaming_content)) > 300 * more
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 2 * peaks[0]


@pytest.mark.django_db(transaction=True)
def test_nothing_of_the_database_is_held_between_chunks(player, short_pieces):
    add_games(player.win_in(1), 20)
    chunks = 0
    for _ in download(player).streaming_content:
        chunks += 1
        assert not connection.in_atomic_block
        assert connection.vendor == "sqlite" or connection.connection is None
    assert chunks > 3


@pytest.mark.django_db(transaction=True)
def test_only_so_many_run_at_once_and_an_abandoned_one_makes_room(player, stranger, short_pieces):
    add_games(player.win_in(1), 20)
    begun = [download(player) for _ in range(settings.DOWNLOADS_AT_ONCE)]
    refused = download(player)
    assert (refused.status_code, refused["Retry-After"]) == (429, "10")
    assert download(stranger).json()["games"] == []
    for abandoned in begun:
        abandoned.close()
    assert len(json.loads(b"".join(download(player).streaming_content))["games"]) == 21
