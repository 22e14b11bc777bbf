"""On a SQLite whose checkpoints can race a write, none ever meets one."""

import sqlite3
from contextlib import closing

import pytest

from tests.site.remote import Remote, eventually
from wordcode_site import databases
from wordcode_site.serving import checkpoints


def test_the_versions_are_those_that_sqlite_names():
    affected = [(3, 35, 0), (3, 44, 5), (3, 45, 9), (3, 50, 6), (3, 51, 2)]
    mended = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    assert list(filter(checkpoints.can_race, affected + mended)) == affected


def test_only_our_checkpoint_moves_the_log_and_no_write_can_begin_during_it(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "can_race", lambda: True)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    config = databases.configured(tmp_path, timeout=1)
    file, connect, refused = config["NAME"], sqlite3.connect, []
    with closing(connect(file, timeout=0, isolation_level=None)) as writer:
        writer.executescript(config["OPTIONS"]["init_command"])
        writer.executescript("CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(6e6));")
        assert file.stat().st_size < 1e5

        def try_to_write(statement):
            if "wal_checkpoint" in statement:
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    writer.execute("INSERT INTO t VALUES (1)")
                refused.append(statement)

        def traced(*arguments, **options):
            connection = connect(*arguments, **options)
            connection.set_trace_callback(try_to_write)
            return connection

        monkeypatch.setattr(sqlite3, "connect", traced)
        checkpoints.make(file)
        assert (len(refused), file.stat().st_size > 6e6) == (1, True)


@pytest.mark.skipif(not checkpoints.can_race(), reason="This SQLite makes its own checkpoints")
def test_a_server_makes_them(used):
    site = used().start()
    game = Remote(site).start().split("/")[2].replace("-", "")
    eventually(lambda: game.encode() in (site.folder / "wordcode.sqlite3").read_bytes())
