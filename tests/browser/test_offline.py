"""With a real service worker, and with no help from the browser's own cache."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games import play
from games.pages import release
from tests.accounts.people import BOB, member
from tests.browser.device import expect_colour
from tests.browser.test_accounts import sign_out, sign_up
from tests.playing import stored
from tests.webdrivers import eventually

CONTROLLED = """new Promise((resolve) => navigator.serviceWorker.controller
    ? resolve() : navigator.serviceWorker.oncontrollerchange = () => resolve())"""
LATE_FILES = ("played.css", "switch.css", "strip.js", "shortcuts.js", "notebook.js", "pages.js")


@pytest.fixture
def traveller(new_device):
    phone = new_device(service_workers="allow")
    phone.page.goto("/")
    phone.page.evaluate(CONTROLLED)
    return phone


def cut(phone, fate=lambda route: route.abort()):
    phone.context.route("**/*", fate)


def mend(phone):
    phone.context.unroute_all(behavior="ignoreErrors")
    phone.page.evaluate("dispatchEvent(new Event('online'))")


def expect_pages(phone, *games):
    paths = {game.get_absolute_url() for game in games}
    eventually(lambda: phone.kept_pages() == paths, paths)


def test_chromium_finds_a_manifest_with_icons_that_load(phone):
    phone.page.goto("/")
    found = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["display"] == "kStandalone"
    icons = found["manifest"]["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    assert all(phone.page.request.get(icon["url"]).ok for icon in icons)


def test_the_game_under_way_opens_as_it_stood_and_is_played_on(traveller):
    phone = traveller
    other = phone.press_play("secret-word", secret="giant")
    phone.play("stare")
    game = phone.press_play(secret="float")
    phone.play("stare", "horde")
    phone.tile(1, 3).click(click_count=2)
    phone.tile(2, 1).click(click_count=3)
    phone.keyboard.type("pl")
    phone.settle()
    phone.expect_kept(*LATE_FILES)
    assert not any(secret in str(phone.kept()).lower() for secret in ("float", "giant"))

    cut(phone)
    phone.page.reload()
    phone.expect_rows("stare", "horde", "pl")
    phone.expect_counts(2, 0, 1, 4)
    expect_colour(phone.tile(1, 3), "yellow")
    expect_colour(phone.key("h"), "grey")
    expect(phone.page.locator("[data-loose]")).to_have_text("A")
    expect(phone.message).to_contain_text("No connection")
    assert phone.axe() == []
    phone.tile(1, 2).click()
    phone.keyboard.type("ain\n")

    phone.page.get_by_role("link", name="Start screen").click()
    expect(phone.page.get_by_role("heading")).to_have_text("You are offline")
    expect(phone.page.locator("html")).to_have_css("background-color", "rgb(246, 242, 232)")
    expect(phone.page.get_by_role("link", name="Word Code STARE · HORDE")).to_be_visible()
    assert phone.axe() == []
    phone.page.get_by_role("link", name="Secret Word STARE").click()
    expect_colour(phone.tile(1, 3), "green")
    expect_colour(phone.key("t"), "yellow")
    expect(phone.page.locator("#word")).to_be_focused()
    phone.keyboard.type("plant\n")

    phone.page.goto(game.get_absolute_url())
    expect(phone.message).to_contain_text("Your word is waiting")
    phone.page.goto("/")  # As the installed app opens.
    expect(phone.page).to_have_url(game.get_absolute_url())
    expect_colour(phone.tile(1, 2), "green")
    # The token that the kept page was drawn with is of no use now.
    phone.page.evaluate("document.cookie = `csrftoken=${'x'.repeat(32)}; path=/`")
    mend(phone)
    phone.expect_counts(3, 1, 1, 3)
    expect(phone.message).to_be_empty()
    assert stored(game)[0] == ("stare", ["", "green", "yellow", "", ""])
    phone.expect_kept('data-word="plant"')
    assert [word for word, _ in stored(other)] == ["stare", "plant"]


def test_it_opens_on_a_stalled_connection_and_when_a_proxy_answers_for_the_server(traveller):
    phone = traveller
    game = phone.press_play()
    phone.expect_kept(game.get_absolute_url(), "board.css", "save.js", "icons.svg")
    cut(phone, lambda route: route.fulfill(status=502, body="Bad gateway"))
    phone.page.reload()
    expect(phone.page.locator("#word")).to_be_focused()
    cut(phone, lambda route: None)
    phone.page.goto("/")
    phone.keyboard.type("stare\n")
    expect(phone.message).to_contain_text("Your word is waiting")


def test_a_game_that_went_on_or_ended_elsewhere_catches_up_and_is_dropped(traveller):
    phone = traveller
    game = phone.press_play()
    phone.play("stare")
    play.guess(player_id=game.player_id, game_id=game.pk, number=2, text="horde")
    phone.page.goto("/")
    phone.expect_kept('data-word="horde"')
    cut(phone)
    phone.page.reload()
    phone.expect_rows("stare", "horde")
    play.give_up(player_id=game.player_id, game_id=game.pk)
    phone.keyboard.type("plain\n")
    mend(phone)
    expect(phone.board).to_have_attribute("data-status", "given-up")
    expect_pages(phone)

    phone.press_play()
    phone.play("stare")
    stale = phone.new_tab()
    stale.page.route("**/games/**", lambda route: route.abort())
    phone.play("plant")
    expect_pages(phone)
    stale.tile(1, 1).click()
    assert stale.kept_pages() == set()
    cut(phone)
    phone.page.goto("/")
    expect(phone.page.get_by_role("heading")).to_have_text("You are offline")
    phone.context.unroute_all()
    expect(phone.page.locator('[data-record="2"]')).to_be_visible()  # It tries again by itself.


def test_a_game_given_up_for_a_new_one_is_dropped(traveller):
    phone = traveller
    old = phone.press_play()
    phone.play("stare")
    phone.page.goto("/")
    phone.page.locator('[data-game="word-code"] [data-action="new"]').click()
    phone.page.wait_for_url("**/start-anew/*", wait_until="networkidle")
    expect_pages(phone, old)
    phone.page.get_by_role("button", name="Give up and start anew").click()
    expect(phone.page.locator("#word")).to_be_focused()
    expect_pages(phone, old.player.games.get(status="playing"))


def test_however_a_player_leaves_nothing_of_theirs_stays(traveller):
    phone = traveller

    def play_a_little():
        game = phone.press_play()
        phone.play("stare")
        phone.keyboard.type("gia")
        expect_pages(phone, game)
        return game

    def expect_nothing():
        expect_pages(phone)
        assert phone.page.evaluate("Object.keys(localStorage)") == []

    play_a_little()
    Session.objects.all().delete()
    assert phone.page.reload().status == 404
    expect_pages(phone)
    phone.page.goto("/")
    expect_nothing()

    game = play_a_little()
    sign_up(phone)  # The guest's game is the account's now, with what was typed.
    phone.page.goto(game.get_absolute_url())
    phone.expect_letters(2, "gia")
    expect_pages(phone, game)
    sign_out(phone)
    expect_nothing()

    phone.become(member(BOB))
    play_a_little()
    left_open = phone.new_tab()
    left_open.page.route("**/*", lambda route: route.abort())
    Session.objects.all().delete()
    phone.page.goto("/rules/")
    expect_nothing()
    left_open.tile(1, 1).click()
    assert left_open.kept_pages() == set()


def test_a_release_drops_it_all(traveller, monkeypatch):
    phone = traveller
    expect_pages(phone, phone.press_play())
    monkeypatch.setattr(release, "name", lambda: "next")
    phone.page.goto("/healthz")
    phone.page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
    eventually(lambda: phone.page.evaluate("caches.keys()") == ["next"], "the old caches to go")
    assert phone.kept_pages() == set()


@pytest.mark.parametrize("asked", [False, True], ids=["start screen", "question"])
def test_a_new_game_that_failed_leaves_the_saved_one_to_play_offline(traveller, asked):
    phone = traveller
    game = phone.press_play()
    phone.play("stare")
    phone.expect_kept(*LATE_FILES)
    phone.page.goto(f"{game.get_absolute_url()}start-anew/" if asked else "/")
    phone.page.wait_for_load_state("networkidle")
    cut(phone)
    phone.page.locator('[data-game="word-code"] [data-action="new"]').click()
    expect(phone.page.get_by_role("alert")).to_have_text("No connection. Try again in a moment.")
    phone.page.get_by_role("link", name="Word Code" if asked else "Rules").first.click()
    phone.page.get_by_role("link", name="Word Code STARE").click()
    expect(phone.page.locator("#word")).to_be_focused()
    phone.keyboard.type("plant\n")
    mend(phone)
    expect(phone.board).to_have_attribute("data-status", "won")
