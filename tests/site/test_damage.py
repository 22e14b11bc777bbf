"""Full disks, wrong owners and kills: each is repaired, or named at the start or by /healthz."""

import os
import re
import resource
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.auth.models import Permission

from tests.server import WORDCODE
from tests.site.remote import Remote, eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit, setpriv or /proc")

# Root may open any file, unless it gives up that right.
_WITHOUT_OVERRIDE = ("setpriv", "--bounding-set=-dac_override,-dac_read_search")
AS_ORDINARY_USER = (*_WITHOUT_OVERRIDE, *WORDCODE) if os.geteuid() == 0 else WORDCODE


def after(code):
    """The wordcode command, in a process that has run this code first."""
    root = str(Path(WORDCODE[1]).parent)
    start = "from wordcode_site.cli import main; main()"
    return (sys.executable, "-c", f"import sys; sys.path.insert(0, {root!r})\n{code}\n{start}")


def with_files_up_to(size):
    """Writes past the limit fail, as they do on a full disk."""
    return after(
        "import resource; sys.dont_write_bytecode = True\n"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    )


def refusal(site):
    done = site.run("serve")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("room", "expected"), [(0, "secret-key cannot be read or made"), (100_000, "the disk is full")]
)
def test_a_first_start_on_a_full_disk_says_so(install, room, expected):
    assert expected in refusal(install(command=with_files_up_to(room)))


def test_a_later_start_on_a_full_disk_says_so(used):
    assert "the disk is full" in refusal(used(command=with_files_up_to(40_000)))


@on_linux
def test_the_health_check_fails_while_the_disk_is_full(used):
    server = used().start()
    player = Remote(server)
    game = player.take_up("plant")
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
    eventually(lambda: len(children.read_text().split()) == 2)

    def allow(size):
        for worker in children.read_text().split():
            resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    # Room for the health check's usual write of one page, but not for a guess.
    allow((server.folder / "wordcode.sqlite3-wal").stat().st_size + 9000)
    assert player.guess(game, 1, "stare").status_code == 503
    for _ in range(6):
        health = Remote(server).get("/healthz")
        assert (health.status_code, health.text) == (503, "the disk is full or failing\n")
    allow(resource.RLIM_INFINITY)
    assert player.get("/healthz").ok
    assert player.guess(game, 1, "stare").status_code == 200

    (server.folder / "wordcode.sqlite3").rename(server.folder / "moved")
    eventually(lambda: player.get("/healthz").status_code == 503)


@on_linux
@pytest.mark.parametrize(
    ("name", "mode", "expected"),
    [
        ("wordcode.sqlite3", 0o444, r"cannot write to \S+wordcode.sqlite3\. .* chown"),
        ("secret-key", 0o000, "secret-key cannot be read or made: Permission denied"),
        (".database.lock", 0o000, r"cannot open \S+database.lock: Permission denied.* delete it"),
    ],
)
def test_a_file_that_belongs_to_someone_else_is_named(used, name, mode, expected):
    site = used(command=AS_ORDINARY_USER)
    (site.folder / name).chmod(mode)
    assert re.search(expected, refusal(site))


@pytest.mark.parametrize("content", [b"", b"\0" * 67])
def test_a_lost_key_is_not_replaced_behind_the_players_backs(used, content):
    site = used()
    (site.folder / "secret-key").write_bytes(content)
    assert "secret-key is empty or damaged. Restore it" in refusal(site)


def test_an_old_sqlite_is_refused(install):
    old = "import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)"
    assert "needs 3.35 or newer" in refusal(install(command=after(old)))


@on_linux
def test_damaged_static_files_fail_the_health_check_and_a_restart_mends_them(
    used, static_folder, tmp_path
):
    static_folder = str(shutil.copytree(static_folder, tmp_path / "static"))
    server = used(command=AS_ORDINARY_USER, WORDCODE_STATIC_DIR=static_folder)
    (server.folder / ".database.lock").chmod(0o444)  # As a command run with sudo leaves it.
    visitor = Remote(server.start())
    address = re.search(r'"(/static/css/site[^"]+)', visitor.get("/").text)[1]
    whole = visitor.get(address).content
    Path(static_folder, address.removeprefix("/static/")).write_bytes(whole[:100])
    Path(static_folder, "staticfiles.json").write_text("{")
    shutil.rmtree(Path(static_folder, "js"))
    eventually(lambda: "static files are missing" in visitor.get("/healthz").text)

    server.kill()
    server.start()
    assert visitor.get(address, headers={"Accept-Encoding": "identity"}).content == whole
    for each in re.findall(r'"(/static/[^"#]+)', visitor.get(visitor.start()).text):
        assert visitor.get(each).ok
    assert visitor.get("/healthz").ok


KILL = """
import os, signal
from django.db.backends.utils import CursorWrapper
execute = CursorWrapper.execute
def until_killed(cursor, sql, values=None):
    if sql.startswith('INSERT INTO "{table}"') and {value!r} in values:
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(cursor, sql, values)
CursorWrapper.execute = until_killed
"""


def test_a_first_start_that_is_killed_is_finished_by_the_next(install, db):
    site = install()
    (site.folder / "secret-key").touch()
    for table, value in [("django_migrations", "auth"), ("auth_permission", "add_game")]:
        site.command = after(KILL.format(table=table, value=value))
        done = site.run("serve")
        assert done.returncode == -signal.SIGKILL, done.stderr
    site.command = WORDCODE
    assert Remote(site.start()).take_up("plant")
    with closing(sqlite3.connect(site.folder / "wordcode.sqlite3")) as database:
        [[made]] = database.execute("SELECT count(*) FROM auth_permission")
    assert made == Permission.objects.count()
