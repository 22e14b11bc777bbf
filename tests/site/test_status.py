import re
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.models import User
from games.dictionaries import editions
from games.models import Deal, Game, Purpose
from games.puzzles import deals
from tests.playing import MISSES, Visitor, statements
from tests.puzzling import stock
from wordcode_site.models import Chore
from wordcode_site.operating import chores
from wordcode_site.operating.status import counting

STATUS = "/admin/status/"


@pytest.fixture
def root(english):
    visitor = Visitor()
    visitor.force_login(User.objects.create_superuser("root@example.org"))
    return visitor


def move(game, *, days_ago, **fields):
    when = timezone.now() - timedelta(days=days_ago)
    Game.objects.filter(pk=game.pk).update(started_at=when, **fields)


def totals(page):
    return {name: int(n) for name, n in re.findall(r'data-total="(.+?)">(\d+)', page)}


def rows(page, hook):
    found = re.findall(rf'(?s)data-{hook}="(.+?)"(.*?)</tr>', page)
    return [(key, *map(int, re.findall(r"<td>(\d+)", cells))) for key, cells in found]


def test_it_counts_players_and_games_by_day_language_and_purpose(root, german):
    veteran, winner, loser, quitter = Visitor(), Visitor(), Visitor(), Visitor()
    move(veteran.win_in(1), days_ago=30)
    move(veteran.win_in(1), days_ago=29)
    winner.win_in(2)
    move(winner.start(), days_ago=0, purpose="puzzle")
    loser.play(MISSES[:6], "secret-word")
    given_up = quitter.play(["stare"])
    quitter.give_up(given_up)
    move(given_up, days_ago=1)
    quitter.win_in(1)
    Visitor(headers={"Accept-Language": "de"}).start(secret="xyzzy")

    page = root.get(STATUS).text
    assert totals(page).items() >= {"guests": 5, "accounts": 1, "games": 7, "puzzles": 1}.items()
    assert [day[1:] for day in rows(page, "day")] == [(4, 5), (1, 1), *[(0, 0)] * 27, (1, 1)]
    assert rows(page, "language") == [("en", 6, 4), ("de", 1, 1)]
    assert "<b>50%</b> of newcomers" in page
    # Of a scale of 6, today's four games, with its puzzle on top.
    assert re.search(r'"game"[^>]* y="33.33"[^>]*><rect data-series="puzzle"[^>]* y="16.67"', page)
    assert not re.search("xyzzy|plant", page)
    assert rows(root.get(STATUS + "?language=de").text, "day")[0][1:] == (1, 1)
    assert rows(root.get(STATUS + "?language=none").text, "day") == rows(page, "day")
    assert "6 players: 5 guests and 1 with an account" in root.get("/admin/").text
    assert "the site has 5 guests" in root.get("/admin/accounts/user/").text


def test_a_game_of_any_purpose_is_counted_once(root):
    for purpose in Purpose:
        move(Visitor().win_in(1), days_ago=0, purpose=purpose)
    assert rows(root.get(STATUS).text, "day")[0][1:] == (len(Purpose), len(Purpose))


def test_a_puzzle_that_is_only_kept_is_not_counted(root, player):
    player.play(["plant"])
    stock("medium", 3)
    lexicon = editions.current("en")
    deals.keep_puzzles(
        player_id=Game.objects.get().player_id, lexicon=lexicon, wanted={"medium": 3}, pay=int
    )
    Deal.objects.filter(pk=Deal.objects.first().pk).update(is_opened=True)
    shown = totals(root.get(STATUS).text)
    assert (Game.objects.count(), shown["games"], shown["puzzles"]) == (4, 1, 1)


def test_a_large_site_shows_its_last_count_without_reading_the_games(root, player, monkeypatch):
    monkeypatch.setattr(counting, "FEW_GAMES", 1)
    player.win_in(1)
    assert "Count now" not in root.get(STATUS).text
    player.win_in(1)
    chores.do_what_is_due()
    player.win_in(1)
    chores.do_what_is_due()
    assert totals(root.get(STATUS).text)["games"] == 2
    [only] = [sql for sql in statements(lambda: root.get(STATUS)) if "games_game" in sql]
    assert "LIMIT 1 OFFSET 1" in only
    assert totals(root.post(STATUS, follow=True).text)["games"] == 3


def test_each_warning_comes_and_goes_with_its_cause(root, settings, monkeypatch):
    def warnings(free=50e9, **headers):
        usage = SimpleNamespace(free=free, total=100e9)
        monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
        return re.findall(r'data-warning="(\w+)"', root.get(STATUS, headers=headers).text)

    assert warnings() == ["backup", "mail"]
    settings.SENDS_MAIL = True
    for name in (Chore.Name.BACKUP, Chore.Name.PRUNE):
        chores.record(name, at=timezone.now())
    assert warnings() == []
    assert warnings(free=4e9, x_forwarded_for="192.0.2.1") == ["disk", "proxy"]
    settings.TRUSTED_PROXY_COUNT = 1
    Chore.objects.update(done_at=timezone.now() - timedelta(days=9))
    assert warnings(x_forwarded_for="192.0.2.1") == ["backup", "prune"]


def test_staff_who_are_not_superusers_see_none_of_it(player):
    user = User.objects.create_user("editor@example.org", is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    player.force_login(user)
    assert (player.get(STATUS).status_code, player.post(STATUS).status_code) == (403, 403)
    assert STATUS not in player.get("/admin/").text
