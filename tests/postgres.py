"""A throwaway Postgres on a socket in a temporary folder, and a PgBouncer in front of it."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self
from urllib.parse import quote


def find_binaries() -> Path | None:
    """Debian keeps the server's programs off PATH."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    initdb = newest or shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def find_pgbouncer() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Postgres:
    def __init__(self, *, durable: bool = False) -> None:
        self.binaries = find_binaries()
        self.durable = durable

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="wordcode-pg-"))
        # Postgres refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-D", "data", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self) -> None:
        options = f"-k {self.folder} -c listen_addresses='' -c fsync={int(self.durable)}"
        self.run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode: str = "fast") -> None:
        self.run("pg_ctl", "stop", "-w", "-D", "data", "-m", mode)

    @contextmanager
    def frozen(self, *, takes_connections: bool = False) -> Iterator[None]:
        """SIGSTOP for its processes. Each has a process group of its own."""
        parent = (self.folder / "data" / "postmaster.pid").read_text().split()[0]
        listed = self.sql("postgres", "SELECT pid FROM pg_stat_activity").split()
        processes = [int(each) for each in (listed if takes_connections else [parent, *listed])]
        try:
            _signal(processes, signal.SIGSTOP)
            yield
        finally:
            _signal(processes, signal.SIGCONT)

    def sql(self, database: str, statement: str) -> str:
        return self.run("psql", "-XAtc", statement, "-h", self.folder, "-U", "postgres", database)

    @contextmanager
    def pgbouncer(self, database: str, *, pool_size: int) -> Iterator[str]:
        """The database's URL by way of a PgBouncer in transaction mode."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if self.user:
            shutil.chown(folder, self.user)
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n{database} = host={self.folder} user=postgres\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 5432\nauth_type = any\n"
            f"pool_mode = transaction\ndefault_pool_size = {pool_size}\n"
            # Each transaction gets another session, as on a busy site.
            "server_round_robin = 1\nlog_connections = 0\nlog_disconnections = 0\n"
        )
        command = [find_pgbouncer() or "pgbouncer", str(folder / "pgbouncer.ini")]
        with subprocess.Popen(command, user=self.user, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                assert pooler.stderr
                assert any("process up" in line for line in pooler.stderr)
                yield f"postgres://postgres@{quote(str(folder), safe='')}/{database}"
            finally:
                pooler.kill()

    def url(self, database: str = "postgres") -> str:
        return f"postgres://postgres@{quote(str(self.folder), safe='')}/{database}"

    def create_database(self, name: str) -> str:
        self.run("createdb", "-h", self.folder, "-U", "postgres", name)
        return self.url(name)

    def load(self, url: str, dump: bytes) -> None:
        (self.folder / "dump.sql").write_bytes(dump)
        self.run("psql", "--set=ON_ERROR_STOP=1", "--single-transaction", "--file=dump.sql", url)

    def run(self, program: str, *arguments: str | Path) -> str:
        assert self.binaries, "Postgres is not installed."
        done = subprocess.run(
            [self.binaries / program, *arguments],
            cwd=self.folder,
            user=self.user,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed:\n{done.stdout}{done.stderr}")
        return done.stdout


def _signal(processes: list[int], number: signal.Signals) -> None:
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process, number)
