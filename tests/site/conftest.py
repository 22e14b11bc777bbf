import fcntl
import shutil
from itertools import count

import pytest

from tests.postgres import Postgres, find_binaries
from tests.repeats import more_when_full
from tests.server import Server
from tests.site.in_process import Commands

_numbers = count()
# Pruned, or each server would start a process for that.
SET_UP = """
from wordcode_site.operating import chores, set_up
set_up.upgrade()
chores.prune()
"""


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """Gives a folder that is filled once in a run, by whichever worker first asks for it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def folder(name, fill):
        with (shared / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (shared / name).exists():
                draft = tmp_path_factory.mktemp(name)
                fill(draft)
                draft.rename(shared / name)
        return shared / name

    return folder


@pytest.fixture(scope="session")
def static_folder(once):
    """For every server. A test that changes it must use a copy."""

    def collect(folder):
        assert Server(folder).run("build_static").returncode == 0

    return str(once("collected", collect) / "static")


@pytest.fixture(scope="session")
def light(static_folder, few_languages):
    """The environment of a server that starts quickly."""
    return {"WORDCODE_STATIC_DIR": static_folder, **few_languages}


@pytest.fixture
def install(tmp_path, light):
    """Makes installations, each with a data folder of its own, and ends their processes."""
    servers = []

    def make(**options):
        servers.append(Server(tmp_path / f"data{len(servers)}", **light | options))
        return servers[-1]

    yield make
    for server in servers:
        server.kill()


@pytest.fixture
def here(django_db_blocker):
    """Runs an installation's commands without starting a process for each."""
    with django_db_blocker.unblock():
        yield Commands()


def set_up(folder, **environment):
    done = Server(folder, **environment).run("shell", "-v0", "-c", SET_UP)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def set_up_folder(once, few_languages):
    """A data folder after its first start, to be copied."""
    return once("set-up", lambda folder: set_up(folder, **few_languages))


@pytest.fixture
def used(install, set_up_folder):
    """Like `install`, but past the first start, which takes most of the time."""

    def make(**options):
        server = install(**options)
        shutil.copytree(set_up_folder, server.folder, dirs_exist_ok=True)
        return server

    return make


@pytest.fixture(scope="session")
def postgres():
    """Not the one that the other tests use: this one gets restarted."""
    if not find_binaries():
        pytest.skip("Postgres is not installed")
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def new_postgres_url(postgres):
    return lambda name=None: postgres.create_database(name or f"site{next(_numbers)}")


@pytest.fixture(scope="session")
def used_postgres_url(once, postgres, new_postgres_url, few_languages):
    """Like `new_postgres_url`, but past the first start."""

    def dump(folder):
        url = new_postgres_url()
        set_up(folder, DATABASE_URL=url, **few_languages)
        (folder / "dump.sql").write_text(postgres.run("pg_dump", url))

    def make(name=None):
        url = new_postgres_url(name)
        postgres.load(url, (once("set-up-postgres", dump) / "dump.sql").read_bytes())
        return url

    return make


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("new_postgres_url")() if request.param == "postgres" else ""


@pytest.fixture(params=more_when_full(["sqlite", "postgres"]))
def used_database_url(request):
    """To go with `used`, for what does not depend on the database."""
    return request.getfixturevalue("used_postgres_url")() if request.param == "postgres" else ""
