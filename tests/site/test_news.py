"""News from real servers. tests/groups/test_live_pages.py has what it says."""

import copy
import shutil
import signal
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import psycopg
import pytest
from playwright.sync_api import expect

from tests.groups.people import Screen
from tests.nginx import find_nginx, nginx
from tests.postgres import find_pgbouncer
from tests.server import Server
from tests.site.remote import Remote

SITE = {
    "DJANGO_SETTINGS_MODULE": "tests.site.news_site",
    "WORDCODE_WORKERS": "1",
    "SECRET_KEY": "k" * 50,
}
DATABASE = "news"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def start(tmp_path_factory, light, set_up_folder):
    def started(**settings):
        folder = tmp_path_factory.mktemp("news")
        shutil.copytree(set_up_folder, folder, dirs_exist_ok=True)
        return servers.enter_context(Server(folder, **light | SITE | settings))

    with ExitStack() as servers:
        yield started


@pytest.fixture(scope="module")
def on_sqlite(start):
    return start()


@pytest.fixture(scope="module")
def two(start, postgres, used_postgres_url):
    """Servers of one database. The second reaches it through a PgBouncer with a pool of two."""
    if not find_pgbouncer():
        pytest.skip("PgBouncer is not installed")
    first = start(DATABASE_URL=used_postgres_url(DATABASE))
    with postgres.pgbouncer(DATABASE, pool_size=2) as pooled:
        yield first, start(DATABASE_URL=pooled)


class Member(Remote):
    def make(self):
        made = self.post("/groups/new/", {"name": "A", "nickname": "Host", "words": "plant\nzorro"})
        self.link = made.headers["Location"]
        return self

    def join(self, link, nickname="Ann"):
        self.link = link
        assert self.post(link, {"nickname": nickname}).status_code == 302
        return self

    def play(self):
        return self.post(f"{self.link}play/").headers["Location"]

    def at(self, server):
        there = copy.copy(self)
        there.server = server
        return there

    @contextmanager
    def listening(self, screen):
        """Gives the stream, once its first event has come."""
        self.get("/settings/")
        headers = {"X-CSRFToken": self.session.cookies["csrftoken"]}
        url = self.server.url + screen.url
        with self.session.post(url, screen.form, headers=headers, stream=True, timeout=30) as reply:
            stream = Stream(reply, screen)  # Dropping it would close the connection.
            yield stream


class Stream:
    def __init__(self, reply, screen):
        assert reply.headers["Content-Type"] == "text/event-stream"
        self.screen, self.lines = screen, filter(None, reply.iter_lines(chunk_size=None))
        self.first = next(self.lines).decode()

    def until(self, text):
        """The ids of all that is sent, up to the event that has the text."""
        ids = set()
        for line in self.lines:
            ids |= self.screen.apply(line.decode()).keys()
            if text.encode() in line:
                return ids
        raise AssertionError(f"The stream ended without {text!r}.")


def room(who):
    return Screen(f'data-news="/room/{who}/" data-versions=""')


def hears_each_row(*, playing_at, watching_at):
    host = Member(playing_at).make().at(watching_at)
    ann = Member(playing_at).join(host.link)
    game = ann.play()
    with host.listening(Screen(host.get(f"{host.link}host/").text)) as grid:
        assert grid.first == ":"
        for row, word in enumerate(["stare", "store"], 1):
            ann.guess(game, row, word)
            assert len(grid.until(f"On row {row + 1}")) == 1


def test_on_sqlite(on_sqlite):
    hears_each_row(playing_at=on_sqlite, watching_at=on_sqlite)


def test_a_match_goes_on_after_the_server_is_killed_and_the_computer_plays(on_sqlite):
    ann = Member(on_sqlite)
    link = ann.post("/matches/new/", {"nickname": "Ann"}).headers["Location"]
    bob = Member(on_sqlite).join(link, "Bob")
    start = Screen(ann.get(link).text).url.replace("news/?lobby", "start/")
    screen = Screen(ann.get(ann.post(start, {"after": 0}).headers["Location"]).text)
    game = bob.post(start, {"after": 0}).headers["Location"]
    with ann.listening(screen) as board:
        bob.guess(game, 1, "fumes")
        board.until("Guesses so far: 1")
    on_sqlite.kill()
    on_sqlite.start()
    with ann.listening(screen) as board:
        bob.guess(game, 2, "seats")
        board.until('data-rows=\\"2')  # After a slow restart, the text says that Bob is away.

    game = ann.post("/matches/new/", {"nickname": "Ann", "opponent": "master"}).headers["Location"]
    with ann.listening(Screen(ann.get(game).text)) as board:
        ann.guess(game, 1, "fumes")
        board.until('data-rows=\\"1')


@pytest.mark.full
def test_from_another_server_and_through_pgbouncer(two):
    hears_each_row(playing_at=two[0], watching_at=two[1])
    hears_each_row(playing_at=two[1], watching_at=two[0])


@pytest.mark.skipif(not find_nginx(), reason="nginx is not installed")
@pytest.mark.full
def test_behind_nginx(on_sqlite, tmp_path):
    with nginx(tmp_path, before=on_sqlite) as url:
        hears_each_row(playing_at=on_sqlite, watching_at=SimpleNamespace(url=url))


@pytest.mark.full
def test_a_change_that_commits_after_a_later_one_is_not_skipped(two, postgres):
    host = Member(two[0]).make()
    ann = Member(two[0]).join(host.link)
    game = ann.play()
    with (
        host.listening(Screen(host.get(host.link).text)) as page,
        psycopg.connect(postgres.url(DATABASE)) as slow,
    ):
        group = slow.execute("SELECT max(id) FROM games_group").fetchone()[0]
        slow.execute("INSERT INTO games_notice (topic) VALUES (%s)", [f"group:{group}"])
        slow.execute("UPDATE games_group SET changes = changes + 1 WHERE id = %s", [group])
        slow.execute("UPDATE games_member SET nickname = 'Late' WHERE group_id = %s", [group])
        assert ann.guess(game, 1, "stare").ok  # It waits for none of those locks.
        page.until("row 2")
        slow.commit()
        page.until("Late")


@pytest.mark.full
def test_waiting_pages_hold_no_connection_and_an_address_has_only_so_many(two):
    host = Member(two[1]).make()
    ann = Member(two[1]).join(host.link)
    others = [Member(two[1]).join(host.link, f"Pupil {number}") for number in range(20)]
    screen = Screen(host.get(host.link).text)
    with ExitStack() as stack:
        pages = [stack.enter_context(each.listening(copy.deepcopy(screen))) for each in others * 2]
        with host.listening(screen) as one_more:
            one_more.until("retry: 3000")
        ann.guess(ann.play(), 1, "stare")  # The worker has eight connections.
        for page in pages:
            page.until("row 2")


def test_a_browsers_third_page_takes_the_place_of_its_first(on_sqlite):
    host = Member(on_sqlite).make()
    screen = Screen(host.get(host.link).text)
    with host.listening(screen) as first, host.listening(screen), host.listening(screen):
        first.until("retry: 3000")


@pytest.mark.full
def test_pages_see_who_comes_and_who_is_away(two, on_sqlite):
    for here, there in (two, (on_sqlite, on_sqlite)):
        with Member(here).listening(room(1)) as page:
            assert "[1]" in page.first
            with Member(there).listening(room(2)):
                page.until("[1, 2]")
            page.until("[1]")


def test_a_browser_follows_a_class_through_sleep_a_restart_and_many_tabs(on_sqlite, new_context):
    server, problems = on_sqlite, []
    host = Member(server).make()
    context = new_context(base_url=server.url, service_workers="block")
    context.on("weberror", lambda error: problems.append(error.error))
    cookies = host.session.cookies.items()
    context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in cookies]
    )
    page = context.new_page()
    page.goto(host.link)
    names = page.locator("[data-member] bdi")
    ann = Member(server).join(host.link)
    bob = Member(server).join(host.link, "Bob")
    expect(names).to_have_text(["Ann", "Bob"])
    bob.guess(bob.play(), 1, "plant")
    expect(names).to_have_text(["Bob", "Ann"])

    page.evaluate(HIDE, True)
    for _ in range(6):  # Each would take one of the browser's six connections.
        tab = context.new_page()
        with tab.expect_response("**/news/"):
            tab.goto(host.link)
        tab.evaluate(HIDE, True)
    bob.post(f"{host.link}leave/")
    host.post(f"{host.link}rounds/new/", {"size": 1})
    expect(names).to_have_text(["Bob", "Ann"])
    page.evaluate(HIDE, False)
    expect(names).to_have_text(["Ann", "Host"])
    expect(page.locator("[data-overall] bdi")).to_have_text(["Ann", "Host"])

    server.kill()
    expect(page.locator("[data-stalled]")).to_contain_text("No connection")
    server.start()
    ann.session.close()
    ann.guess(ann.play(), 1, "stare")
    expect(page.locator('[data-member="Ann"]')).to_contain_text("row 2", timeout=15_000)
    expect(page.locator("[data-stalled]")).to_be_empty()
    assert problems == []


@pytest.mark.full
def test_a_server_that_is_stopping_sends_its_pages_elsewhere(two):
    host = Member(two[0]).make()
    with host.listening(Screen(host.get(host.link).text)) as page:
        two[0].process.send_signal(signal.SIGTERM)
        page.until("retry: 250")
    assert [server.log.read_text() for server in two] == ["", ""]
