import shutil
from itertools import count

import pytest

from tests.postgres import Postgres, find_binaries
from tests.server import Server

_numbers = count()
# Pruned, or each server would start a process for that.
SET_UP = """
from wordcode_site.operating import chores, set_up
set_up.upgrade()
chores.prune()
"""


@pytest.fixture(scope="session")
def static_folder(tmp_path_factory):
    """Collected by the first server that needs it, for all the others."""
    return str(tmp_path_factory.mktemp("static"))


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


@pytest.fixture(scope="session")
def set_up_folder(tmp_path_factory, light):
    """A data folder after its first start, to be copied."""
    site = Server(tmp_path_factory.mktemp("set-up"), **light)
    assert site.run("shell", "-v0", "-c", SET_UP).returncode == 0
    return site.folder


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


@pytest.fixture
def new_postgres_url(postgres):
    return lambda: postgres.create_database(f"site{next(_numbers)}")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("new_postgres_url")() if request.param == "postgres" else ""
