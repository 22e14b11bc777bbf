"""What a server does and logs by itself."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

from django.db import connections
from django.utils import timezone

from accounts import removal
from games.models import Player
from tests.site.remote import Remote, eventually
from tests.site.test_backups import database, succeed
from tests.site.test_errors import logged
from wordcode_site.models import Chore
from wordcode_site.operating import chores

PRUNE = Chore.Name.PRUNE


def test_a_closed_server_prunes_by_itself_and_logs_requests_without_secrets(used):
    password = "a long password"
    site = used(WORDCODE_WORKERS="1", WORDCODE_ACCESS="invite", WORDCODE_LOG_REQUESTS="true")
    with database(site) as opened, opened:
        opened.execute("DELETE FROM wordcode_site_chore")
        absent = [("2020-01-01 00:00:00",)] * 45
        opened.executemany("INSERT INTO games_player (last_seen) VALUES (?)", absent)

    admin, guest = Remote(site.start()), Remote(site)
    make_admin = ["createsuperuser", "--noinput", "--email", "root@example.org"]
    said = succeed(site, *make_admin, DJANGO_SUPERUSER_PASSWORD=password)
    assert said.startswith(f"Database: SQLite at {site.folder}/wordcode.sqlite3\nSuperuser")
    admin.get("/accounts/login/")
    admin.post("/accounts/login/", {"login": "root@example.org", "password": password})
    eventually(lambda: "Deleted guests" in admin.get("/admin/status/").text)
    assert "Deleted guests not seen for over a year: 45" in admin.get("/admin/status/").text

    made = admin.post("/admin/wordcode_site/invitation/add/", {"name": "Friends"})
    link = re.search(r"/i/\w+/", admin.get(made.headers["Location"]).text)[0]
    assert guest.get("/solver/?rows=zebra").status_code == 403
    icon = re.search(r'/static/[^"]+', guest.get("/").text)[0]
    assert (guest.get(icon).ok, guest.get("/healthz").ok, guest.get(link).ok) == (True,) * 3
    game = guest.take_up("giant")
    assert guest.guess(game, 1, "stare").ok
    guest.get("/accounts/password/reset/key/1-zebra/")
    guest.session.request("ZEBRA", f"{site.url}/zebra")

    log = site.log.read_text()
    lines = {re.search(r"wordcode.requests: (.*) \d+ms$", line)[1] for line in log.splitlines()}
    assert lines >= {
        "GET /solver/ 403",
        "GET /i/<token> 302",
        "POST /c/<token>/ 302",
        "POST /games/<uuid:game_id>/ 200",
        "GET /accounts/password/reset/key/<uidb36>-<key>/ 200",
    }
    assert not re.search(r"(?i)zebra|giant|stare|root@|127\.0|[0-9a-f]{8}", log)


def test_errors_do_not_log_an_invitations_or_a_groups_link():
    assert logged("/i/0a1b/ /g/2c3d/results.csv") == "/i/[hidden] /g/[hidden]"


def test_of_many_workers_one_gets_a_chore(transactional_db):
    together = Barrier(6)

    def ask(_):
        with closing(connections["default"]):
            together.wait()
            return chores.claim(PRUNE, chores.PRUNE_EVERY)

    with ThreadPoolExecutor(6) as workers:
        assert sum(workers.map(ask, range(6))) == 1


def test_pruning_is_daily_and_a_failure_is_tried_again_in_an_hour(db, monkeypatch, caplog):
    def prunes_after(**passed):
        Player.objects.create(last_seen=timezone.now() - timedelta(days=400))
        later = timezone.now() + timedelta(**passed)
        monkeypatch.setattr(timezone, "now", lambda: later)
        chores.do_what_is_due()
        return not Player.objects.exists()

    with monkeypatch.context() as broken:
        broken.setattr(removal, "prune", lambda: 1 / 0)
        assert not prunes_after(minutes=0)
    assert "The chore prune failed" in caplog.text
    waits = [{"minutes": 50}, {"minutes": 20}, {"hours": 23}, {"hours": 2}]
    assert [prunes_after(**wait) for wait in waits] == [False, True, False, True]
