"""Signing in or out in one tab, with another left open."""

import pytest
from playwright.sync_api import expect

from games.models import Game, Player
from tests.accounts.people import member
from tests.browser.test_accounts import sign_out, sign_up
from tests.playing import stored


@pytest.mark.parametrize("words", [["stare"], ["stare", "plant"]], ids=["under way", "finished"])
def test_after_sign_out_no_board_shows_the_accounts_guesses(phone, words):
    phone.become(member())
    phone.start(played=words[:-1])
    phone.play(words[-1])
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


def test_a_guests_tabs_are_left_alone_at_sign_in_and_show_nothing_after_sign_out(phone):
    phone.start(played=["stare"])
    phone.play("plant")
    stats, form, other = (phone.new_tab(path) for path in ("/stats/", "/challenges/new/", "/"))
    shown = [phone.page.locator("[data-word]"), stats.page.locator('[data-record="2"]')]
    form.page.get_by_label("Your secret word").fill("plant")
    sign_up(other)
    other.page.goto("/rules/")
    expect(form.page.get_by_label("Your secret word")).to_have_value("plant")
    for each in shown:
        expect(each.first).to_be_visible()
    sign_out(other)
    for each in shown:
        expect(each).to_have_count(0)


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
