import pytest
from playwright.sync_api import expect

from tests.browser.device import expect_colour
from tests.browser.test_notebook import open_notebook
from tests.playing import make_dictionary, stored


def test_shortcuts_pass_by_and_capitals_accents_and_composing_keys_each_type_one_letter(phone):
    phone.start()
    phone.page.evaluate(
        "window.swallowed = [];"
        "addEventListener('keydown', (e) => e.defaultPrevented && swallowed.push(e.key))"
    )
    for shortcut in ("Control+r", "Meta+l", "Alt+d", "F5", "Alt+ArrowLeft"):
        phone.keyboard.press(shortcut)
    phone.keyboard.press("x")
    phone.expect_letters(1, "x")
    assert phone.page.evaluate("swallowed") == ["x"]

    phone.backspace()
    phone.keyboard.press("Shift+S")
    phone.keyboard.insert_text("É")
    for key in ("Dead", "ñ", "7", "'"):
        phone.page.locator("#word").dispatch_event("keydown", {"key": key})
    ime = phone.context.new_cdp_session(phone.page)
    ime.send("Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1})
    ime.send("Input.insertText", {"text": "ó"})
    phone.expect_letters(1, "seno")


def test_enter_plays_the_word_and_not_the_tile_or_button_that_was_last_used(phone):
    game = phone.start()
    phone.play("stare")
    phone.tile(1, 3).click()
    phone.play("store")
    phone.keyboard.type("horde")
    phone.tile(1, 1).click()
    phone.keyboard.press("Enter")
    phone.expect_counts(3, 0, 0, 5)
    phone.keyboard.type("fumes")
    phone.page.get_by_role("button", name="Menu").click()
    phone.page.locator("#menu").get_by_role("button", name="Close").click()
    phone.keyboard.press("Enter")
    phone.expect_counts(4, 0, 0, 5)
    phone.keyboard.type("cramp")
    phone.tile(1, 2).click(button="right")
    phone.keyboard.press("Enter")
    expect(phone.row(5)).to_have_attribute("data-word", "cramp")
    phone.keyboard.type("crank")
    open_notebook(phone)("Compare")
    phone.tile(1, 4).click()
    phone.keyboard.press("Enter")
    expect(phone.row(6)).to_have_attribute("data-word", "crank")
    assert stored(game)[0] == ("stare", ["green", "grey", "green", "", ""])


def test_on_a_slow_network_enter_twice_is_one_guess_and_words_typed_ahead_keep_their_order(phone):
    game = phone.start()
    release = phone.hold_requests()
    phone.keyboard.type("stare\n\nsto")
    phone.expect_letters(2, "sto")
    phone.keyboard.type("re\nhorde\nfu")
    release()
    phone.expect_counts(3, 0, 0, 5)
    phone.expect_letters(4, "fu")
    expect(phone.message).to_be_empty()
    assert [word for word, _ in stored(game)] == ["stare", "store", "horde"]


@pytest.mark.parametrize("typed", ["store", "e\n"])
def test_keys_typed_behind_a_word_are_never_replayed_onto_it(phone, typed):
    game = phone.start()
    release = phone.hold_requests()
    phone.keyboard.type("storx\n")
    phone.backspace()
    phone.keyboard.type(typed)
    release()
    expect(phone.message).to_have_text("STORX is not in the dictionary.")
    phone.settle()
    phone.expect_rows("storx", typed.strip())
    assert stored(game) == []


def test_a_tile_is_chosen_by_arrow_or_by_tap_and_backspace_still_empties_the_row(phone):
    phone.start()
    for place in (1, 3):
        phone.keyboard.type("stare")
        phone.expect_rows("stare")
        phone.tile(1, place).click()
        phone.backspace(place + 5)
        phone.expect_rows("")
    phone.play("store")
    phone.tile(2, 3).click()
    phone.keyboard.type("are")
    phone.expect_letters(2, "__are")
    for key in ("ArrowLeft", "ArrowLeft", "Backspace"):
        phone.keyboard.press(key)
    phone.expect_letters(2, "__a_e")


def test_umlauts_are_spelled_out_and_the_end_shows_the_true_spelling(new_device, german):
    phone = new_device(locale="de-AT")
    phone.start(secret="kaese")
    expect(phone.page.locator("[data-key]").nth(5)).to_have_text("Z")
    phone.keyboard.type("käse")
    phone.expect_letters(1, "kaese")
    phone.keyboard.press("Enter")
    expect(phone.page.locator('[data-secret="kaese"]')).to_have_text("KÄSE")


@pytest.mark.parametrize("entry", ["keys", "pasted"])
def test_a_word_that_spelling_out_makes_too_long_is_not_played_cut_short(new_device, entry):
    make_dictionary("de", "Deutsch", answers=["Löwe", "Apfel"], folding="german")
    phone = new_device(locale="de")
    game = phone.start(secret="apfel")
    if entry == "pasted":
        phone.keyboard.insert_text("Löwen")
    else:
        for key in "Löwen":
            phone.page.locator("#word").dispatch_event("keydown", {"key": key})
    phone.keyboard.press("Enter")
    expect(phone.message).to_contain_text("ö")
    phone.settle()
    assert stored(game) == []
    phone.keyboard.press("Backspace")
    phone.keyboard.type("e\n")
    expect(phone.row(1)).to_have_attribute("data-word", "loewe")


def test_a_refusal_keeps_what_was_typed_behind_it(phone):
    game = phone.start()
    release = phone.hold_requests()
    phone.keyboard.type("starx\nstore\nho")
    release()
    expect(phone.message).to_have_text("STARX is not in the dictionary.")
    phone.expect_rows("starx", "store", "ho")
    phone.keyboard.press("Backspace")
    phone.keyboard.type("e\nrde\n")
    phone.expect_counts(3, 0, 0, 5)
    assert [word for word, _ in stored(game)] == ["stare", "store", "horde"]


def test_a_refusal_costs_the_next_word_no_letter_and_deleting_it_plays_nothing(phone):
    game = phone.start()
    release = phone.hold_requests()
    phone.keyboard.type("starx\nstore\n")
    release()
    expect(phone.message).to_contain_text("STARX")
    phone.backspace(6)
    phone.expect_rows("store")
    phone.settle()
    assert stored(game) == []

    phone.backspace(5)
    release = phone.hold_requests()
    phone.keyboard.type("storx\nsto")
    release()
    expect(phone.message).to_contain_text("STORX")
    phone.keyboard.type("re")
    phone.expect_rows("storx", "store")
    expect(phone.message).to_contain_text("STORX")


def test_quick_taps_do_not_zoom_and_the_tap_that_closes_the_menu_presses_nothing_behind(new_device):
    phone = new_device(has_touch=True, is_mobile=True)
    game = phone.start(played=["stare"])
    for _ in range(3):
        phone.tile(1, 1).tap()
    expect_colour(phone.tile(1, 1), "grey")
    expect(phone.tile(1, 1)).to_have_css("touch-action", "manipulation")
    assert phone.page.evaluate("visualViewport.scale") == 1
    viewport = phone.page.locator('meta[name="viewport"]').get_attribute("content")
    assert "user-scalable" not in viewport
    assert "maximum-scale" not in viewport
    expect(phone.page.locator("#word")).to_have_attribute("inputmode", "none")

    phone.keyboard.type("horde")
    enter = phone.key("enter").bounding_box()
    phone.page.get_by_role("button", name="Menu").tap()
    expect(phone.page.locator("#menu").get_by_role("button", name="Close")).to_be_focused()
    phone.page.touchscreen.tap(enter["x"] + enter["width"] - 2, enter["y"] + enter["height"] - 2)
    expect(phone.page.locator("#word")).to_be_focused()
    phone.settle()
    assert len(stored(game)) == 1


def test_a_sketch_with_blanks_is_filled_in_before_it_can_be_played(phone):
    game = phone.start()
    phone.keyboard.type(" _a t\n")
    expect(phone.message).to_have_text("Fill in the blanks first.")
    phone.page.reload()
    phone.expect_letters(1, "__a_t")
    phone.keyboard.type("gin")
    phone.expect_letters(1, "giant")
    phone.tile(1, 1).click()
    phone.keyboard.type("pl\n")
    expect(phone.board).to_have_attribute("data-status", "won")
    assert len(stored(game)) == 1


def test_the_end_screens_buttons_wait_for_a_second_tap_on_enter_to_pass(phone):
    phone.page.clock.install()
    phone.start()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now() / 1000 + 60"))
    phone.play("plant")
    share = phone.page.get_by_role("button", name="Share")
    expect(share).to_have_css("pointer-events", "none")
    phone.page.clock.run_for(1000)
    expect(share).to_have_css("pointer-events", "auto")
