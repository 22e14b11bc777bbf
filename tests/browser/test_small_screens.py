from playwright.sync_api import expect

from games import play
from tests.browser.small_screens import NARROW, set_text_size
from tests.playing import MISSES


def play_unseen(phone, game, words):
    """Quicker than typing them."""
    for row, word in enumerate(words, 1):
        play.guess(player_id=game.player_id, game_id=game.pk, number=row, text=word)
    phone.page.reload()


def expect_in_sight(element):
    """All of it is on the screen, with nothing drawn over its middle."""
    expect(element).to_be_in_viewport(ratio=0.98)
    element.hover(trial=True)


def test_large_text_on_the_narrowest_phone_grows_and_hides_nothing(new_device):
    phone = new_device(viewport=NARROW)
    game = phone.start()
    texts = phone.page.locator('.guide, [data-key="enter"]')
    sizes = "all => all.map((text) => parseFloat(getComputedStyle(text).fontSize))"
    usual = texts.evaluate_all(sizes)
    set_text_size(phone, 200)
    phone.page.reload()
    guide, enter = texts.evaluate_all(sizes)
    assert min(guide / usual[0], enter / usual[1]) > 1.8
    legend = phone.page.locator(".guide li").all()
    for part in (*legend, phone.row(1), phone.key("backspace"), phone.key("enter")):
        expect(part).to_be_in_viewport(ratio=0.98)  # Before a hover scrolls to it.
        expect_in_sight(part)

    play_unseen(phone, game, MISSES[:9])
    assert min(phone.page.locator("[data-count]").evaluate_all(sizes)) > 20  # From 13 at 100%.
    phone.page.get_by_role("button", name="Notebook").click()
    expect(phone.page.locator('[data-tool="undo"][aria-disabled]')).to_be_visible()
    for tool in phone.page.locator("[data-tool]").all():
        expect_in_sight(tool)
    phone.page.get_by_role("button", name="Compare").click()
    phone.tile(1, 1).click()
    phone.tile(9, 1).click()
    expect_in_sight(phone.page.locator("[data-readout]:has(bdi)"))
    phone.keyboard.press("Escape")

    phone.play("plant")
    # Until the result takes the pointer, Playwright scrolls the page in search of a way to hover.
    expect(phone.page.locator("#result")).to_have_css("pointer-events", "auto")
    for _ in ("as it is won", "opened again"):
        expect_in_sight(phone.row(10))
        expect_in_sight(phone.page.locator("#result h2"))
        phone.page.reload()
    phone.page.get_by_role("button", name="Share").click()
    phone.page.get_by_role("button", name="Results").click()
    phone.page.wait_for_url("**/c/*/")


def test_the_tenth_rows_number_is_whole_on_the_board_and_in_the_review(phone):
    phone.start(played=MISSES)
    left_edge = """row => row.getBoundingClientRect().x
        + parseFloat(getComputedStyle(row, "::after").left)"""
    for width, height in [(320, 800), (360, 780), (390, 844), (430, 932)]:
        phone.page.set_viewport_size({"width": width, "height": height})
        assert phone.row(10).evaluate(left_edge) >= 0, width

    phone.page.goto(phone.page.url + "review/")
    for width in (320, 1000):
        phone.page.set_viewport_size({"width": width, "height": 600})
        numbers = phone.page.locator("[data-turn] .number")
        sizes = numbers.evaluate_all(
            "all => all.map(n => [n.offsetHeight, n.scrollWidth - n.clientWidth])"
        )
        assert sizes == [[sizes[0][0], 0]] * 10
