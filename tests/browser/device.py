"""One tab of a browser, driven through the page hooks."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games import play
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

AXE = """async (runOnly) => {
    for (const each of document.getAnimations()) {
      if (each.effect.getTiming().iterations !== Infinity) each.finish();
    }
    const options = { resultTypes: ["violations"], preload: false, ...(runOnly && { runOnly }) };
    const { violations } = await axe.run(options);
    return violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]);
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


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

    def new_tab(self, path=None):
        tab = Device(self.context, self.problems)
        tab.page.goto(path or self.page.url)
        return tab

    def set_cookie(self, name, value):
        cookie = {"name": name, "value": value, "domain": "localhost", "path": "/"}
        self.context.add_cookies([cookie])

    def become(self, visitor):
        """Take over the session of one of Django's clients: far quicker than signing in."""
        self.set_cookie("sessionid", visitor.cookies["sessionid"].value)

    def start(self, kind="word-code", secret="plant", level="standard", played=()):
        """Open a new game with these words played: far quicker than the start screen and keys."""
        cookies = {each["name"]: each["value"] for each in self.context.cookies()}
        if not (token := cookies.get("csrftoken")):
            token = "t" * 32
            self.set_cookie("csrftoken", token)
        language = self.page.evaluate("navigator.language")
        made = self.context.request.post(
            "/games/new/",
            form={"game": kind, "level": level},
            headers={"X-CSRFToken": token, "Accept-Language": language},
            max_redirects=0,
        )
        game = rig(made.headers["location"], secret)
        for number, word in enumerate(played, 1):
            play.guess(player_id=game.player_id, game_id=game.pk, number=number, text=word)
        self.page.goto(game.get_absolute_url())
        if secret not in played and len(played) < 10:
            expect(self.page.locator("#word")).to_be_focused()
        return game

    def press_play(self, kind="word-code", secret="plant", level=None):
        """The same, as a player does it."""
        self.page.goto("/")
        card = self.page.locator(f'[data-game="{kind}"]')
        if level:
            self.page.locator(f'[name="level"][value="{level}"]').check()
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

    def axe(self, rules=None):
        """What axe finds wrong with the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        return self.page.evaluate(AXE, rules)

    def axe_in_both_themes(self):
        """For a device in the light theme. Only the rules on colour can differ in the dark."""
        self.page.emulate_media(color_scheme="dark")
        in_the_dark = self.axe(COLOUR_RULES)
        self.page.emulate_media(color_scheme="light")
        return in_the_dark + self.axe()


def expect_colour(element, colour):
    if colour:
        expect(element).to_have_attribute("data-colour", colour)
    else:
        expect(element.and_(element.page.locator(":not([data-colour])"))).to_have_count(1)


expect.set_options(timeout=15_000)
