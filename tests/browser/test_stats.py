from playwright.sync_api import expect


def test_the_history_opens_a_finished_board_and_resumes_a_saved_one(new_device):
    phone = new_device(viewport={"width": 320, "height": 568})
    phone.start(played=["stare", "plant"])
    phone.start(secret="giant", played=["horde"])
    phone.page.goto("/stats/")
    expect(phone.page.locator('[data-game="word-code"] [data-wins="2"]')).to_have_text("1")
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert phone.axe_in_both_themes() == []

    phone.page.get_by_role("link", name="PLANT").click()
    expect(phone.board).to_have_attribute("data-status", "won")
    phone.page.goto("/stats/")
    phone.page.get_by_role("link", name="Continue").click()
    expect(phone.page.locator("#word")).to_be_focused()
    phone.play("giant")
    expect(phone.board).to_have_attribute("data-status", "won")
