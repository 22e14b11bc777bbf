import pytest
from playwright.sync_api import expect

from tests.browser.device import expect_colour
from tests.browser.test_coach import NARROW, expect_sound

SLIPPED = (
    "/solver/?word=stare&green=1&yellow=1&word=store&green=0&yellow=1&word=plain&green=2&yellow=2"
)


def tap(page, tile):
    """Touch the place where a tile is, whatever lies on top."""
    box = tile.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_counts_are_typed_in_one_run_and_a_suggestion_is_added_in_one_tap(new_device):
    device = new_device(viewport=NARROW)
    page = device.page
    page.goto("/solver/")
    page.locator('[name="word"]').click()
    device.keyboard.type("STARE11store01hordx")
    device.keyboard.press("Backspace")
    device.keyboard.type("e00fumes00\n")
    expect(page.locator("[data-candidates] li")).to_have_text(["AWAIT", "GIANT", "PLAIT", "PLANT"])
    assert "word=horde&green=0&yellow=0&word=fumes" in page.url
    expect_sound(device)
    page.locator('[name="next"]').nth(1).click()
    page.locator('[name="next"]').first.click()
    word = page.locator('[name="next"]').first.get_attribute("value")
    expect(page.locator("[data-entry]").nth(4).locator(".tile")).to_have_text([*word.upper()])
    device.keyboard.type("50\n")
    expect(page.locator("[data-solved]")).to_be_visible()
    assert f"word={word}&green=5&yellow=0" in page.url


def test_colours_are_tapped(new_device):
    device = new_device(viewport=NARROW)
    page = device.page
    page.goto("/solver/")
    page.get_by_role("link", name="Secret Word").click()
    page.locator('[name="word"]').click()
    device.keyboard.type("trace")
    tiles = page.locator("[data-entry]").first.locator(".tile")
    for place in (1, 1, 2, 2, 3):
        tiles.nth(place).click()
    page.locator('[data-action="solve"]').click()
    expect(page.locator('[data-candidates="6"]')).to_be_visible()
    assert "word=trace&colours=-ggy-" in page.url
    expect_colour(tiles.nth(3), "yellow")
    expect_sound(device)


def test_an_error_is_shown_beside_its_rows_and_the_chosen_tab_keeps_unsent_rows(phone):
    phone.page.goto("/solver/?word=stare&green=4&yellow=0&word=store&green=0&yellow=0#outcome")
    expect(phone.message).to_be_in_viewport()
    expect(phone.page.locator(".faulty").first).to_be_in_viewport()
    expect_sound(phone)

    words = phone.page.locator('[name="word"]')
    words.nth(2).fill("horde")
    phone.page.locator(".tabs [aria-current]").click()
    expect(words.nth(0)).to_have_value("stare")
    expect(words.nth(2)).to_have_value("horde")


@pytest.mark.parametrize(
    ("game", "fields"),
    [("word-code", {"green": "3", "yellow": "1"}), ("secret-word", {"colours": "ggg-y"})],
)
def test_the_solver_works_without_a_script(new_device, game, fields):
    page = new_device(java_script_enabled=False).page
    page.goto(f"/solver/?game={game}")
    for name, value in {"word": "plain", **fields}.items():
        page.locator(f'[name="{name}"]').first.fill(value)
    page.locator('[data-action="solve"]').click()
    expect(page.locator("[data-candidates] li")).to_have_text(["PLANT"])
    page.locator('[name="next"]').first.click()
    expect(page.locator('[name="word"]').nth(1)).to_have_value("plant")


def test_a_mistyped_letter_is_changed_by_touch_and_the_colours_stay(new_device):
    device = new_device(viewport=NARROW, has_touch=True, is_mobile=True)
    page = device.page
    page.goto("/solver/?game=secret-word&word=trice&colours=-gg--")
    row = page.locator("[data-entry]").first
    row.get_by_role("button", name="Change a letter").tap()
    tap(page, row.locator(".tile").nth(2))
    expect(row.locator(".cursor")).to_have_text("I")
    device.keyboard.type("a")
    expect(row.locator(".tile")).to_have_text([*"TRACE"])
    tap(page, row.locator(".tile").nth(3))
    page.locator('[data-action="solve"]').tap()
    expect(page.locator('[data-candidates="6"]')).to_be_visible()
    assert "word=trace&colours=-ggy-" in page.url

    page.goto("/solver/?word=spore&green=1&yellow=1")  # With no colours, any tap picks a letter.
    tap(page, row.locator(".tile").nth(1))
    device.keyboard.press("Backspace")
    device.keyboard.type("ta")
    expect(row.locator(".tile")).to_have_text([*"STARE"])


@pytest.mark.parametrize("script", [True, False])
def test_a_correction_is_applied_in_one_tap(new_device, script):
    device = new_device(viewport=NARROW, java_script_enabled=script)
    device.page.goto(f"{SLIPPED}#outcome")
    expect(device.message).to_be_in_viewport()
    if script:
        expect_sound(device)
    device.page.get_by_role("link", name="Row 3 PLAIN: 3 green, 1 yellow").click()
    expect(device.page.locator("[data-candidates] li")).to_have_text(["PLANT"])
