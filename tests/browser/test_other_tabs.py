"""Signing in or out in one tab, with another left open."""

import pytest
from playwright.sync_api import expect

from games.models import Game, Player
from tests.browser.test_accounts import sign_out, sign_up
from tests.playing import stored


@pytest.mark.parametrize("words", [["stare"], ["stare", "plant"]], ids=["under way", "finished"])
def test_after_sign_out_no_board_shows_the_accounts_guesses(phone, words):
    sign_up(phone)
    phone.start()
    phone.play(*words)
    sign_out(phone.new_tab())
    expect(phone.page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(phone.page.locator("[data-word]")).to_have_count(0)


def test_after_sign_in_an_open_start_screen_still_plays(phone):
    phone.page.goto("/")
    sign_up(phone.new_tab())
    phone.page.locator('[data-game="word-code"] [data-action="new"]').click()
    expect(phone.board).to_be_visible()
    assert Game.objects.get().player.user


def test_a_guess_that_left_before_sign_in_is_played_and_signs_nobody_out(phone):
    game = phone.start()
    held = []
    phone.page.route("**/games/*/", lambda route: held.append(route), times=1)
    old_cookies = "; ".join(f"{c['name']}={c['value']}" for c in phone.context.cookies())
    phone.keyboard.type("stare\n")
    sign_up(phone.new_tab())

    [route] = held
    late = route.fetch(headers={**route.request.headers, "Cookie": old_cookies})
    assert late.status == 404
    assert "sessionid" not in late.headers.get("set-cookie", "")
    route.fulfill(response=late)
    phone.expect_counts(1, 1, 1, 3)
    assert len(stored(game)) == 1


@pytest.mark.parametrize("shown", ["[data-word]", '[data-record="2"]'], ids=["board", "statistics"])
def test_after_sign_out_a_tab_opened_as_a_guest_shows_nothing_of_the_account(phone, shown):
    phone.start()
    phone.play("stare", "plant")
    if "record" in shown:
        phone.page.goto("/stats/")
    other = phone.new_tab()
    sign_up(other)
    expect(phone.page.locator(shown).first).to_be_visible()
    sign_out(other)
    expect(phone.page.locator(shown)).to_have_count(0)


def test_signing_in_leaves_a_guests_half_filled_form_alone(phone):
    phone.start()
    phone.page.goto("/challenges/new/")
    phone.page.get_by_label("Your secret word").fill("plant")
    other = phone.new_tab()
    sign_up(other)
    other.page.goto("/rules/")
    expect(phone.page.get_by_label("Your secret word")).to_have_value("plant")


def test_two_tabs_of_a_newcomer_make_one_guest(phone):
    phone.page.goto("/")
    other = phone.new_tab()
    release = phone.hold_requests("**/games/new/")
    with phone.page.expect_request("**/games/new/"):
        phone.page.locator('[data-game="word-code"] [data-action="new"]').click()
    other.page.locator('[data-game="secret-word"] [data-action="new"]').click()
    release()
    for tab in (phone, other):
        expect(tab.board).to_be_visible()
    assert Player.objects.count() == 1
