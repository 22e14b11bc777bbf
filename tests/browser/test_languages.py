from itertools import chain, product

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.dictionaries import shipped
from games.models import Dictionary
from tests.browser.small_screens import NARROW, set_text_size
from tests.puzzling import made

# Whatever sticks out of the screen, or holds more than its box can show.
OVERFLOWING = """() => [...document.querySelectorAll(
  'html, h1, dt, .card, .button, .segments label, .panel, [data-key]'
)].filter((each) => each.checkVisibility() && (
  each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth + 1
)).map((each) => `${each.tagName} ${each.innerText.slice(0, 40)}`)"""


# Long words, and a text size in percent. `--languages=all` takes every one, in a few minutes.
LONGEST = [("de", 200), pytest.param("el", 100, marks=pytest.mark.full)]


def pytest_generate_tests(metafunc):
    if "text_size" in metafunc.fixturenames:
        asked = metafunc.config.getoption("languages")
        chosen = list(dict(settings.LANGUAGES)) if asked == "all" else asked.split(",")
        metafunc.parametrize(
            ("language", "text_size"), product(chosen, [100]) if asked else LONGEST
        )


def game_screens(device, puzzle):
    """Brings each screen into view, and yields its name."""
    page = device.page
    page.goto("/")
    yield "first-start"
    game = device.press_play(secret=puzzle.secret)
    yield "guide"
    device.play(*(row.word for row in puzzle.rows))
    for panel in ("menu", "notebook", "hints"):
        page.locator(f'.bar [popovertarget="{panel}"]').click()
        if panel == "hints":
            while page.wait_for_selector("[data-free], [data-warning]").get_attribute("data-hint"):
                page.locator("[data-next]").click()
                device.settle()
            yield "warning"
            page.locator('[data-step="look"]').click()
            device.settle()
            page.locator("[data-next]").click()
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
    device.play(puzzle.secret)
    expect(page.locator("[data-secret]")).to_be_visible()
    yield "end"
    paths = {
        "review": f"/games/{game.pk}/review/",
        "solver": f"/solver/?word={puzzle.rows[0].word}&green=1&yellow=1",
        "statistics": "/stats/",
        "rules": "/rules/",
        "settings": "/settings/",
        "sign-in": "/accounts/login/",
        "challenge": "/challenges/new/",
        "lessons": "/learn/",
        "lesson": "/learn/one-letter/",
    }
    for name, path in paths.items():
        page.goto(path)
        yield name


def puzzle_screens(device):
    page = device.page
    page.goto("/puzzles/")
    yield "puzzles"
    page.locator('[data-grade="easy"] [data-action="new"]').click()
    expect(page.locator("#word")).to_be_focused()
    yield "puzzle"
    for button in ('.bar [popovertarget="menu"]', "#menu .danger", '[data-action="give-up"]'):
        page.locator(button).first.click()
    expect(page.locator("[data-walk]")).to_be_visible()
    yield "walk-through"


def group_screens(device):
    page = device.page
    page.goto("/groups/new/")
    yield "new-group"
    page.locator('[name="name"]').fill("7b")
    page.locator('[name="nickname"]').fill("Kim")
    device.keyboard.press("Enter")
    link = page.locator("[data-group-link]").input_value()
    yield "group"
    page.goto(f"{link}host/")
    yield "host"
    page.goto("/matches/new/")
    yield "new-match"
    page.locator('[data-action="new"]').click()
    expect(page.locator("[data-code]")).to_be_visible()
    yield "lobby"


def test_every_screen_fits_a_narrow_phone(new_device, language, text_size, pytestconfig):
    Dictionary.objects.all().delete()
    shipped.load(shipped.find(language))
    phone = new_device(locale=language, viewport=NARROW)
    set_text_size(phone, text_size)
    puzzle, faults = made("easy", language=language), {}
    screens = chain(game_screens(phone, puzzle), puzzle_screens(phone), group_screens(phone))
    for number, name in enumerate(screens, 1):
        expect(phone.page.locator("html")).to_have_attribute("lang", language)
        if found := phone.page.evaluate(OVERFLOWING):
            faults[name] = found
        if folder := pytestconfig.getoption("pictures"):
            phone.page.screenshot(
                path=f"{folder}/{language}/{number:02}-{name}.png", full_page=True
            )
    assert faults == {}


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
