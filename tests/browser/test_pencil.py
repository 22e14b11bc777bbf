"""Quick ways to write notes, and views of them."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.test_notebook import NONE, notes
from tests.playing import FOREIGN_WORDS, make_foreign

DARK = ["grey"] * 5


def grey_count(phone, row):
    return phone.row(row).locator('[data-count="grey"]')


def expect_strip(phone, places, loose):
    expect(phone.page.locator("[data-pattern] b")).to_have_text(places)
    expect(phone.page.locator("[data-loose]")).to_have_text(loose)


def test_one_tap_or_key_darkens_an_all_grey_row_and_one_undo_clears_it(phone):
    game = phone.start()
    tip = phone.page.locator("#tip")
    phone.play("stare", "horde")
    expect(tip).to_have_text("All these letters are out. Tap the grey 5 to darken the row.")
    grey_count(phone, 1).click()
    grey_count(phone, 2).click(click_count=2)
    assert notes(phone, game) == [NONE, DARK]
    phone.play("fumes")
    expect(tip).to_be_empty()
    phone.page.get_by_role("button", name="Undo").click()
    assert notes(phone, game) == [NONE] * 3

    phone.page.locator("#word").focus()
    for key in ["ArrowUp", "ArrowUp", *["ArrowRight"] * 5]:
        phone.keyboard.press(key)
    expect(phone.page.get_by_role("button", name="Darken row 2")).to_be_focused()
    phone.keyboard.press("Space")
    assert notes(phone, game) == [NONE, DARK, NONE]
    phone.keyboard.press("ArrowUp")
    expect(phone.tile(1, 5)).to_be_focused()
    assert not Game.objects.get().assisted


def test_a_dark_letter_is_dimmed_in_other_rows_and_as_it_is_typed(phone):
    game = phone.start(played=["stare", "geese", "horde"])
    dimmed = phone.page.locator(".dimmed")
    phone.tile(2, 2).click(click_count=3)
    phone.tile(1, 3).click(click_count=3)  # It is wrong, and nothing says so.
    phone.tile(3, 5).click(click_count=2)
    phone.keyboard.type("pla")
    expect(dimmed).to_have_text(["E", "A"])
    assert notes(phone, game)[0] == ["", "", "grey", "", ""]
    assert phone.axe_in_both_themes() == []
    phone.page.reload()
    expect(dimmed).to_have_text(["E", "A"])
    phone.backspace()
    phone.tile(2, 2).click()
    expect(dimmed).to_have_count(0)


def test_the_strip_gathers_the_notes_whether_or_not_they_are_right(phone):
    phone.start(played=["stare", "taste"])
    phone.context.set_offline(True)
    expect(phone.page.locator("#strip")).to_be_hidden()
    phone.tile(1, 3).click()
    for row, place in [(1, 2), (2, 1), (2, 2)]:
        phone.tile(row, place).click(click_count=2)
    expect_strip(phone, ["", "", "A", "", ""], "T")
    pattern = phone.page.get_by_role("img", name="Your green notes: blank, blank, A, blank, blank")
    expect(pattern).to_be_visible()
    phone.tile(2, 4).click(click_count=2)
    expect_strip(phone, ["", "", "A", "", ""], "T T")
    phone.tile(2, 3).click()
    expect_strip(phone, ["", "", "A/S", "", ""], "T T")


def test_holding_is_offered_once_when_it_would_save_taps(phone):
    phone.start()
    tip = phone.page.locator("#tip")
    phone.play("stare", "store")
    phone.tile(1, 3).click(click_count=3)  # No other row has an A.
    phone.tile(1, 1).click(click_count=2)
    expect(tip).to_be_empty()
    phone.tile(1, 1).click()
    expect(tip).to_contain_text("Hold a letter")
    expect(tip).to_be_visible()
    phone.play("plain")
    expect(tip).to_be_empty()
    phone.page.reload()
    phone.tile(1, 4).click(click_count=3)
    expect(tip).to_be_empty()


@pytest.mark.parametrize(("secret", "miss"), [("cat", "dog"), ("absolute", "whizzing")])
def test_they_work_at_other_lengths(phone, secret, miss):
    game = phone.start(secret=secret)
    phone.play(miss, secret[::-1])
    grey_count(phone, 1).click()
    phone.tile(2, len(secret)).click()
    assert notes(phone, game)[0] == ["grey"] * len(secret)
    expect_strip(phone, [*[""] * (len(secret) - 1), secret[0].upper()], "")


def test_in_hebrew_a_final_form_is_its_letter_and_the_strip_runs_from_the_right(new_device):
    fold = make_foreign("he").alphabet.fold
    secret, notebook, children = map(fold, FOREIGN_WORDS["he"].split()[:3])
    phone = new_device(locale="he")
    phone.start(secret=secret)
    for key in [*notebook, "enter", *children, "enter"]:
        phone.key(key).click()
    expect(phone.row(2)).to_have_attribute("data-word", children)
    phone.tile(2, 5).click()
    expect_strip(phone, ["", "", "", "", "ם"], "")
    places = phone.page.locator("[data-pattern] b")
    assert places.last.bounding_box()["x"] < places.first.bounding_box()["x"]
    phone.tile(2, 5).click(click_count=2)
    expect(phone.page.locator(".dimmed")).to_have_text(["מ"])
