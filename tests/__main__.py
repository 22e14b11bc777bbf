"""What scripts/test runs: everything on Postgres, and beside it the database tests on SQLite."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests import chromium, postgres, webdrivers

NO_TESTS_MATCHED = 5
WORKERS = min(4, (os.cpu_count() or 1) + 1)  # One is usually waiting for a browser or a server.


def pytest(markers, *, workers, database_url="", **output):
    command = [sys.executable, "-m", "pytest", "-q", "-rfEs", f"-n{workers}", "--dist=worksteal"]
    environment = os.environ | {"TEST_DATABASE_URL": database_url}
    return subprocess.run([*command, "-m", markers, *sys.argv[1:]], env=environment, **output)


def on_both(markers):
    """Whether they passed. The second run's output waits until the first has ended."""
    held = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with ThreadPoolExecutor(1) as beside, postgres.Postgres() as server:
        second = beside.submit(pytest, "database and not browser", workers=0, **held)
        print("On Postgres", flush=True)
        first = pytest(markers, workers=WORKERS, database_url=server.url())
    print(f"\nOn SQLite\n{second.result().stdout}", end="", flush=True)
    return first.returncode == 0 and second.result().returncode in {0, NO_TESTS_MATCHED}


def main():
    not_run = []
    markers = ""
    if not chromium.provide():
        markers = "not browser"
        not_run.append("the browser tests. Put Chromium on PATH: apt install chromium")
    if postgres.find_binaries():
        failed = not on_both(markers)
    else:
        print("On SQLite", flush=True)
        failed = bool(pytest(markers, workers=WORKERS).returncode)
        not_run.append("the tests on Postgres. Install its server: apt install postgresql")
    optional = []
    if "--full" in sys.argv:
        if not postgres.find_pgbouncer():
            not_run.append("the tests behind PgBouncer. Install it: apt install pgbouncer")
        missing = webdrivers.missing().items()
        optional = [f"the run in {name}. Install it: {how}" for name, how in missing]
    for what in (*optional, *not_run):
        print(f"\n{'!' * 79}\nNOT RUN: {what}\n{'!' * 79}", file=sys.stderr)
    return int(failed or bool(not_run and os.environ.get("CI") == "true"))


sys.exit(main())
