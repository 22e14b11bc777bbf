"""What the shipped languages cost: the time to start, and a server's memory once it has coached
in all of them. It runs real servers on SQLite, on Linux, and exits non-zero past a budget.

    python -m benchmarks.footprint [starts] [memory] [--baseline FOLDER] [--stand-ins]
"""

import argparse
import random
import shutil
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from http.cookiejar import CookieJar
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import processes, solver_words
from games.engine import alphabets
from games.engine.rules import RULES
from tests.server import WORDCODE, Server

MOST_TIMES_BASELINE, MOST_SECONDS_AGAIN = 2, 2
ROUNDS = 3
STAND_INS = ("sv", "da", "nb", "pl", "cs", "tr", "ru", "uk", "el")
STAND_IN_ANSWERS, STAND_IN_WORDS = 1_500, 25_000


class Start(NamedTuple):
    seconds: float
    processor_seconds: float


def start(server: Server) -> Start:
    """From the command to the first page."""
    began = time.perf_counter()
    with server:
        Visitor(server, "en").ask("/")
        return Start(time.perf_counter() - began, processes.processor_seconds(server))


def measure_starts(folder: Path, environment: dict[str, str], baseline: Path | None) -> bool:
    starts: dict[str, list[Start]] = {"first start": [], "second start": [], "baseline": []}
    for number in range(ROUNDS):  # Alternated, so that a slow spell cannot favour one.
        server = Server(folder / f"start-{number}", command=WORDCODE, **environment)
        starts["first start"].append(start(server))
        starts["second start"].append(start(server))
        if baseline:
            command = (sys.executable, baseline.resolve() / "manage.py")
            starts["baseline"].append(start(Server(folder / f"old-{number}", command=command)))
    usual = {
        name: Start(*map(median, zip(*each, strict=True))) for name, each in starts.items() if each
    }
    for name, (seconds, processor) in usual.items():
        print(f"{name:13}{seconds:5.2f} s, {processor:5.2f} s of processor (medians of {ROUNDS})")
    within = usual["second start"].seconds < MOST_SECONDS_AGAIN
    if baseline:
        ours, theirs = usual["first start"], usual["baseline"]
        ratio, by_processor = (a / b for a, b in zip(ours, theirs, strict=True))
        print(f"First start over the baseline's: {ratio:.2f}, and {by_processor:.2f} by processor")
        within &= ratio <= MOST_TIMES_BASELINE
    return within


class Visitor:
    def __init__(self, server: Server, language: str) -> None:
        self.url, self.language, self.cookies = server.url, language, CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )

    def ask(self, path: str, **form: object) -> str:
        """Returns the path that the reply came from. Any refusal is an exception."""
        token = next((each.value for each in self.cookies if each.name == "csrftoken"), "")
        headers = {"Accept-Language": self.language, "X-CSRFToken": token or ""}
        data = urllib.parse.urlencode(form).encode() if form else None
        with self.opener.open(urllib.request.Request(self.url + path, data, headers)) as reply:
            reply.read()
            return urllib.parse.urlsplit(str(reply.url)).path


def coach(visitor: Visitor, kind: str, guesses: list[str]) -> None:
    """The opener, every kind of hint in a wide-open position, and the solver's review."""
    visitor.ask("/")
    game = visitor.ask("/games/new/", game=kind)
    visitor.ask(f"{game}hint/", step="guess", agreed=1)
    for row, word in enumerate(random.Random(1).sample(guesses, 3), 1):
        visitor.ask(game, row=row, word=word)
        for step in ("look", "fact", "dictionary", "guess") if row != 2 else ():
            visitor.ask(f"{game}hint/", step=step, agreed=1)
    visitor.ask(f"{game}give-up/", sure=1)
    visitor.ask(f"{game}review/?solver=on")


def coach_every_language(server: Server, words: Path = solver_words.SHIPPED) -> None:
    for language in solver_words.languages(words):
        guessable = solver_words.shipped(language, words)
        # Not answers, so that no game is won before it has been coached.
        guesses = sorted({*guessable.accepted} - {*guessable.answers})
        for kind in RULES:
            coach(Visitor(server, language), kind, guesses)


def measure_memory(folder: Path, environment: dict[str, str], words: Path) -> None:
    limits = {"WORDCODE_WORKERS": "1", "WORDCODE_RATE_LIMIT_FACTOR": "1000"}
    with Server(folder / "memory", command=WORDCODE, **environment, **limits) as server:
        coach_every_language(server, words)
        print(f"All processes, with one worker: {processes.megabytes(server):.0f} MB")


def add_stand_ins(words: Path) -> None:
    """Random words in the alphabet of each language that does not ship."""
    chance = random.Random(1)
    for language in STAND_INS:
        alphabet, folder = alphabets.known(language), words / language
        if folder.exists() or not alphabet:
            continue
        weights = [1 / (3 + rank) for rank in range(len(alphabet.letters))]
        drawn = ("".join(chance.choices(alphabet.letters, weights, k=5)) for _ in range(40_000))
        listed = list(dict.fromkeys(drawn))[:STAND_IN_WORDS]
        folder.mkdir()
        for name, lines in {
            "about.toml": [f'name = "{language}"'],
            "answers.txt": sorted(listed[:STAND_IN_ANSWERS]),
            "guesses.txt": sorted(listed[STAND_IN_ANSWERS:]),
            "offensive.txt": [],
        }.items():
            (folder / name).write_text("\n".join(lines), encoding="utf-8")


def with_stand_ins(folder: Path) -> tuple[Path, dict[str, str]]:
    words = shutil.copytree(solver_words.SHIPPED, folder / "words")
    add_stand_ins(words)
    settings = f"from wordcode_site.settings import *\nWORDS_DIR = Path({str(words)!r})\n"
    (folder / "stand_in_settings.py").write_text(settings)
    return words, {"PYTHONPATH": str(folder), "DJANGO_SETTINGS_MODULE": "stand_in_settings"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=["starts", "memory", []])
    parser.add_argument("--baseline", type=Path, help="a checkout of release 1.0.0")
    parser.add_argument("--stand-ins", action="store_true", help="make up sixteen lists")
    given = parser.parse_args()
    parts, within = given.parts or ["starts", "memory"], True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        words, environment = (
            with_stand_ins(folder) if given.stand_ins else (solver_words.SHIPPED, {})
        )
        print(f"{len(solver_words.languages(words))} languages", flush=True)
        if "starts" in parts:
            within &= measure_starts(folder, environment, given.baseline)
        if "memory" in parts:
            measure_memory(folder, environment, words)
    return int(not within)


if __name__ == "__main__":
    sys.exit(main())
