"""Notes are kept at once and sent together. The clock stands still unless a test moves it."""

import pytest
from playwright.sync_api import expect

from tests.browser.device import expect_colour
from tests.playing import stored
from tests.webdrivers import eventually

NOTES = ["grey", "green", "", "", ""]


@pytest.fixture
def game(phone):
    phone.page.clock.install()
    game = phone.start(played=["stare"])
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 60"))
    return game


@pytest.fixture
def posts(phone, game):
    """The last part of the path of each POST, from a burst of four taps on."""
    paths = []
    phone.page.on("request", lambda r: r.post_data and paths.append(r.url.split("/")[-2]))
    for place in (1, 1, 1, 2):
        phone.tile(1, place).dispatch_event("click")
        phone.page.clock.run_for(200)
    return paths


def expect_stored(game):
    eventually(lambda: stored(game)[0][1] == NOTES, "the notes to arrive")


def test_a_burst_is_one_request_within_a_second_of_its_first_tap(phone, game, posts):
    expect_colour(phone.tile(1, 1), "grey")
    assert posts == []
    with phone.page.expect_response("**/notes/"):
        phone.page.clock.run_for(200)
    assert stored(game)[0][1] == NOTES
    assert posts == ["notes"]


def test_notes_arrive_before_the_word_that_ends_the_game(phone, game, posts):
    phone.play("plant")
    assert stored(game)[0][1] == NOTES
    assert posts == ["notes", str(game.pk)]


def test_notes_arrive_before_a_hint(phone, game, posts):
    phone.page.get_by_role("button", name="Hint").dispatch_event("click")
    expect(phone.page.locator("[data-fact]")).to_be_attached()
    assert stored(game)[0][1] == NOTES


def test_leaving_sends_them(phone, game, posts):
    phone.page.goto("about:blank")
    expect_stored(game)


def test_hiding_the_page_sends_them(phone, game, posts):
    phone.page.evaluate(
        """Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))"""
    )
    expect_stored(game)


def test_a_winning_word_that_overtakes_them_at_leaving_brings_them_along(phone, game, posts):
    phone.page.route("**/notes/", lambda route: None)
    phone.keyboard.type("plant\n")
    with phone.page.expect_response(f"**{game.get_absolute_url()}"):
        phone.page.evaluate("dispatchEvent(new Event('pagehide'))")
    assert stored(game) == [("stare", NOTES), ("plant", [""] * 5)]
