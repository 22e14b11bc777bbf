"""A download that is too long to hold in memory."""

import gzip
import json
import tempfile
import tracemalloc
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import long_json
from games import downloads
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
    monkeypatch.setattr(long_json, "BATCH", 4)
    monkeypatch.setattr(downloads, "SENT_AT_ONCE", 1000)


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


def test_memory_does_not_grow_with_the_games(player, monkeypatch):
    monkeypatch.setattr(long_json, "BATCH", 20)
    monkeypatch.setattr(downloads, "SENT_AT_ONCE", 10_000)
    first, peaks = player.win_in(1), []
    for more in (100, 400):
        add_games(first, more)
        tracemalloc.start()
        assert sum(map(len, download(player).streaming_content)) > 300 * more
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 2 * peaks[0]


def test_a_browser_gets_it_compressed_and_no_file_is_left(player, request, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    add_games(player.win_in(1), 200)
    for long in (False, True):
        if long:
            request.getfixturevalue("short_pieces")
        sent = player.get("/accounts/download/", headers={"Accept-Encoding": "gzip, br"})
        assert (sent.streaming, sent["Content-Encoding"]) == (long, "gzip")
        assert sent["Content-Disposition"] == 'attachment; filename="word-code.json"'
        assert len(json.loads(gzip.decompress(sent.getvalue()))["games"]) == 201
        assert not list(tmp_path.iterdir())
