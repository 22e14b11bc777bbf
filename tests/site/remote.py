"""A player on the far side of a socket."""

import re
import time

import requests

SCRIPT = {"X-Requested-With": "fetch"}


def eventually(condition, seconds=60):
    """For what another process does in its own time."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Remote:
    def __init__(self, server):
        self.server = server
        self.session = requests.Session()
        self.session.trust_env = False

    def get(self, path, **options):
        return self.session.get(self.server.url + path, timeout=60, **options)

    def post(self, path, data=None, headers=SCRIPT):
        if "csrftoken" not in self.session.cookies:
            self.get("/settings/")
        headers = headers | {"X-CSRFToken": self.session.cookies["csrftoken"]}
        return self.session.post(
            self.server.url + path, data, headers=headers, allow_redirects=False, timeout=60
        )

    def start(self, kind="word-code"):
        return self.post("/games/new/", {"game": kind}).headers["Location"]

    def take_up(self, word):
        """A game whose secret the test knows, by way of a challenge."""
        link = self.post("/challenges/new/", {"word": word}).headers["Location"]
        return self.post(link).headers["Location"]

    def guess(self, game, row, word):
        return self.post(game, {"row": row, "word": word})

    def note(self, game, note):
        return self.post(game + "notes/", {"note": note})

    def board(self, game):
        """Each played word with the colours of its tiles."""
        rows = re.findall(r'data-word="(\w+)"(.*?)</li>', self.get(game).text)
        tile = r'data-tile(?: data-colour="(\w+)")?'
        return [(word, re.findall(tile, html)) for word, html in rows]
