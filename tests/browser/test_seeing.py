import io
import re
from itertools import combinations, product

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.device import DESKTOP, PHONE, expect_colour
from tests.browser.small_screens import NARROW
from tests.playing import MISSES


def overflow(page):
    return page.evaluate(
        "[document.documentElement, document.querySelector('.stage')].filter(Boolean)"
        ".map((e) => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight])"
    )


def lightnesses(page, selector):
    """The commonest grey of each element, in a greyscale screenshot."""
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("L")
    boxes = page.locator(selector).evaluate_all(
        "all => all.map((e) => e.getBoundingClientRect()).map((b) => [b.x, b.y, b.right, b.bottom])"
    )
    return [max(picture.crop(box).getcolors())[1] for box in boxes]


def test_nine_rows_the_message_and_the_keyboard_fit_every_screen(phone):
    phone.start(played=MISSES[:9])
    for place in range(1, 6):
        phone.tile(1, place).click(click_count=2)
    strip = phone.page.locator("#strip")
    expect(strip).to_be_visible()
    phone.keyboard.type("qqqqq\n")
    expect(phone.message).not_to_be_empty()
    for width, height in [(320, 568), (360, 640), (1366, 650), (740, 360)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        for part in (phone.row(1), phone.row(10), strip, phone.message, phone.key("enter")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert overflow(phone.page) == [[0, 0], [0, 0]]


@pytest.mark.parametrize("kind", ["word-code", "secret-word"])
def test_the_first_games_card_leaves_the_whole_board_in_view(phone, kind):
    covered = """card => {
      const [a, b] = [card, document.querySelector(".grid")].map((e) => e.getBoundingClientRect());
      return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    }"""
    phone.start(kind)
    card, last_row = phone.page.locator(".guide"), phone.page.locator("[data-row]").last
    for width, height in [(320, 568), (360, 640), (740, 360), (800, 1100), (1040, 1100)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        for part in (card, phone.row(1), last_row, phone.key("enter")):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert not card.evaluate(covered), width


def test_text_at_twice_the_size_leaves_the_game_playable(phone):
    phone.start(played=MISSES[:8])
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")
    phone.play(MISSES[8])
    phone.keyboard.type("qqqqq\n")
    expect(phone.message).not_to_be_empty()
    for part in (phone.row(10), phone.message, phone.key("enter")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert overflow(phone.page)[0] == [0, 0]


def test_tab_stays_in_the_dialog_that_is_on_top(phone):
    def tab_through(key, *names):
        for name in names:
            phone.keyboard.press(key)
            expect(phone.page.locator(f"{dialog} :focus")).to_have_accessible_name(name)

    phone.start()
    phone.page.get_by_role("button", name="Menu").press("Enter")
    dialog = "#menu"
    stops = ["Rules and strategy", "Give up", "Automatic", "Green and yellow", "Language", "Close"]
    tab_through("Tab", *stops, *stops[:2])
    phone.keyboard.press("Enter")
    dialog = "#give-up"
    tab_through("Tab", "Keep playing", "Give up", "Close")
    tab_through("Shift+Tab", "Give up", "Keep playing", "Close", "Give up")
    assert phone.axe() == []
    dialog = "#menu"
    tab_through("Escape", "Give up")
    phone.keyboard.press("Escape")
    expect(phone.page.get_by_role("button", name="Menu")).to_be_focused()


def as_ios_17(route):
    """Takes from Chromium the CSS that iOS 17.0 cannot read."""
    css = route.fetch().text().replace("light-dark(", "unknown(")
    css = re.sub(r'content: [^;]+ / "";', "", css)
    route.fulfill(body=css, content_type="text/css")


def test_the_oldest_iphone_gets_every_theme_and_palette_and_the_rows_numbers(phone):
    paper = {"light": "rgb(246, 242, 232)", "dark": "rgb(20, 25, 34)"}
    green = {
        "standard": {"light": "rgb(43, 122, 75)", "dark": "rgb(79, 194, 131)"},
        "colour-blind": {"light": "rgb(23, 103, 196)", "dark": "rgb(98, 176, 255)"},
    }
    phone.page.route("**/*.css", as_ios_17)
    phone.start(played=["stare"])
    assert phone.row(1).evaluate("row => getComputedStyle(row, '::after').content") == '"1"'
    root, square = phone.page.locator("html"), phone.page.locator('[data-count="green"]')
    for system, theme, palette in product(paper, ["system", *paper], green):
        phone.page.emulate_media(color_scheme=system)
        chosen = {"theme": theme, "palette": palette}
        root.evaluate("(root, chosen) => Object.assign(root.dataset, chosen)", chosen)
        shown = system if theme == "system" else theme
        expect(root).to_have_css("background-color", paper[shown])
        expect(square).to_have_css("background-color", green[palette][shown])


def test_letters_are_not_translated_a_zero_is_quiet_and_reduced_motion_stops_all(phone):
    phone.start()
    phone.page.evaluate("window.moved = 0; addEventListener('animationstart', () => moved++)")
    phone.play("store")
    letters = phone.page.locator("[data-tile], [data-key]")
    assert letters.evaluate_all("all => all.every((element) => !element.translate)")
    [paper] = lightnesses(phone.page, ".bar")
    zero, one, four = lightnesses(phone.page, "[data-count]")
    assert zero == paper
    assert paper - max(one, four) >= 30
    phone.play("plant")
    phone.page.screenshot()
    assert phone.page.evaluate("moved") == 0


def test_counts_and_notes_differ_in_greyscale_and_in_forced_colours(phone):
    phone.start(played=["stare"])
    for place in (1, 2, 3):
        phone.tile(1, place).click(click_count=place)
    parts = "[data-word] :is([data-tile], [data-count])"
    phone.page.emulate_media(forced_colors="active")
    assert len(set(lightnesses(phone.page, parts)[:4])) == 4
    for scheme, palette in product(["light", "dark"], ["standard", "colour-blind"]):
        phone.page.emulate_media(color_scheme=scheme, forced_colors="none")
        phone.page.evaluate(f"document.documentElement.dataset.palette = '{palette}'")
        found = lightnesses(phone.page, parts)
        notes, counts = found[:4], found[5:]
        for shades in (notes, counts):
            assert min(abs(a - b) for a, b in combinations(shades, 2)) >= 35, (scheme, palette)
        assert counts[2] - notes[2] >= 80, (scheme, palette)


def test_each_clue_is_announced_once_and_notes_work_by_keyboard(phone):
    phone.start()
    phone.page.evaluate(
        """window.heard = [];
        for (const region of document.querySelectorAll('[role=status], [role=alert]')) {
          new MutationObserver(() => region.textContent && heard.push(region.textContent))
            .observe(region, {childList: true, subtree: true, characterData: true});
        }"""
    )
    phone.play("stare", "store")
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Space"):
        phone.keyboard.press(key)
    expect(phone.page.get_by_role("button", name="A, green")).to_be_focused()
    phone.keyboard.press("Enter")
    expect_colour(phone.tile(1, 3), "yellow")
    phone.keyboard.type("qqqqq\n")
    phone.settle()
    phone.page.evaluate("dispatchEvent(new Event('focus'))")
    phone.settle()
    assert phone.page.evaluate("heard") == [
        "STARE: 1 green, 1 yellow, 3 grey",
        "STORE: 0 green, 1 yellow, 4 grey",
        "QQQQQ is not in the dictionary.",
    ]
    phone.keyboard.press("Shift+Tab")
    expect(phone.page.get_by_role("button", name="Undo")).to_be_focused()
    phone.keyboard.press("Shift+Tab")
    expect(phone.tile(1, 3)).to_be_focused()


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing_on_the_board(new_device, scheme, viewport):
    device = new_device(color_scheme=scheme, viewport=viewport)
    for kind in ("word-code", "secret-word"):
        device.start(kind)
        device.play("stare")
        for place in (1, 2, 3):
            device.tile(1, place).click(click_count=place)
        device.keyboard.type("plan\n")
        assert device.axe() == []
        device.page.get_by_role("button", name="Menu").click()
        assert device.axe() == []
        device.page.locator("#menu").get_by_role("button", name="Close").click()
        device.keyboard.type("t\n")
        expect(device.board).to_have_attribute("data-status", "won")
        assert device.axe() == []


def test_the_other_pages_pass_axe_and_fit_the_narrowest_phone(new_device):
    phone = new_device(viewport=NARROW)
    phone.start(played=["plant"])
    phone.start(played=["stare"])
    for url in ("/rules/", "/credits/", "/settings/", "/nowhere/", "/"):
        phone.page.goto(url)
        assert (url, phone.axe_in_both_themes(), overflow(phone.page)[0][0]) == (url, [], 0)
    phone.page.locator('[data-game="word-code"] [data-action="new"]').click()
    expect(phone.page.locator("h1")).to_have_text("Start a new game?")
    assert phone.axe_in_both_themes() == []
