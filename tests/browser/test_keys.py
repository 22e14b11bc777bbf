"""The keyboard as a notebook, and the board's menu."""

from playwright.sync_api import expect

from games.models import Game
from tests.browser.device import expect_colour
from tests.browser.test_notebook import NONE, notes, open_notebook
from tests.browser.test_seeing import lightnesses


def test_holding_a_played_letters_key_darkens_it_towards_the_page_and_types_nothing(phone):
    game = phone.start(played=["stare", "seats"])
    phone.key("s").hover()
    phone.page.mouse.down()
    expect(phone.key("s")).to_have_accessible_name("S, dark")
    phone.page.mouse.up()
    assert notes(phone, game) == [["grey", *NONE[1:]], ["grey", "", "", "", "grey"]]
    phone.key("s").press("Shift+Space")
    assert notes(phone, game) == [NONE, NONE]
    phone.page.get_by_role("button", name="Undo").press("Enter")
    expect_colour(phone.key("s"), "grey")
    phone.expect_letters(3, "")
    phone.key("q").press("Shift+Space")  # Not played, so it is a key like any other.
    phone.key("s").click()
    phone.expect_letters(3, "qs")

    phone.page.mouse.move(0, 0)
    for scheme in ("light", "dark"):
        phone.page.emulate_media(color_scheme=scheme)
        page, plain, dark = lightnesses(phone.page, '.bar, [data-key="w"], [data-key="s"]')
        assert abs(dark - page) < 30 < plain - dark, scheme


def test_tried_letters_are_marked_on_request_and_for_free(phone):
    phone.start(played=["stare"])
    marked = phone.page.locator(".tried")
    open_notebook(phone)
    expect(marked).to_have_count(0)
    phone.page.get_by_text("Assistants", exact=True).click()
    phone.page.locator('[value="mark-tried"]').check()
    expect(marked).to_have_text([*"ERTAS"])
    phone.keyboard.press("Escape")
    phone.play("plant")

    phone.start()
    phone.play("geese")
    expect(marked).to_have_text([*"ESG"])
    expect(phone.key("g")).to_have_accessible_description("tried")
    assert phone.axe() == []
    assert not Game.objects.filter(assisted=True).exists()


def test_the_menu_changes_the_colours_names_and_the_language_and_loses_nothing(phone, german):
    phone.start(played=["stare"])
    phone.keyboard.type("pl")
    clue = phone.page.locator("[data-spoken]")
    phone.page.get_by_role("button", name="Menu").click()
    phone.page.get_by_label("Colour-blind").check()
    with phone.page.expect_navigation():
        phone.keyboard.press("Escape")
    expect(clue).to_have_text("STARE: 1 blue, 1 orange, 3 grey")

    phone.page.get_by_role("button", name="Menu").click()
    phone.page.get_by_label("Colour-blind").press("Tab")
    expect(phone.page.get_by_label("Language")).to_be_focused()
    with phone.page.expect_navigation():
        phone.page.get_by_label("Language").select_option("de")
    expect(clue).to_contain_text("1 blau, 1 orange", ignore_case=True)
    expect(phone.page.locator("#tags")).to_contain_text("English")
    phone.expect_letters(2, "pl")
