"""What scripts/test runs: everything on Postgres, then the database tests again on SQLite."""

import os
import subprocess
import sys

from tests import chromium, postgres, webdrivers

NO_TESTS_MATCHED = 5


def pytest(title, markers, database_url=""):
    print(f"\n{title}", flush=True)
    workers = min(4, (os.cpu_count() or 1) + 1)  # One is usually waiting for a browser or a server.
    command = [sys.executable, "-m", "pytest", "-q", "-rs", f"-n{workers}", "--dist=worksteal"]
    environment = os.environ | {"TEST_DATABASE_URL": database_url}
    return subprocess.run([*command, "-m", markers, *sys.argv[1:]], env=environment).returncode


def main():
    not_run = []
    markers = ""
    if not chromium.provide():
        markers = "not browser"
        not_run.append("the browser tests. Put Chromium on PATH: apt install chromium")
    if postgres.find_binaries():
        with postgres.Postgres() as server:
            first = pytest("On Postgres", markers, server.url())
        second = pytest("On SQLite", "database and not browser")
        failed = bool(first) or second not in {0, NO_TESTS_MATCHED}
    else:
        failed = bool(pytest("On SQLite", markers))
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
