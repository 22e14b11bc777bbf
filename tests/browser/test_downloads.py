"""Chromium stands in for an iPhone's app, whose share sheet opens only just after a tap."""

import json

from playwright.sync_api import expect

AS_AN_IPHONES_APP = """
  navigator.standalone = true;
  window.refusals = [];
  navigator.share = async ({ files: [file] }) => {
    if (refusals.length) throw new DOMException("", refusals.shift());
    window.shared = { name: file.name, type: file.type, text: await file.text() };
  };
"""


def test_an_iphones_app_gives_a_download_to_the_share_sheet(new_device):
    phone = new_device(has_touch=True)
    page, link = phone.page, phone.page.locator("a[data-download]")
    page.goto("/accounts/")
    with page.expect_download():  # As in any other browser.
        link.click()
    phone.context.add_init_script(AS_AN_IPHONES_APP)
    page.reload()
    said = page.locator(".notice[role=status]")

    page.evaluate("refusals.push('NotAllowedError')")
    link.click()
    expect(said).to_have_text("The file is ready. Tap again to save it.")
    phone.context.set_offline(True)  # The second tap must not wait for the server again.
    link.click()
    shared = page.wait_for_function("window.shared").json_value()
    assert (shared["name"], shared["type"]) == ("word-code.json", "application/json")
    assert json.loads(shared["text"])["games"] == []
    expect(said).to_have_count(0)

    link.click()
    expect(said).to_contain_text("No connection")
    phone.context.set_offline(False)
    page.evaluate("refusals.push('AbortError')")
    link.click()
    page.wait_for_function("() => !refusals.length")
    expect(said).to_have_count(0)
    assert page.url.endswith("/accounts/")
