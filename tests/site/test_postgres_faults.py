"""A Postgres that freezes, hangs up or is slow, reached directly and through PgBouncer."""

import re
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.postgres import find_pgbouncer
from tests.server import Server
from tests.site.remote import Remote, eventually

QUICK = {"WORDCODE_WORKERS": "1", "WORDCODE_DATABASE_TIMEOUT": "4", "SECRET_KEY": "k" * 50}
DATABASE = "faults"
LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"


@pytest.fixture(scope="module")
def direct(used_postgres_url):
    return used_postgres_url(DATABASE)


@pytest.fixture(scope="module")
def pooled(postgres, direct):
    if not find_pgbouncer():
        pytest.skip("PgBouncer is not installed")
    with postgres.pgbouncer(DATABASE, pool_size=4) as url:
        yield url


@pytest.fixture(scope="module")
def server(tmp_path_factory, light, direct):
    folder = tmp_path_factory.mktemp("direct")
    with Server(folder, DATABASE_URL=direct, **light, **QUICK) as server:
        yield server


def survives_a_freeze(server, postgres):
    player = Remote(server)
    game = player.take_up("plant")
    static_file = re.search(r'"(/static/[^"#]+)', player.get(game).text)[1]
    before = server.log.read_text()

    def logged():
        return server.log.read_text().removeprefix(before)

    with ThreadPoolExecutor(24) as pool, postgres.frozen():
        guesses = [pool.submit(player.guess, game, 1, "stare") for _ in range(24)]
        assert Remote(server).get(static_file).ok
        assert {each.result().status_code for each in guesses} == {503}
        health = Remote(server).get("/healthz")
        assert (health.status_code, health.text) == (503, "database unreachable\n")
        eventually(lambda: "Postgres: cannot use the database" in logged())

    eventually(lambda: "the database works again" in logged())
    assert player.guess(game, 1, "stare").status_code == 200
    assert player.get("/healthz").ok
    assert "Traceback" not in logged()


@pytest.mark.full
def test_behind_pgbouncer_starts_take_turns_and_a_freeze_is_noticed(
    install, postgres, direct, pooled
):
    first, second = (install(DATABASE_URL=pooled, **QUICK) for _ in range(2))
    with psycopg.connect(direct) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [0x574F5244])
        for each in (first, second):
            each.launch()
        for each in (first, second):
            eventually(lambda each=each: "Waiting for another Word Code" in each.log.read_text())
    first.start()
    second.start()
    assert postgres.sql(DATABASE, LOCKS) == "0\n"
    second.kill()
    assert "plant" in second.run("export_words", "en").stdout.split()
    survives_a_freeze(first, postgres)


def test_a_frozen_postgres_is_a_503_within_seconds(server, postgres):
    survives_a_freeze(server, postgres)


def test_a_frozen_connection_to_a_living_postgres_is_replaced(server, postgres):
    player = Remote(server)
    game = player.take_up("plant")
    hang_up_on_everyone(postgres)
    assert player.guess(game, 1, "stare").status_code == 200
    with postgres.frozen(takes_connections=True):
        assert player.guess(game, 2, "store").status_code in {200, 503}
        eventually(lambda: player.guess(game, 2, "store").ok)


def hang_up_on_everyone(postgres):
    """What idle_session_timeout does after a quiet spell."""
    ending = "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = '{}'"
    assert "t" in postgres.sql("postgres", ending.format(DATABASE))


@pytest.fixture(scope="module")
def by_default(tmp_path_factory, light, postgres, used_postgres_url):
    """With the default time limit, behind a pool of two. Also gives the direct address."""
    if not find_pgbouncer():
        pytest.skip("PgBouncer is not installed")
    used_postgres_url("busy")
    with postgres.pgbouncer("busy", pool_size=2) as url:
        folder = tmp_path_factory.mktemp("busy")
        with Server(folder, DATABASE_URL=url, WORDCODE_WORKERS="1", **light) as server:
            yield server, url


@pytest.mark.full
def test_a_busy_pgbouncer_is_waited_for(by_default, postgres):
    server, url = by_default
    player = Remote(server)
    game = player.take_up("plant")

    def occupy():
        with psycopg.connect(url) as slow:
            slow.execute("SELECT pg_sleep(5)")

    sleeping = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    with ThreadPoolExecutor(2) as pool:
        slow = [pool.submit(occupy) for _ in range(2)]
        eventually(lambda: postgres.sql("postgres", sleeping) == "2\n")
        assert player.guess(game, 1, "stare").status_code == 200
    assert [each.result() for each in slow] == [None, None]
    assert server.log.read_text() == ""


def test_nobody_notices_that_idle_connections_were_closed(install, direct, postgres):
    player = Remote(install(DATABASE_URL=direct, WORDCODE_WORKERS="1").start())
    game = player.take_up("plant")
    with ThreadPoolExecutor(8) as pool:
        for row, word in enumerate(["stare", "store"], 1):
            assert all(page.ok for page in pool.map(player.get, [game] * 8))  # Fills the pool.
            hang_up_on_everyone(postgres)
            assert player.guess(game, row, word).status_code == 200


def test_a_slow_statement_is_not_taken_for_an_outage(server, direct):
    player = Remote(server)
    game = player.take_up("plant")
    with ThreadPoolExecutor(1) as pool, psycopg.connect(direct) as editor:
        editor.execute("LOCK games_game")
        guess = pool.submit(player.guess, game, 1, "stare")
        editor.execute("SELECT pg_sleep(1)")
        assert not guess.done()
    assert guess.result().status_code == 200


def test_a_read_only_postgres_fails_the_health_check(server, postgres):
    monitor = Remote(server)
    assert monitor.get("/healthz").ok
    change = f"ALTER DATABASE {DATABASE} SET default_transaction_read_only = "
    postgres.sql("postgres", change + "on")
    try:
        hang_up_on_everyone(postgres)
        eventually(lambda: monitor.get("/healthz").text == "the database is read-only\n")
    finally:
        postgres.sql("postgres", change + "off")
    hang_up_on_everyone(postgres)
    eventually(lambda: monitor.get("/healthz").ok)
