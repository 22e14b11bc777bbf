"""How long a player waits for a hint or a review: whole requests, in English or in Czech.

scripts/uv run python -m benchmarks.coach [cs]
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import django
from django.conf import settings

from benchmarks.solver_latency import WASTED_GAME, games
from games.engine.rules import RULES, Rules

GAMES = 30
STEPS = ("look", "count", "guess")


class Stopwatch:
    def __init__(self) -> None:
        self.elapsed: dict[str, list[float]] = defaultdict(list)
        self.processor: dict[str, list[float]] = defaultdict(list)

    def time(self, label: str, request: Callable[[], Any]) -> None:
        started, used = time.perf_counter(), time.process_time()
        response = request()
        self.elapsed[label].append(time.perf_counter() - started)
        self.processor[label].append(time.process_time() - used)
        if response.status_code != 200:
            raise SystemExit(f"{label}: the request got status {response.status_code}.")

    def report(self, rules: Rules) -> None:
        for label, times in sorted(self.elapsed.items()):
            spreads = f"elapsed {spread(times)}   processor {spread(self.processor[label])}"
            print(f"{rules.slug:12} {label:34} {len(times):4} x  {spreads}", flush=True)


def spread(seconds: list[float]) -> str:
    ranks = (len(seconds) // 2, len(seconds) * 95 // 100, -1)
    return " ".join(f"{1000 * sorted(seconds)[rank]:5.0f}" for rank in ranks)


class Player:
    """Plays through the site's own views, and times the help that it asks for."""

    def __init__(self, rules: Rules, watch: Stopwatch, language: str) -> None:
        from django.test import Client

        self.rules, self.watch = rules, watch
        self.client = Client(SERVER_NAME="localhost", HTTP_ACCEPT_LANGUAGE=language)

    def play(self, secret: str, guesses: Sequence[str], review: str, *, hints: bool) -> None:
        from games.models import Game

        url = self.client.post("/games/new/", {"game": self.rules.slug})["Location"]
        Game.objects.filter(pk=url.split("/")[2]).update(secret=secret)
        for number, word in enumerate(guesses, 1):
            for step in STEPS if hints and number > 1 else ():
                ask = partial(self.client.post, f"{url}hint/", {"step": step, "agreed": True})
                self.watch.time(f"hint: {step}", ask)
            if hints and number > 1:
                self.use_up_facts(url)
            self.client.post(url, {"row": number, "word": word})
        self.watch.time(review, partial(self.client.get, f"{url}review/"))
        self.watch.time(f"{review}, solver", partial(self.client.get, f"{url}review/?solver=on"))

    def use_up_facts(self, url: str) -> None:
        """Each fact, and then the test that is proposed when there is no more."""
        from games.models import Game

        told, ask = None, partial(self.client.post, f"{url}hint/", {"step": "fact", "agreed": True})
        while told != (told := Game.objects.get(pk=url.split("/")[2]).hinted):
            self.watch.time("hint: fact", ask)
        self.watch.time("hint: test", ask)


def drawn_out(guesses: list[str], secret: str, spare: Sequence[str], rows: int) -> list[str]:
    """The same game by a player who goes on missing until the last row."""
    misses = [word for word in dict.fromkeys([*guesses, *spare]) if word != secret]
    return [*misses[: rows - 1], secret]


def time_game(rules: Rules, language: str) -> None:
    from games.coach import solvers

    solver, watch = solvers.for_language(rules, language), Stopwatch()
    player, rows = Player(rules, watch, language), rules.max_guesses
    player.play(solver.answers[0], solver.answers[:1], "first review", hints=False)
    for number, (secret, guesses) in enumerate(games(solver, GAMES)):
        # The benchmark's player may repeat a word, which the site refuses.
        played = [word for word in dict.fromkeys(guesses) if word in solver]
        full = drawn_out(played, secret, solver.answers[number::97], rows)
        player.play(secret, played if secret in played else full, "review", hints=True)
        player.play(secret, full, f"review of {rows} rows", hints=False)
    if language == "en":
        player.play("plant", WASTED_GAME[:rows], "review, every guess wasted", hints=False)
    watch.report(rules)


@contextmanager
def empty_site() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "wordcode_site.settings",
            "WORDCODE_DATA_DIR": folder,
            "WORDCODE_RATE_LIMIT_FACTOR": "1000",
            "DATABASE_URL": "",
            "SITE_URL": "",
        }
        plain_files = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
        settings.STORAGES["staticfiles"] = plain_files
        settings.STATIC_ROOT.mkdir(exist_ok=True)
        django.setup()
        from wordcode_site.operating import set_up

        set_up.upgrade()
        yield


def main() -> None:
    with empty_site():
        language = "cs" if "cs" in sys.argv else "en"
        print("Whole requests on SQLite, in ms: the median, the 95th percentile and the worst.")
        for rules in RULES.values():
            time_game(rules, language)


if __name__ == "__main__":
    main()
