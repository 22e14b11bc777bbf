import shutil

import pytest
from django.core.files.base import ContentFile
from playwright.sync_api import expect

from benchmarks import first_visit
from tests.browser.device import Device, expect_colour
from tests.server import Server
from wordcode_site.serving.static_files import Storage


@pytest.fixture(scope="module")
def server(tmp_path_factory, set_up_folder, static_folder):
    """With every language."""
    folder = shutil.copytree(set_up_folder, tmp_path_factory.mktemp("weight"), dirs_exist_ok=True)
    with Server(folder, WORDCODE_STATIC_DIR=static_folder, WORDCODE_WORKERS="1") as running:
        yield running


def test_a_first_visit_stays_within_35_kb_in_every_language_and_calls_no_third_party(
    browser, server, settings
):
    language = first_visit.heaviest(server, dict(settings.LANGUAGES))
    assert language != "en"
    received, elsewhere = first_visit.visit(browser, server, language)
    assert any("/js/board/main." in request for request in received)
    assert received.total() <= 35_000, (language, received)
    assert elsewhere == []


def test_the_collected_scripts_play_on_while_the_server_is_down(server, new_context):
    """The other browser tests load the modules as they are written, not minified or renamed."""
    phone = Device(new_context(base_url=server.url, reduced_motion="reduce"))
    phone.page.goto("/")
    phone.page.click('[data-game="word-code"] [data-action="new"]')
    expect(phone.page.locator("#word")).to_be_focused()
    phone.play("fumes")  # Neither word is ever a secret.
    phone.tile(1, 1).click()
    phone.expect_kept("/css/switch.", "/js/board/notebook.", "/js/offline/pages.")
    server.kill()

    phone.page.goto("/")
    expect_colour(phone.tile(1, 1), "green")
    phone.page.get_by_role("button", name="Notebook").click()
    expect(phone.page.locator('[data-tool="undo"]')).to_have_attribute("aria-disabled", "false")
    phone.page.get_by_role("button", name="Undo").click()
    expect_colour(phone.tile(1, 1), "")
    phone.keyboard.type("seats\n")
    server.start()
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.row(2)).to_have_attribute("data-word", "seats")
    assert phone.problems == []


def test_minifying_leaves_text_alone(tmp_path):
    script = b"// A remark.\nconst address = `https:\n//words.example`;\n"
    storage = Storage(location=tmp_path)
    with storage.open(storage.save("js/a.js", ContentFile(script))) as minified:
        assert minified.read() == b"const address=`https:\n//words.example`;"
