"""What a release stored is whole after an upgrade, a move to Postgres, and a restore."""

import json
import lzma
import re
import sqlite3
from contextlib import closing
from operator import attrgetter
from pathlib import Path

import pytest

from tests.releases import make_dumps
from tests.repeats import more_when_full
from tests.server import EVERY_LANGUAGE
from tests.site.remote import Remote

RELEASES = sorted(dump.parent for dump in Path(make_dumps.__file__).parent.glob("*/sqlite.json"))
LAST = RELEASES[-2]  # The one before this.
NAME = attrgetter("name")
SITE = {"SECRET_KEY": make_dumps.KEY, "WORDCODE_WORKERS": "1"}
# A year after a dump was made, the server would prune its guest.
SEEN_TODAY = "UPDATE games_player SET last_seen = CURRENT_TIMESTAMP"
# Nearly all of a dump's rows: a word that is only accepted as a guess, and that nobody has edited.
SHIPPED_GUESS = re.compile(
    r"""\n(?:INSERT INTO "games_word" .*'guess',0,|\d+\t\w+\t\S+\tguess\tf\t).*"""
)


def dump(release, database, *, every_word=False):
    text = lzma.decompress((release / f"{database}.sql.xz").read_bytes()).decode()
    return text if every_word else SHIPPED_GUESS.sub("", text)


def on_sqlite(install, release, *, every_word=False):
    server = install(**SITE, **EVERY_LANGUAGE) if every_word else install(**SITE)
    with closing(sqlite3.connect(server.folder / "wordcode.sqlite3")) as database:
        database.executescript(dump(release, "sqlite", every_word=every_word))
        database.executescript(SEEN_TODAY)
    return server


def on_postgres(install, release, postgres, url):
    postgres.load(url, dump(release, "postgres").encode())
    postgres.run("psql", "--command", SEEN_TODAY, url)
    return install(**SITE, DATABASE_URL=url)


def holds(found, expected):
    """A later release may add fields, and may lose none."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def assert_whole(server, expectations):
    expected = json.loads(expectations.read_text())
    guest, account = Remote(server if server.process else server.start()), Remote(server)
    guest.session.cookies["sessionid"] = expected["cookie"]
    account.post("/accounts/login/", make_dumps.ACCOUNT)
    for name, player, records in [("guest", guest, ["4"]), ("account", account, ["6", "3"])]:
        found = player.get("/accounts/download/").json()
        # An upgrade may delete appraisals, which the statistics then make again.
        for part in expected[name].keys() - {"exported_at", "last_seen", "account", "appraisals"}:
            assert holds(found[part], expected[name][part])
        assert re.findall(r'data-record="(\d+)"', player.get("/").text) == records
        assert "data-scores" in player.get("/stats/").text

    saved = re.search(r'"continue" href="(.*?)"', guest.get("/").text)[1]
    assert guest.board(saved) == [
        ("stare", ["", "yellow", "", "", ""]),
        ("store", ["", "", "grey", "", ""]),
    ]
    assert 'data-secret="await"' in guest.guess(saved, 3, "await").text
    newcomer = Remote(server)
    assert newcomer.guess(newcomer.start(), 1, "qwxyz").ok  # The admin's word.
    newcomer.session.headers["Accept-Language"] = "es"
    assert 'data-secret="sueño"' in newcomer.guess(newcomer.take_up("sueño"), 1, "SUEÑO").text


def assert_knows_its_guest(site, expectations):
    guest = Remote(site)
    guest.session.cookies["sessionid"] = json.loads(expectations.read_text())["cookie"]
    assert 'data-record="4"' in guest.get("/").text


@pytest.mark.parametrize("release", RELEASES, ids=NAME)
def test_a_releases_sqlite_database_is_whole_after_an_upgrade_and_a_copy_without_its_key(
    install, release
):
    # This release's own dump has no word list to upgrade.
    site = on_sqlite(install, release, every_word=release != RELEASES[-1]).start()
    copy = install(WORDCODE_WORKERS="1")
    with closing(sqlite3.connect(site.folder / "wordcode.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy.folder / "wordcode.sqlite3")])
    assert_knows_its_guest(site, release / "sqlite.json")
    site.kill()
    assert_whole(copy, release / "sqlite.json")


@pytest.mark.parametrize("release", more_when_full([LAST, *RELEASES[:-2], RELEASES[-1]]), ids=NAME)
def test_a_releases_postgres_database_is_whole_after_an_upgrade_and_pg_restore(
    install, release, postgres, new_postgres_url
):
    url, restored = new_postgres_url(), new_postgres_url()
    with on_postgres(install, release, postgres, url) as site:
        postgres.run("pg_dump", "--format=custom", "--compress=0", "--file=backup", url)
        assert_knows_its_guest(site, release / "postgres.json")
    postgres.run("pg_restore", "--no-owner", "--dbname", restored, "backup")
    assert_whole(install(**SITE, DATABASE_URL=restored), release / "postgres.json")


def test_a_lost_key_signs_accounts_out_and_costs_a_guest_nothing(used):
    site = used(**SITE).start()
    guest, account = Remote(site), Remote(site)
    account.post("/accounts/signup/", {"email": "ada@example.org", "password1": "a long phrase"})
    game = guest.start()

    def owner(visitor):  # The browser keeps its unsent words under this name.
        return re.search(r'data-owner="(\w*)"', visitor.get("/").text)[1]

    before = owner(guest)
    assert owner(account).startswith("u")
    site.kill()
    del site.environment["SECRET_KEY"]
    site.start()
    assert (owner(guest), owner(account)) == (before, "")
    assert guest.guess(game, 1, "stare").ok


def test_moving_to_postgres_loses_nothing_and_overwrites_nobody(install, here, new_postgres_url):
    old = on_sqlite(install, RELEASES[0])
    assert old.run("migrate").returncode == 0
    new, file = install(**SITE, DATABASE_URL=new_postgres_url()), old.folder / "wordcode.sqlite3"
    done = new.run("import_sqlite", file)
    assert done.returncode == 0, done.stderr
    assert_whole(new, RELEASES[0] / "sqlite.json")

    assert "A server is running" in here.refusal(new, "import_sqlite", file)
    new.kill()
    assert "already has players" in here.refusal(new, "import_sqlite", file)
    (new.folder / "notes.txt").write_text("This is not a database. " * 10)
    assert "not a SQLite database" in here.refusal(new, "import_sqlite", "notes.txt")
