from playwright.sync_api import expect

from games.engine.lessons import Marking
from games.engine.rules import GREEN, GREY, YELLOW
from games.models import Game
from tests.learning.lessons import WITH_AN_IDLE_GUESS, accept_rodeo, enlarge, lesson_of
from tests.playing import rig

TAPS = {"": 0, GREEN: 1, YELLOW: 2, GREY: 3}


def press(page, selector, times=1):
    for _ in range(times):
        page.locator(selector).press("Enter")


def solve_by_keyboard(phone, step):
    if isinstance(step, Marking):
        for (row, position), note in step.notes.items():
            press(phone.page, f'button[value^="{row}.{position + 1}."]', TAPS[note])
        press(phone.page, '[data-action="check"]')
    else:
        press(phone.page, f'button[value="{step.answer}"]')
    expect(phone.message).to_contain_text("That’s right.")


def is_clean(phone):
    fits = phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return (fits, phone.axe()) == (True, [])


def test_a_newcomer_learns_plays_practises_and_sees_progress(new_device, english):
    accept_rodeo(english)
    enlarge(english)
    phone = new_device(viewport={"width": 320, "height": 568})
    page = phone.page
    page.goto("/")
    page.click("[data-offer]")
    page.click('[data-action="next"]')

    phone.tile(1, 2).click()
    phone.context.set_offline(True)
    page.click('[data-action="check"]')
    expect(phone.message).to_contain_text("No connection")
    phone.context.set_offline(False)
    page.click('[data-action="check"]')
    expect(phone.tile(1, 2)).to_be_focused()
    expect(phone.tile(1, 2)).to_have_attribute("data-colour", "green")
    expect(phone.message).to_contain_text("has no greens and no yellows")
    assert is_clean(phone)
    page.click('[data-count="grey"]')
    page.click('[data-action="check"]')
    for number, step in enumerate(lesson_of("no-hits").steps[1:], 2):
        expect(page.locator('[data-action="next"]')).to_be_focused()
        phone.keyboard.press("Enter")
        page.wait_for_url(f"**/?step={number}")
        solve_by_keyboard(phone, step)
    page.emulate_media(color_scheme="dark")
    assert is_clean(phone)

    page.click('[data-action="new"]')
    expect(page.locator("#word")).to_be_focused()
    rig(page.url, "plant")
    phone.play(*WITH_AN_IDLE_GUESS)
    page.click('[data-action="review"]')
    page.locator('[data-turning-point] [data-action="retry"]').dblclick()
    expect(page.locator("#tags")).to_contain_text("Practice")
    expect(page.locator("[data-word]")).to_have_count(3)
    assert Game.objects.count() == 2

    page.goto("/stats/")
    expect(page.locator('[data-mistake="idle"]')).to_be_visible()
    expect(page.locator("[data-lessons] [data-done]")).to_have_count(1)
    assert is_clean(phone)
    page.click('[data-lesson="filler"]')
    page.get_by_role("link", name="Lessons").click()
    expect(page.locator("[data-done]")).to_be_visible()
    assert is_clean(phone)
