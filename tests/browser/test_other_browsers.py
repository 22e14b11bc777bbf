"""One short visit in Firefox, and one in WebKit, Safari's engine. All else runs in Chromium."""

import pytest

from accounts.models import User
from tests import webdrivers
from tests.accounts.people import ADA, PASSWORD
from tests.browser.window import ENTER, ESCAPE, SHIFT, TAB, UP, Window
from tests.playing import rig, stored

pytestmark = [pytest.mark.browser, pytest.mark.full]

STARTERS = {"Firefox": webdrivers.start_firefox, "WebKit": webdrivers.start_webkit}

# How far a panel scrolls sideways, and how much taller it is than what it holds.
MISFIT = """(panel => {
  const parts = [...panel.children].map((part) => {
    const range = new Range();
    range.selectNodeContents(part);
    return range.getBoundingClientRect().height;
  });
  const held = parts.reduce((sum, height) => sum + height);
  return [panel.scrollWidth - panel.clientWidth, panel.clientHeight - held];
})(document.querySelector(arguments[0]))"""


@pytest.fixture(params=STARTERS)
def window(request, live_server, drained, english, german, tmp_path):
    if remedy := webdrivers.missing().get(request.param):
        pytest.skip(f"{request.param} is missing: {remedy}")
    with STARTERS[request.param](tmp_path) as send:
        window = Window(send, live_server.url)
        window.resize(360, 740)
        yield window


def sign_in(window):
    User.objects.create_user(ADA, PASSWORD, is_staff=True)
    window.go("/accounts/login/")
    window.click('[name="login"]')
    window.type(ADA + TAB + PASSWORD + ENTER)
    window.see('nav [href="/accounts/"]')


def play_and_note(window):
    window.click('[data-game="word-code"] [data-action="new"]')
    window.see_focus("#word[inputmode]")
    game = rig(window.evaluate("location.href"), "plant")
    window.type("stare" + ENTER)
    window.see('[data-word="stare"]')
    for key in [*"store", "enter"]:
        window.click(f'[data-key="{key}"]')
    window.see('[data-word="store"]')
    counts = "[...document.querySelectorAll('[data-count]')].map((count) => count.textContent)"
    assert window.evaluate(counts) == list("113014")
    window.click('[value^="1.3."]')
    window.evaluate("document.querySelector('[value^=\"2.1.\"]').focus()")
    window.type(" ", holding=SHIFT)
    notes = [("stare", ["grey", "", "green", "", ""]), ("store", ["grey", "", "", "", ""])]
    webdrivers.eventually(lambda: stored(game) == notes, "the notes to be saved")
    colour = "getComputedStyle(document.querySelector('.grid [data-colour=green]')).backgroundColor"
    assert window.evaluate(colour) == "rgb(43, 122, 75)"


def use_the_sheets(window):
    window.click('.bar [popovertarget="notebook"]')
    window.see('[data-tool="undo"][aria-disabled]')
    for target in ('[data-tool="compare"]', '[value^="1.1."]', '[value^="2.1."]'):
        window.click(target)
    window.wait("document.querySelector('[data-readout]').textContent.includes('has O where')")
    assert window.evaluate(MISFIT, "#notebook")[0] == 0
    window.click('.bar [popovertarget="hints"]')
    window.click('[data-step="look"]')
    window.click('[data-step="fact"]')
    window.see("[data-fact]")
    assert window.evaluate(MISFIT, "#hints")[0] == 0
    window.type(ESCAPE)
    window.see("[data-board]:not(:has(:popover-open))")


def give_up_through_the_dialogs(window):
    for dialog in ("menu", "give-up"):
        window.click(f'[popovertarget="{dialog}"]')
        window.see_focus(f"#{dialog} *")
        sideways, spare = window.evaluate(MISFIT, f"#{dialog}")
        assert (dialog, sideways) == (dialog, 0)
        assert spare < 100, dialog
    window.type(TAB * 5)
    window.see_focus('[data-action="give-up"]')
    window.type(ENTER)
    window.see('[data-secret="plant"]')


def look_through_the_languages(window):
    window.go("/settings/")
    window.evaluate("document.querySelector('#language').focus()")
    window.type(UP)
    window.see(".language button")
    assert window.evaluate("[document.documentElement.lang, language.value]") == ["en", "de"]


def sign_out_and_go_back(window):
    window.go("/admin/")
    window.go("/accounts/")
    window.click('[action="/accounts/logout/"] button')
    window.see('nav [href="/accounts/login/"]')
    for path, way_in in [("/accounts/", '[href="/accounts/login/"]'), ("/admin/", "[name=login]")]:
        window.send("Back")
        window.wait("decodeURIComponent(location.href).endsWith(arguments[0])", path)
        window.see(way_in)
        assert ADA not in window.evaluate("document.body.textContent")


def test_a_short_visit(window):
    sign_in(window)
    play_and_note(window)
    use_the_sheets(window)
    give_up_through_the_dialogs(window)
    look_through_the_languages(window)
    sign_out_and_go_back(window)
