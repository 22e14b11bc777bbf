"""A group of 500 members and 500 rounds of 30 words holds nobody else up."""

import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import islice
from pathlib import Path

from tests.site.remote import Remote

FILL = """
    WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
    INSERT INTO {table} ({columns}) SELECT {values} FROM n, {table} LIMIT 499
"""


def enlarge(database):
    """Copies the one player, member and round."""
    copies = {
        "games_player": {"id": "i"},
        "games_member": {"id": "i", "player_id": "i", "is_host": "0"}
        | {"nickname": "'Pupil ' || i", "nickname_key": "i"},
        "games_round": {"id": "i", "number": "i"},
    }
    with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        for table, changed in copies.items():
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, column) for column in columns)
            connection.execute(FILL.format(table=table, columns=", ".join(columns), values=values))


def children(process):
    return Path(f"/proc/{process}/task/{process}/children").read_text().split()


def test_twelve_requests_for_its_results_stop_no_guess(used):
    server = used(WORDCODE_WORKERS="1").start()
    host, player = Remote(server), Remote(server)
    link = host.post("/groups/new/", {"name": "A", "nickname": "A", "size": 30}).headers["Location"]
    assert host.get(f"{link}results.csv").ok
    enlarge(server.folder / "wordcode.sqlite3")
    game = player.take_up("plant")
    [worker] = children(server.process.pid)
    slow = [int(each) for each in children(worker)]

    with ThreadPoolExecutor(12) as threads:
        for process in slow:  # As if the file took for ever.
            os.kill(process, signal.SIGSTOP)
        asked = [threads.submit(host.get, f"{link}results.csv") for _ in range(12)]
        answers = (each.result() for each in as_completed(asked))
        assert {each.status_code for each in islice(answers, 10)} == {429}
        assert player.guess(game, 1, "stare").status_code == 200
        assert player.get("/healthz").ok
        for process in slow:
            os.kill(process, signal.SIGCONT)
        for file in answers:
            lines = file.text.splitlines()
            assert (len(lines), lines[-1].count(",")) == (501, 15_003)

    assert host.get(link).text.count("data-overall=") == 500
    assert len(children(worker)) == len(slow) + 1  # Its sums were made in the pool too.
    assert host.post(f"{link}host/", {"do": "delete"}).status_code == 302
    assert host.get(link).status_code == 404
