"""The processes for slow work, for real."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.site.remote import Remote, eventually

ROOT = Path(__file__).resolve().parents[2]
INTERRUPTED = "503 That took too long or was interrupted. Please try again."
BUSY = "429 The server is busy with other players. Try again in a few seconds."


def test_what_a_caller_can_rely_on(install, light):
    site = install(command=[sys.executable, "-m", "tests.site.pool_trial"], PYTHONPATH=str(ROOT))
    done = site.run()
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    before, died, after = seen.pop("one dies")
    assert (died, type(before), type(after), before == after) == (INTERRUPTED, int, int, False)
    assert seen == {
        "niceness": min(10, 19 - os.nice(0)),
        "language": "de",
        "refusal": "429 Not now.",
        "too long": [INTERRUPTED, 0],
        "full": [0, 0, BUSY, 0, BUSY],
        "order": "aPaaaa",  # A player waits only for the step that is under way.
    }


def living(server):
    """The command line of each of the server's processes, by id."""
    listed = subprocess.check_output(["ps", "-Awwo", "pid=,pgid=,stat=,args="], text=True)
    rows = (line.split(maxsplit=3) for line in listed.splitlines())
    ours = str(server.process.pid)
    return {int(pid): line for pid, group, state, line in rows if group == ours and state[0] != "Z"}


def in_the_pool(server):
    return [pid for pid, line in living(server).items() if "spawn_main" in line]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=["term", "kill"])
def test_a_dead_process_is_replaced_and_none_outlives_the_server(used, ending):
    server = used(WORDCODE_WORKERS="1").start()
    player = Remote(server)
    game = player.take_up("plant")

    def downloads():
        return len(player.get("/accounts/download/").json()["games"]) == 1

    assert downloads()
    [first] = in_the_pool(server)
    os.kill(first, signal.SIGKILL)
    eventually(lambda: first not in living(server))
    assert player.guess(game, 1, "stare").ok
    assert downloads()
    assert in_the_pool(server)

    player.session.close()
    server.process.send_signal(ending)  # To the first process alone.
    eventually(lambda: not living(server))
    assert "Traceback" not in server.log.read_text()


def test_hints_reviews_and_puzzles_come_from_the_pool(used):
    server = used(WORDCODE_WORKERS="1").start()
    player = Remote(server)
    player.session.headers["Accept-Language"] = "de"
    game = player.start()
    assert player.guess(game, 1, "apfel").ok
    assert "Lösungen" in player.post(game + "hint/", {"step": "count", "agreed": 1}).text
    assert player.post(game + "give-up/").ok
    assert "data-turn" in player.get(game + "review/?solver=on").text
    assert player.get("/solver/?word=apfel&green=4&yellow=1").status_code == 422
    assert player.get("/learn/no-hits/").ok
    assert player.post("/stats/progress/").ok
    assert player.post("/puzzles/new/", {"grade": "easy"}).status_code == 302
    eventually(lambda: player.post("/puzzles/keep/").json()["pages"], seconds=120)  # Made ahead.
    assert server.log.read_text() == ""
