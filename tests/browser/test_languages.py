from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.small_screens import NARROW, set_text_size

# Whatever sticks out of the screen, or holds more than its box can show.
OVERFLOWING = """() => [...document.querySelectorAll(
  'html, h1, dt, .card, .button, .segments label, .panel, [data-key]'
)].filter((each) => each.checkVisibility() && (
  each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth + 1
)).map((each) => `${each.tagName} ${each.innerText.slice(0, 40)}`)"""


def screens(device):
    """Brings each screen into view, and yields its name."""
    page = device.page
    game = device.start(level="easy")
    yield "guide"
    device.play("stare", "store")
    for panel in ("menu", "notebook", "hints"):
        page.locator(f'.bar [popovertarget="{panel}"]').click()
        if panel == "hints":
            expect(page.locator("[data-warning]")).to_be_visible()
            yield "warning"
            page.locator('[data-step="look"]').click()
            page.locator('[data-step="fact"]').click()
            expect(page.locator("[data-fact]")).to_be_visible()
        yield panel
        if panel == "menu":
            page.locator("#menu .danger").click()
            yield "give-up"
            device.keyboard.press("Escape")
        page.locator(f'#{panel} [popovertargetaction="hide"]').first.click()
    page.goto("/")
    yield "start"
    page.goto(game.get_absolute_url())
    device.play("plant")
    expect(page.locator("[data-secret]")).to_be_visible()
    yield "end"
    paths = {
        "review": f"/games/{game.pk}/review/",
        "solver": "/solver/?word=stare&green=1&yellow=1",
        "statistics": "/stats/",
        "rules": "/rules/",
        "settings": "/settings/",
        "sign-in": "/accounts/login/",
    }
    for name, path in paths.items():
        page.goto(path)
        yield name


@pytest.mark.parametrize(
    ("language", "text_size"),
    [*product(["de", "es", "fr", "it", "nl", "pt"], [100]), ("de", 200)],
)
def test_every_screen_fits_a_narrow_phone(new_device, language, text_size):
    phone = new_device(locale=language, viewport=NARROW)
    set_text_size(phone, text_size)
    faults = {name: found for name in screens(phone) if (found := phone.page.evaluate(OVERFLOWING))}
    assert faults == {}
    expect(phone.page.locator("html")).to_have_attribute("lang", language)


def test_the_switcher_changes_what_the_script_says(phone, german):
    phone.page.goto("/")
    phone.page.locator("#language").select_option("de")
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    phone.start(secret="apfel")
    phone.keyboard.type("kä\n")
    expect(phone.message).to_have_text("Ein Wort hat fünf Buchstaben.")
    phone.context.set_offline(True)
    phone.keyboard.type("se\n")
    expect(phone.message).to_contain_text("Dein Wort wird später gesendet.")
    phone.context.set_offline(False)
    expect(phone.row(1)).to_have_attribute("data-word", "kaese")
    phone.tile(1, 1).click()
    expect(phone.tile(1, 1)).to_have_accessible_name("K, grün")


def test_arrow_keys_look_through_the_languages_and_the_button_chooses(phone, german):
    phone.page.goto("/settings/")
    phone.page.evaluate("addEventListener('submit', () => sessionStorage.sent += '!')")
    phone.page.evaluate("sessionStorage.sent = ''")
    languages = phone.page.locator("#language")
    for key, language in [("ArrowUp", "de"), ("ArrowDown", "en"), ("d", "de")]:
        languages.press(key)
        expect(languages).to_have_value(language)
    assert phone.page.evaluate("sessionStorage.sent") == ""
    phone.keyboard.press("Tab")
    phone.keyboard.press("Enter")
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")

    languages.press("Shift")
    languages.click()
    languages.select_option("en")
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
