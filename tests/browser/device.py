"""One tab of a browser, driven through the page hooks."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.playing import rig
from tests.webdrivers import eventually

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1366, "height": 768}

KEPT = """async () => {
    const kept = {};
    for (const cacheName of await caches.keys()) {
      for (const request of await (await caches.open(cacheName)).keys()) {
        const { pathname } = new URL(request.url);
        const page = !pathname.startsWith("/static/") && await caches.match(request, { cacheName });
        kept[pathname] = page ? await page.text() : "";
      }
    }
    return kept;
}"""

# Notes would otherwise wait for the end of their burst.
SETTLE = """async () => {
    const { unsent } = await import("/static/js/offline/storage.js");
    const hasNotes = Object.keys(unsent(location.pathname)).length;
    if (hasNotes) (await import("/static/js/board/save.js")).send();
    await (await import("/static/js/request.js")).inTurn(() => {});
}"""


class Device:
    def __init__(self, context, problems=None):
        self.context = context
        self.problems = [] if problems is None else problems
        self.page = context.new_page()
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_policy_violation)
        self.keyboard = self.page.keyboard
        self.board = self.page.locator("[data-board]")
        self.message = self.page.locator("[data-message]")

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def new_tab(self):
        tab = Device(self.context, self.problems)
        tab.page.goto(self.page.url)
        return tab

    def start(self, kind="word-code", secret="plant", level="standard"):
        """Open a new game. It skips the start screen, which would be a third of most tests."""
        cookies = {each["name"]: each["value"] for each in self.context.cookies()}
        if not (token := cookies.get("csrftoken")):
            token = "t" * 32
            self.context.add_cookies(
                [{"name": "csrftoken", "value": token, "domain": "localhost", "path": "/"}]
            )
        language = self.page.evaluate("navigator.language")
        made = self.context.request.post(
            "/games/new/",
            form={"game": kind, "level": level},
            headers={"X-CSRFToken": token, "Accept-Language": language},
            max_redirects=0,
        )
        self.page.goto(made.headers["location"])
        expect(self.page.locator("#word")).to_be_focused()
        return rig(self.page.url, secret)

    def press_play(self, kind="word-code", secret="plant", level=None):
        """The same, as a player does it."""
        self.page.goto("/")
        card = self.page.locator(f'[data-game="{kind}"]')
        if level:
            card.locator(f'[value="{level}"]').check()
        card.locator('[data-action="new"]').click()
        expect(self.page.locator("#word")).to_be_focused()
        return rig(self.page.url, secret)

    def play(self, *words):
        for word in words:
            self.keyboard.type(word)
            self.keyboard.press("Enter")
            expect(self.page.locator(f'[data-word="{word}"]')).to_be_visible()

    def row(self, number):
        return self.page.locator("[data-row]").nth(number - 1)

    def tile(self, row, place):
        return self.row(row).locator("[data-tile]").nth(place - 1)

    def key(self, name):
        return self.page.locator(f'[data-key="{name}"]')

    def expect_letters(self, row, text):
        expect(self.row(row).locator("[data-tile]")).to_have_text([*text.upper(), *[""] * 5][:5])

    def expect_rows(self, *texts):
        """The letters of the whole grid. The rows after these are empty."""
        rows = self.page.locator("[data-row]")
        shown = [re.compile(rf"(^|[a-z]){text.upper()}\d*$" if text else "^$") for text in texts]
        expect(rows).to_have_text((shown + [re.compile("^$")] * 10)[: rows.count()])

    def backspace(self, times=1):
        for _ in range(times):
            self.keyboard.press("Backspace")

    def expect_counts(self, row, *counts):
        expect(self.row(row).locator("[data-count]")).to_have_text([str(n) for n in counts])

    def settle(self):
        """Wait until the server has answered all that the page has done so far."""
        self.page.evaluate(SETTLE)

    def kept(self):
        """What is kept for use offline: each page's HTML by its path, and each file's path."""
        return self.page.evaluate(KEPT)

    def kept_pages(self):
        return {path for path, html in self.kept().items() if html}

    def expect_kept(self, *texts):
        """Wait until each text is in a kept page or in a kept path."""
        eventually(lambda: all(text in str(self.kept()) for text in texts), texts)

    def hold_requests(self, pattern="**/games/**"):
        """Keep matching requests waiting, as a slow network does, until the result is called."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))

        def release(*, lost=False):
            while not held:
                self.page.evaluate("0")  # Lets Playwright deliver the request to the handler.
            self.page.route(pattern, lambda route: route.continue_())
            for route in held:
                route.abort() if lost else route.continue_()

        return release

    def axe(self):
        """What axe finds wrong with the page as it stands."""
        self.page.evaluate(
            "document.getAnimations().forEach((a) => "
            "a.effect.getTiming().iterations === Infinity || a.finish())"
        )
        violations = Axe().run(self.page).response["violations"]
        return [(v["id"], [node["html"] for node in v["nodes"]]) for v in violations]


def expect_colour(element, colour):
    if colour:
        expect(element).to_have_attribute("data-colour", colour)
    else:
        expect(element.and_(element.page.locator(":not([data-colour])"))).to_have_count(1)


expect.set_options(timeout=15_000)
