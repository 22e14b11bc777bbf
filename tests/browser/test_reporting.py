from playwright.sync_api import expect

from games.models.dictionaries import ReportedSecret
from tests.browser.small_screens import NARROW


def test_one_tap_reports_a_secret_and_a_lost_request_can_be_repeated(new_device):
    phone = new_device(viewport=NARROW)
    phone.start("secret-word", secret="plait")
    with phone.page.expect_response("**/report.js"):
        phone.play("stare", "plait")
    phone.page.evaluate("import('/static/js/board/report.js').then(() => {})")
    button = phone.page.locator('[data-action="report"]')

    phone.page.route("**/report/", lambda route: route.abort(), times=1)
    button.click()
    expect(phone.message).to_contain_text("connection")

    button.press("Enter")
    expect(button).to_have_text("Reported")
    expect(button).to_be_focused()
    expect(phone.message).to_be_empty()
    assert phone.axe() == []
    assert list(ReportedSecret.objects.values_list("text", "times")) == [("plait", 1)]
    phone.page.reload()
    expect(phone.page.locator("[data-reported]")).to_have_text("Reported")
