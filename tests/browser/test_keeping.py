from playwright.sync_api import expect

from tests.browser.device import expect_colour
from tests.playing import stored


def test_a_game_survives_a_browser_restart(new_device):
    before = new_device()
    before.start()
    before.play("stare")
    before.tile(1, 1).click(click_count=3)
    before.settle()
    lasting = [cookie for cookie in before.context.cookies() if cookie["expires"] > 0]

    after = new_device()
    after.context.add_cookies(lasting)
    after.page.goto("/")
    after.page.get_by_role("link", name="Continue 1 of 10 guesses used").click()
    expect_colour(after.tile(1, 1), "grey")
    expect_colour(after.key("s"), "grey")


def test_leaving_with_requests_held_up_loses_no_note_and_no_guess(phone):
    game = phone.start()
    phone.play("stare")
    phone.page.route("**/notes/", lambda route: None)
    phone.tile(1, 1).click()
    phone.tile(1, 2).click(click_count=2)
    phone.keyboard.type("store\n")
    tab = phone.new_tab()
    phone.page.close()
    expect_colour(tab.tile(1, 2), "yellow")
    tab.expect_counts(2, 0, 1, 4)
    assert stored(game)[0] == ("stare", ["green", "yellow", "", "", ""])


def test_a_stale_tab_catches_up_and_overwrites_nothing(phone):
    game = phone.start()
    phone.play("stare")
    stale = phone.new_tab()
    stale.page.route("**/games/*/", lambda r: r.continue_() if r.request.post_data else r.abort())
    phone.play("store")
    stale.tile(1, 3).click()
    stale.keyboard.type("horde\n")
    expect(stale.message).to_contain_text("moved on elsewhere")
    stale.expect_counts(2, 0, 1, 4)
    stale.expect_letters(3, "horde")
    stale.keyboard.press("Enter")
    stale.expect_counts(3, 0, 0, 5)
    assert [word for word, _ in stored(game)] == ["stare", "store", "horde"]
    assert stored(game)[0][1][2] == "green"


def test_offline_the_player_is_told_and_all_is_sent_on_return(phone):
    game = phone.start()
    phone.play("stare")
    phone.context.set_offline(True)
    phone.tile(1, 1).click(click_count=3)
    phone.tile(1, 2).click()
    expect(phone.message).to_contain_text("Your notes are kept")
    expect_colour(phone.key("s"), "grey")
    phone.keyboard.type("store\n")
    expect(phone.message).to_contain_text("Your word is still here")
    phone.expect_letters(2, "store")

    phone.context.set_offline(False)
    expect(phone.message).to_be_empty()
    assert stored(game) == [("stare", ["grey", "green", "", "", ""])]
    phone.keyboard.press("Enter")
    phone.expect_counts(2, 0, 1, 4)


def test_a_guess_whose_reply_was_lost_counts_once(phone):
    game = phone.start()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    phone.page.route("**/games/*/", lose_the_reply, times=1)
    phone.keyboard.type("stare\n")
    expect(phone.message).to_contain_text("No connection")
    phone.keyboard.press("Enter")
    phone.expect_counts(1, 1, 1, 3)
    phone.expect_letters(2, "")
    assert len(stored(game)) == 1


def test_a_proxys_error_page_is_not_taken_for_an_answer(phone):
    phone.start()
    phone.page.route("**/games/*/", lambda route: route.fulfill(status=502, body="Bad"), times=1)
    phone.keyboard.type("stare\n")
    expect(phone.message).to_contain_text("No connection")
    phone.expect_letters(1, "stare")


def test_letters_typed_ahead_outlast_a_dropped_connection(phone):
    phone.start()
    release = phone.hold_requests()
    phone.keyboard.type("stare\nhor")
    phone.expect_letters(2, "hor")
    release(lost=True)
    expect(phone.message).to_contain_text("No connection")
    phone.page.reload()
    phone.expect_counts(1, 1, 1, 3)
    phone.expect_letters(2, "hor")


def test_an_idle_tab_leaves_anothers_draft_alone(phone):
    phone.start()
    idle = phone.new_tab()
    phone.keyboard.type("sta")
    idle.page.evaluate("dispatchEvent(new Event('focus'))")
    idle.settle()
    phone.page.reload()
    phone.expect_letters(1, "sta")
