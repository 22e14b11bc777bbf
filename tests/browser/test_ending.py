from playwright.sync_api import expect

from tests.browser.device import expect_colour
from tests.browser.small_screens import NARROW
from tests.playing import MISSES

DELAYS = """all => all.map((each) => each.getAnimations()[0]?.effect.getTiming().delay)"""
PAUSE_AT_THE_END = """void new MutationObserver(
  () => document.getAnimations().forEach((animation) => animation.pause())
).observe(document.querySelector("[data-board]"), { attributeFilter: ["style"] })"""
GREEN = "rgb(43, 122, 75)"


def test_the_winning_row_turns_green_then_each_row_in_turn_and_then_the_score(new_device):
    phone = new_device(reduced_motion="no-preference")
    phone.start()
    phone.page.evaluate(PAUSE_AT_THE_END)
    phone.play("stare", "store", "horde", "plant")
    parts = phone.page.locator("[data-word] > :nth-child(2), [data-skill]")
    first, second, third, winning, score = parts.evaluate_all(DELAYS)
    assert winning < first < second < third < score
    expect(phone.tile(1, 3)).not_to_have_css("background-color", GREEN)
    assert phone.axe() == []  # It finishes the animations.
    for tile in (phone.tile(1, 3), *phone.row(4).locator("[data-tile]").all()):
        expect(tile).to_have_css("background-color", GREEN)

    phone.page.reload()
    assert parts.evaluate_all(DELAYS) == [None] * 5
    expect_colour(phone.tile(1, 2), "yellow")
    phone.page.get_by_role("switch", name="Show true colours").uncheck()
    expect_colour(phone.tile(1, 2), None)


def test_the_end_fits_the_narrowest_phone_and_its_link_waits_to_be_followed(new_device):
    phone = new_device(viewport=NARROW)
    requests = []
    phone.context.on("request", lambda request: requests.append(request.url))
    phone.context.route("https://*.wiktionary.org/**", lambda route: route.fulfill(body="A herb"))
    phone.start(played=MISSES[:9])
    phone.play("plant")
    link, share = phone.page.get_by_role("link", name="Meaning"), phone.page.get_by_text("Share")
    for part in (phone.row(1), phone.page.locator("[data-skill]"), link, share):
        expect(part).to_be_in_viewport(ratio=0.99)
    link.hover()
    assert [url for url in requests if "wiktionary" in url] == []
    with phone.context.expect_event("request") as followed:
        link.click()
    assert followed.value.url == "https://en.wiktionary.org/w/index.php?search=plant"
    assert "referer" not in followed.value.headers
