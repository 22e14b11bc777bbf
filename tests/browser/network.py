"""A bad connection between one tab and the server."""

from contextlib import suppress
from urllib.parse import parse_qs

from playwright.sync_api import Error

FATES = ("answered", "refused", "stalled", "lost")
TIME_OUT = 16_000


class Network:
    """Each request meets `fate`. A lost one is served, and its reply never comes back.

    Make it before the page is opened: it takes over the clock, so that no time-out is waited for.
    """

    def __init__(self, device, pattern="**/games/**"):
        self.device = device
        self.fate = "answered"
        self.stalled = []
        self.words = []  # Every (row, word) that has left the browser.
        device.page.clock.install()
        device.page.route(pattern, self._carry)

    def _carry(self, route):
        if route.request.is_navigation_request():
            return route.continue_()
        fields = parse_qs(route.request.post_data or "")
        if "row" in fields:
            self.words.append((int(fields["row"][0]), fields["word"][0]))
        with suppress(Error):  # The page may have given up on it.
            if self.fate == "answered":
                route.continue_()
            elif self.fate == "stalled":
                self.stalled.append(route)
            else:
                if self.fate == "lost":
                    route.fetch()
                route.abort()
        return None

    def time_out(self):
        self.device.page.clock.fast_forward(TIME_OUT)

    def deliver_late(self):
        """The stalled requests reach the server after all."""
        while self.stalled:
            self.device.context.request.fetch(self.stalled.pop(0).request)

    def until_stalled(self):
        while not self.stalled:
            self.device.page.evaluate("0")  # Lets Playwright deliver the request to the handler.

    def mend(self):
        """The connection is back, and the browser gets no word of it."""
        self.fate = "answered"
        self.device.context.set_offline(False)
        for _ in range(2):  # A stalled request times out, and then the next try falls due.
            self.time_out()
            self.device.settle()
