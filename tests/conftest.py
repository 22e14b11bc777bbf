import gc

import pytest
from django.utils import translation
from hypothesis import settings

from games.dictionaries import editions, shipped
from tests import both_databases, chromium, playing
from wordcode_site.operating import access_mode

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the tests marked `full`")
    parser.addoption("--languages", default="", help="whose screens to check: sv,el or all")
    parser.addoption("--pictures", metavar="FOLDER", help="where to save those screens")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    is_full = config.getoption("--full")
    if not is_full:
        items[:] = [item for item in items if not item.get_closest_marker("full")]
    on_both = {
        (config.rootpath / "tests" / name).resolve(strict=True) for name in both_databases.FILES
    }
    for item in items:
        uses = set(item.fixturenames)
        marker = item.get_closest_marker("django_db")
        commits = "transactional_db" in uses or (marker and marker.kwargs.get("transaction"))
        if commits or (("db" in uses or marker) and (is_full or item.path in on_both)):
            item.add_marker("database")
        if "browser" in uses:
            item.add_marker("browser")


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would walk through every module and test.
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    ours = {"executable_path": chromium.on_path(), "args": chromium.QUIET}
    return browser_type_launch_args | ours


@pytest.fixture(scope="session")
def few_languages(tmp_path_factory):
    """The environment of a process that ships three lists: loading all sixteen takes seconds."""
    folder = tmp_path_factory.mktemp("words")
    for language in ("de", "en", "es"):
        (folder / language).symlink_to(shipped.find(language).folder)
    return {"DJANGO_SETTINGS_MODULE": "tests.few_languages", "TEST_WORDS_DIR": str(folder)}


@pytest.fixture(autouse=True)
def _fresh_process(monkeypatch):
    monkeypatch.setattr(access_mode, "_stored", False)  # A server reads this as it starts.
    yield
    editions.load.cache_clear()
    translation.deactivate()


@pytest.fixture
def english(db):
    return playing.make_dictionary(
        "en",
        "English",
        answers=playing.ANSWERS,
        guesses=playing.GUESSES,
        never_suggested=playing.NEVER_SUGGESTED,
    )


@pytest.fixture
def german(db):
    return playing.make_dictionary(
        "de",
        "Deutsch",
        answers=["Käse", "groß", "Apfel"],
        guesses=["Zebra"],
        layout="qwertz",
        folding="german",
    )


@pytest.fixture
def player(english):
    return playing.Visitor()


@pytest.fixture
def stranger(english):
    return playing.Visitor()
