"""How long a player waits for the next puzzle, on a server that has just been installed.

scripts/uv run python -m benchmarks.next_puzzle [LANG...]

A wait is the tap's request and the board that it leads to. The server has one worker, and nobody
has opened /puzzles/ before the first tap.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
import requests

from benchmarks import solver_words
from benchmarks.load.client import TIMEOUT, TOKEN, Tally
from games.engine.topics import Reasoning
from tests.server import Server

RATED, STRONG, RUN = 6, 40, 30
PAUSE = 0.5  # Between two puzzles: nobody solves one sooner.


class Solver:
    """A new guest, who reads each secret from the server's database."""

    def __init__(self, url: str, language: str, tally: Tally) -> None:
        self.url, self.language, self.tally = url, language, tally
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.cookies["csrftoken"] = TOKEN
        self.session.headers.update({"Accept-Language": language, "X-CSRFToken": TOKEN})

    def solve(self, what: str, path: str, **fields: str) -> float:
        """Opens a puzzle and solves it. Returns its first rating."""
        from games.models import Game

        time.sleep(PAUSE)
        began = time.perf_counter()
        board = self.post(self.url + path, fields)
        self.tally.seconds[what].append(time.perf_counter() - began)
        game = Game.objects.select_related("edition", "deal__puzzle").get(
            pk=board.url.split("/")[-2]
        )
        assert game.edition.language == self.language
        self.post(board.url, {"row": str(game.guesses_used + 1), "word": game.secret})
        return game.deal.puzzle.first_rating

    def post(self, url: str, fields: dict[str, str]) -> requests.Response:
        reply = self.session.post(url, fields, timeout=TIMEOUT)
        reply.raise_for_status()
        return reply


@contextmanager
def new_site() -> Iterator[str]:
    settings = {"WORDCODE_WORKERS": "1", "WORDCODE_RATE_LIMIT_FACTOR": "100"}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), **settings) as server:
        ours = {"DJANGO_SETTINGS_MODULE": "wordcode_site.settings", "DATABASE_URL": ""}
        os.environ |= server.environment | ours
        django.setup()
        yield server.url


def main() -> None:
    languages, tally = sys.argv[1:] or solver_words.languages(), Tally()
    with new_site() as url:
        for language in languages:
            solver = Solver(url, language, tally)
            solver.solve("a language's first", "/puzzles/rated/")
            for _ in range(RATED):
                solver.solve("rated", "/puzzles/rated/")
            for grade in ("easy", "medium", "hard", "expert"):
                solver.solve("by grade", "/puzzles/new/", grade=grade)
            for kind in Reasoning:
                solver.solve("by kind", "/puzzles/new/", kind=kind)
        solver = Solver(url, languages[0], tally)
        climbed = [solver.solve("never failing", "/puzzles/rated/") for _ in range(STRONG)]
        solver = Solver(url, languages[-1], tally)
        ran = [solver.solve("a long run", "/puzzles/run/") for _ in range(RUN)]
    for what, seconds in tally.seconds.items():
        print(f"{what:20}{len(seconds):4} puzzles: {tally.summary(what)}")
    print(f"{'all':20}{len(tally.of()):4} puzzles: {tally.summary()}")
    print("Dealt to the player who never fails:", *map(round, climbed))
    print("Dealt in the run:", *map(round, ran))


if __name__ == "__main__":
    main()
