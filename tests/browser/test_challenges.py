import pytest
from playwright.sync_api import expect

from tests.browser.device import DESKTOP


def test_a_friend_plays_my_word_and_we_compare_boards(phone, new_device):
    phone.page.goto("/challenges/new/")
    phone.page.get_by_label("Your secret word").fill("qqqqq")
    phone.keyboard.press("Enter")
    expect(phone.message).to_have_text("QQQQQ is not in the dictionary.")
    assert phone.axe() == []
    phone.page.get_by_label("Your secret word").fill("Fumes")
    phone.keyboard.press("Enter")
    link = phone.page.locator("[data-challenge-link]").input_value()

    friend = new_device(viewport=DESKTOP, color_scheme="dark")
    friend.page.goto(link)
    assert friend.axe() == []
    friend.page.get_by_label("Your nickname").fill("<b>Bo</b>")
    friend.page.locator('[data-action="new"]').click()
    expect(friend.page.locator("#word")).to_be_focused()
    expect(friend.page.get_by_role("button", name="Hint")).to_have_count(0)
    friend.play("stare", "fumes")
    friend.page.get_by_role("button", name="Results").click()
    expect(friend.page.locator("[data-result]")).to_contain_text("Solved in 2 guesses")
    assert friend.axe() == []

    phone.page.reload()
    expect(phone.page.locator("[data-result] bdi")).to_have_text("<b>Bo</b>")


@pytest.mark.parametrize(
    ("browser_offers", "message"),
    [
        ("navigator.share = async ({text}) => { window.shared = text }", ""),
        (
            "navigator.share = () => Promise.reject(new DOMException('', 'NotAllowedError'));"
            "navigator.clipboard.writeText = async (text) => { window.shared = text }",
            "Copied. Paste it wherever you like.",
        ),
        (
            "delete Navigator.prototype.share; delete Navigator.prototype.clipboard",
            "Select this text and copy it.",
        ),
    ],
    ids=["share sheet", "clipboard", "neither"],
)
def test_sharing_falls_back_and_never_fails_silently(phone, browser_offers, message):
    phone.context.add_init_script(browser_offers)
    phone.start()
    phone.play("stare", "plant")
    phone.page.get_by_role("button", name="Share").click()
    phone.page.wait_for_url("**/c/*/")
    phone.page.locator('[data-action="share"]').click()
    expect(phone.message).to_have_text(message)
    shared = phone.page.evaluate("window.shared ?? getSelection().toString()")
    assert shared.startswith("Word Code 2/10\n🟩1 🟨1 ⬜3\n")
    assert shared.strip().endswith(phone.page.url)
