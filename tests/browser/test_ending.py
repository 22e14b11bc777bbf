from playwright.sync_api import expect

from games.models import Challenge
from tests.browser.device import expect_colour
from tests.browser.small_screens import NARROW
from tests.browser.test_challenges import NO_SHEET, SHEET, clipboard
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
    link = phone.page.get_by_role("link", name="Meaning")
    share = phone.page.get_by_role("button", name="Share")
    for part in (phone.row(1), phone.page.locator("[data-skill]"), link, share):
        expect(part).to_be_in_viewport(ratio=0.99)
    link.hover()
    assert [url for url in requests if "wiktionary" in url] == []
    with phone.context.expect_event("request") as followed:
        link.click()
    assert followed.value.url == "https://en.wiktionary.org/w/index.php?search=plant"
    assert "referer" not in followed.value.headers


def test_empty_rows_give_way_and_share_takes_one_tap(new_device):
    phone = new_device(permissions=["clipboard-read", "clipboard-write"])
    page = phone.page
    phone.start(played=["stare"])
    phone.play("plant")
    expect(page.locator("[data-row]:visible")).to_have_count(2)
    expect(page.locator("#result .primary")).to_have_text("Play again")
    share, said = page.get_by_role("button", name="Share"), page.locator("[data-shared] [role]")

    # The sheet opens without waiting for the server, and a link that was not made is owned up to.
    page.evaluate(f"() => {{ {SHEET} }}")
    page.route("**/share/", lambda route: route.fulfill(status=429), times=1)
    share.click()
    expect(said).to_contain_text("The link does not work yet.")
    offered = page.evaluate("offered")
    share.click()
    expect(page.get_by_role("button", name="Results")).to_be_visible()
    link = page.url.partition("/games/")[0] + Challenge.objects.get().get_absolute_url()
    text = f"Word Code 2/10\n🟩🟨⬜⬜⬜\n🟩🟩🟩🟩🟩\nCan you find my word? {link}"
    assert offered == {"text": text, "byGesture": True}

    # As on plain http.
    page.evaluate(f"() => {{ {NO_SHEET}; navigator.clipboard.writeText = undefined }}")
    share.click()
    expect(said).to_contain_text("Copied.")
    assert clipboard(phone).strip() == text
