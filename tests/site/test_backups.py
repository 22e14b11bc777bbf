"""`wordcode backup` and `restore`."""

import io
import json
import random
import re
import shlex
import sqlite3
import subprocess
import threading
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection

from tests.releases import make_dumps
from tests.site.remote import Remote
from tests.site.test_stored_data import RELEASES, assert_whole, on_postgres, on_sqlite
from wordcode_site import databases
from wordcode_site.operating.backups import archive

# Rows that the release's dump lacks. The player's id is given out and then freed.
ODD_ROWS = """
    INSERT INTO games_upload
        (id, dictionary_id, user_id, name, compressed, answers, replace, alphabet, created_at)
    SELECT '0123456789abcdef0123456789abcdef', 1, min(id), 'a\tb\\n ö', x'005c0aff', 1, 0, 'null',
        '2026-01-02 03:04:05.678901' FROM accounts_user;
    INSERT INTO games_player (id, last_seen) VALUES (5000, '2026-01-01');
    DELETE FROM games_player WHERE id = 5000;
"""
# To save time. At an upgrade only Spanish gets its words back.
FEW_WORDS = """
    DELETE FROM games_word WHERE NOT edited AND (role != 'answer' OR id % 20 > 0)
        AND text NOT IN ('await', 'giant', 'stare');
    UPDATE games_dictionary SET upgrades = 'none' WHERE language != 'es';
"""


def succeed(site, *arguments, **environment):
    done = site.run(*arguments, **environment)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout


def refusal(site, *arguments, **environment):
    done = site.run(*arguments, **environment)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def piped(site, *arguments, **options):
    line = [*site.command, *arguments]
    return subprocess.run(line, env=site.environment, capture_output=True, check=True, **options)


def database(site):
    return closing(sqlite3.connect(site.folder / "wordcode.sqlite3"))


def contents(site):
    """Every table's rows. Postgres respaces and reorders JSON, so that is parsed."""

    def plain(value):
        is_json = isinstance(value, str) and value.startswith(("{", "["))
        return json.dumps(json.loads(value), sort_keys=True) if is_json else value

    with database(site) as opened:
        opened.row_factory = sqlite3.Row
        names = opened.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: {
                frozenset(zip(row.keys(), map(plain, row), strict=True))
                for row in opened.execute(f"SELECT * FROM {name}")
            }
            for [name] in names
            if name not in {"django_migrations", "sqlite_sequence", "wordcode_site_chore"}
        }


def schema(site):
    """Every table's columns, constraints and indexes, in any order."""
    with database(site) as opened:
        made = opened.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        return {name: sorted(re.findall(r"\w+", sql)) for name, sql in made}


def old_site(install):
    site = on_sqlite(install, RELEASES[0])
    with database(site) as opened:
        opened.executescript(FEW_WORDS)
    return site


def test_an_old_releases_backup_goes_between_the_databases_whole(
    install, here, postgres, new_postgres_url
):
    old_url, home = new_postgres_url(), install()
    old = on_postgres(install, RELEASES[0], postgres, old_url)
    postgres.run("psql", "--command", FEW_WORDS, old_url)
    file = old.folder / "backup.zip"
    file.write_text("Last night's")
    assert "run `wordcode migrate`" in here.refusal(old, "import_sqlite", file)
    assert "Database: Postgres site" in here.succeed(old, "backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    assert not list(old.folder.glob(".wordcode-*"))

    succeed(home, "restore", file)
    assert (home.folder / "secret-key").read_text() == make_dumps.KEY
    with database(home) as opened:
        opened.executescript(ODD_ROWS)
    before, tables = contents(home), schema(home)
    sent = piped(home, "backup", "-")
    assert b"Database: SQLite at" in sent.stderr

    url = new_postgres_url().replace("postgres@", "postgres:hunter2@")
    away = install(DATABASE_URL=url, WORDCODE_WORKERS="1")
    said = piped(away, "restore", "-", input=sent.stdout).stdout.decode()
    assert ("Database: Postgres site" in said, "hunter2" in said) == (True, False)
    here.succeed(away, "backup", file)

    (home.folder / "wordcode.sqlite3").write_text("What a failing disk left. " * 999)
    done = home.run("restore", file, "--overwrite", SECRET_KEY="another key")
    assert (done.returncode, "SECRET_KEY is not the backup's" in done.stderr) == (0, True)
    assert (contents(home), schema(home)) == (before, tables)
    with database(home) as opened:
        [(new_id,)] = opened.execute("INSERT INTO games_player (last_seen) VALUES (0) RETURNING id")
    assert new_id == 5001

    assert_whole(away, RELEASES[0] / "postgres.json")
    back_up_during_play(away, file)


def back_up_during_play(site, file):
    """No guess in the backup lacks its game, and no game counts a guess that it lacks."""
    player, stop, played = Remote(site), threading.Event(), []

    def play():
        while not stop.wait(0.05):
            played.append(player.guess(player.start(), 1, "qwxyz").status_code)
            player.session.cookies.pop("sessionid")

    thread = threading.Thread(target=play)
    thread.start()
    try:
        succeed(site, "backup", file)
    finally:
        stop.set()
        thread.join()
    assert set(played) == {200}
    with closing(sqlite3.connect(archive.unpack(file, site.folder).database)) as copy:
        assert copy.execute("PRAGMA foreign_key_check").fetchall() == []
        [(counted, stored)] = copy.execute(
            "SELECT sum(guesses_used), (SELECT count(*) FROM games_guess) FROM games_game"
        )
    assert counted == stored


def test_what_is_refused_changes_nothing(install, here):
    site = old_site(install)
    file, newer = site.folder / "backup.zip", site.folder / "newer.zip"
    here.succeed(site, "backup", file)
    backup = archive.unpack(file, site.folder.parent)
    with closing(sqlite3.connect(backup.database)) as copy, copy:
        copy.execute("INSERT INTO django_migrations VALUES (999, 'games', '0999_later', 0)")
    archive.pack(archive.Backup(backup.database, "key", "9.0.0", backup.made_at), newer)
    damaged = bytearray(file.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    (site.folder / "damaged.zip").write_bytes(damaged)
    before = contents(site)

    assert "add --overwrite" in here.refusal(site, "restore", file)
    assert "is damaged" in here.refusal(site, "restore", "damaged.zip", "--overwrite")
    assert "newer release of Word Code (9.0.0)" in here.refusal(
        site, "restore", newer, "--overwrite"
    )
    assert "the site's own data" in here.refusal(site, "backup", "wordcode.sqlite3")
    whole = file.read_bytes()
    assert "is not the server's" in here.refusal(site, "backup", file, SECRET_KEY="another")
    site.command = ["sh", "-c", 'ulimit -f 200; exec "$@"', "sh", *site.command]  # A full disk.
    assert "The backup failed" in refusal(site, "backup", file)
    assert (contents(site), file.read_bytes()) == (before, whole)
    assert not [*site.folder.glob("secret-key"), *site.folder.glob(".wordcode-*")]


def test_a_backup_needs_the_servers_key_and_a_restore_needs_the_server_stopped(
    used, here, used_database_url
):
    site = used(DATABASE_URL=used_database_url, SECRET_KEY="the first", WORDCODE_WORKERS="1")
    player, file = Remote(site.start()), site.folder / "backup.zip"
    here.succeed(site, "backup", file)
    good = file.read_bytes()
    assert "is not the server's" in refusal(site, "backup", file, SECRET_KEY="")
    assert file.read_bytes() == good

    game = player.start()
    assert "A server is running" in here.refusal(site, "restore", file, "--overwrite")
    assert player.guess(game, 1, "stare").ok

    site.kill()
    site.environment["SECRET_KEY"] = "the second"
    site.start()
    here.succeed(site, "backup", file)  # Although the first key signed every session.
    site.kill()
    here.succeed(site, "restore", file, "--overwrite")


def test_the_manuals_docker_line_keeps_the_backup_private_and_the_last_good_one(install, tmp_path):
    site, manual = old_site(install), Path(__file__).parents[2] / "docs" / "operating.md"
    [line] = re.findall(r".*docker compose exec -T web wordcode backup.*", manual.read_text())
    line = line.replace("docker compose exec -T web wordcode", shlex.join(site.command))

    def run(**environment):
        environment = site.environment | environment
        done = subprocess.run(line, shell=True, cwd=tmp_path, env=environment, umask=0o022)
        return done.returncode

    assert run() == 0
    file = tmp_path / "backup.zip"
    good = file.read_bytes()
    assert (file.stat().st_mode & 0o777, zipfile.is_zipfile(file)) == (0o600, True)
    assert (run(SECRET_KEY="another"), file.read_bytes()) == (1, good)


def test_a_backup_outlasts_every_time_limit_that_postgres_has(db):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has none")
    limits = (
        "FROM pg_settings WHERE name ~ '^(statement|transaction|idle_in_transaction.*)_timeout$'"
    )
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT set_config(name, '1h', true) {limits}")
        cursor.execute(databases.LIFT_TIME_LIMITS)
        cursor.execute(f"SELECT DISTINCT setting {limits}")
        assert cursor.fetchall() == [("0",)]


@pytest.mark.parametrize("command", [["prune"], ["backup", "backup.zip"]], ids=["prune", "backup"])
def test_without_the_servers_environment_no_database_is_made(install, command):
    site = install()
    assert f"no Word Code database in SQLite at {site.folder}" in refusal(site, *command)
    assert not [*site.folder.glob("*sqlite*"), *site.folder.glob("*.zip")]


def test_a_file_with_any_damage_is_refused_or_read_whole(tmp_path):
    rng, file = random.Random(1), tmp_path / "backup.zip"
    content = bytes(rng.choices(b"abc", k=300))
    (tmp_path / "rows").write_bytes(content)
    made_at = datetime(2026, 1, 1, tzinfo=UTC)
    archive.pack(archive.Backup(tmp_path / "rows", "the key", "1.0.0", made_at), file)
    whole, foreign = file.read_bytes(), io.BytesIO()
    zipfile.ZipFile(foreign, "w").close()
    cut = [whole[:end] for end in range(0, len(whole), 7)]
    changed = [
        whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        for at in range(len(whole))
    ]
    read = []
    for variant in [foreign.getvalue(), *cut, *changed]:
        file.write_bytes(variant)
        try:
            found = archive.unpack(file, tmp_path)
        except (CommandError, OSError):  # A size that has grown may not fit the disk.
            continue
        read.append((found.database.read_bytes(), found.key, found.made_at))
    assert set(read) == {(content, "the key", made_at)}


def test_a_killed_runs_drafts_are_removed_and_a_living_runs_are_not(tmp_path):
    left = tmp_path / ".wordcode-scratch-left"
    left.mkdir()
    (left / "lock").touch()
    with archive.scratch(tmp_path) as first, archive.scratch(tmp_path) as second:
        assert set(tmp_path.iterdir()) == {first, second}
    assert not list(tmp_path.iterdir())
