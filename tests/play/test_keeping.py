import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Player
from games.pages import release
from tests.accounts.people import member, sign_in
from tests.playing import statements


@pytest.fixture
def wait(monkeypatch):
    """Move Django's clock on."""

    def days(count):
        later = timezone.now() + timedelta(days=count)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return days


def test_the_guests_cookie_outlives_the_browser_by_more_than_a_year(player):
    player.start()
    assert player.cookies["sessionid"]["max-age"] > 366 * 24 * 3600


def test_a_visit_every_eleven_months_keeps_a_guests_games_for_years(player, wait):
    game = player.play(["stare"])
    for _ in range(3):
        wait(335)
        response = player.get(game.get_absolute_url())
        assert 'data-word="stare"' in response.text
        assert "sessionid" in response.cookies
        assert Player.objects.get().last_seen == timezone.now()
        assert Session.objects.get().expire_date > timezone.now() + timedelta(days=366)


def test_a_visit_is_written_at_most_daily(player, wait):
    player.start()
    wait(2)
    player.get("/")
    assert all(sql.startswith("SELECT") for sql in statements(lambda: player.get("/")))


def test_a_guest_who_was_pruned_can_play_again(player):
    player.start()
    Player.objects.all().delete()
    assert player.get("/").status_code == 200
    assert player.win_in(1).status == "won"


def owner(visitor):
    return re.search(r'data-owner="(.*?)"', visitor.get("/rules/").text)[1]


def test_a_page_says_whose_it_is_and_the_offline_page_is_nobodys(player, stranger):
    assert owner(player) == ""
    player.start()
    stranger.start()
    guest = owner(player)
    assert guest.startswith("g")
    assert guest != owner(stranger)
    laptop = member()
    sign_in(player)
    assert owner(player).startswith("u")
    assert owner(player) == owner(laptop)
    assert "data-owner" not in player.get("/service-worker.js").text
    player.post("/accounts/logout/")
    assert owner(player) == ""


def test_a_changed_template_or_static_file_is_another_release(settings, tmp_path):
    settings.ASSETS_DIR = tmp_path
    names = {release.name.__wrapped__()}
    for folder in ("static", "templates"):
        (tmp_path / folder).mkdir()
        for text in ("before", "after"):
            (tmp_path / folder / "file").write_text(text)
            names.add(release.name.__wrapped__())
    assert len(names) == 5
