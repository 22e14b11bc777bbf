from playwright.sync_api import expect

from tests.browser.device import expect_colour
from tests.playing import stored


def test_a_game_survives_a_browser_restart(new_device):
    before = new_device()
    before.press_play()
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


def test_a_row_that_1_0_0_kept_is_taken_up_and_an_idle_tab_leaves_the_draft_alone(phone):
    game = phone.start()
    kept = ["1", "stare", True, [*"store", "enter", *"ho"]]
    phone.page.evaluate(
        "(kept) => localStorage.setItem(`draft:${location.pathname}`, JSON.stringify(kept))", kept
    )
    phone.page.reload()
    phone.expect_counts(2, 0, 1, 4)
    phone.expect_letters(3, "ho")
    assert [word for word, _ in stored(game)] == ["stare", "store"]

    idle = phone.new_tab()
    phone.keyboard.type("rd")
    idle.page.evaluate("dispatchEvent(new Event('focus'))")
    idle.settle()
    phone.page.reload()
    phone.expect_letters(3, "hord")
