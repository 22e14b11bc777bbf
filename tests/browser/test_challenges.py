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

    expect(phone.page.locator("[data-result] bdi")).to_have_text("<b>Bo</b>")
    assert "FUMES" not in "".join(phone.page.inner_text("main").split())
    phone.page.get_by_label("Show the word").check()
    expect(phone.page.locator("[data-challenge-word]")).to_be_visible()
    expect(phone.page.locator("[data-result] .tile").last).to_be_visible()


# Headless Chromium has no share sheet, so a script stands in for it. The clipboard is real.
SHEET = """navigator.share = async (data) => {
  window.offered = { ...data, byGesture: navigator.userActivation.isActive };
  if (window.refusal) throw new DOMException("", window.refusal);
}"""
NO_SHEET = "delete navigator.share; delete Navigator.prototype.share"


@pytest.fixture
def sharer(new_device):
    """On the results of a won game, with something else on the clipboard."""
    phone = new_device(permissions=["clipboard-read", "clipboard-write"])
    phone.start(played=["stare", "plant"])
    phone.page.get_by_role("button", name="Share").click()
    phone.page.get_by_role("button", name="Results").click()
    phone.page.wait_for_url("**/c/*/")
    phone.page.evaluate("navigator.clipboard.writeText('a shopping list')")
    return phone


def share(phone, browser_offers):
    """Press Share, and wait until the page has written its message, which may be empty."""
    phone.page.evaluate(f"() => {{ {browser_offers} }}")
    phone.message.evaluate("message => message.textContent = 'waiting'")
    phone.page.locator('[data-action="share"]').click()
    expect(phone.message).not_to_have_text("waiting")
    return phone.message.text_content()


def clipboard(phone):
    return phone.page.evaluate("navigator.clipboard.readText()")


def result_and_link(phone):
    return f"Word Code 2/10\n🟩🟨⬜⬜⬜\n🟩🟩🟩🟩🟩\nCan you find my word? {phone.page.url}"


def test_the_result_goes_to_the_share_sheet_or_else_is_copied_or_else_is_selected(sharer):
    result = result_and_link(sharer)
    for refusal in ("", "AbortError"):
        assert share(sharer, f"{SHEET}; window.offered = null; window.refusal = '{refusal}'") == ""
        assert sharer.page.evaluate("offered") == {"text": result, "byGesture": True}
        assert clipboard(sharer) == "a shopping list"

    for sheet in ("window.refusal = 'NotAllowedError'", NO_SHEET):
        sharer.page.evaluate("navigator.clipboard.writeText('')")
        assert share(sharer, sheet) == "Copied. Paste it wherever you like."
        assert clipboard(sharer) == result

    neither = "delete Navigator.prototype.clipboard; document.execCommand = () => false"
    assert share(sharer, neither) == "Select this text and copy it."
    assert sharer.page.evaluate("getSelection().toString()").strip() == result
