"""This checkout beside an earlier release, taking turns on one machine and one Postgres.

    scripts/uv run python -m benchmarks.beside FOLDER [game] [players] [hints] [review] [memory]

FOLDER is a checkout of that release, with its own .venv. Each figure is a range over three runs.
"""

import argparse
import asyncio
import random
import re
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from urllib.parse import urlsplit

import requests
from playwright.sync_api import Request, sync_playwright

from benchmarks import footprint, processes
from benchmarks.load import parts
from benchmarks.load.parts import Figures, Site
from tests.postgres import Postgres
from tests.server import WORDCODE, Server

ROWS = ("salet", "fumes", "beats", "cards", "words", "jumps")  # None can be the secret.
GAMES = 40
_REPLAYED = ("content-type", "x-requested-with")
MS_A_TAP, MS_TO_THINK = 300, 1500


class Sent(NamedTuple):
    method: str
    path: str
    body: str | None
    headers: dict[str, str]


def game(site: Site) -> Figures:
    """Chromium plays one game, and its requests are then sent again for many players."""
    sent = _recorded(site.server.url)
    before = processes.processor_seconds(site.server)
    for _ in range(GAMES):
        _replay(site.server.url, sent)
    spent = processes.processor_seconds(site.server) - before
    return {"requests of a game": len(sent), "processor time for a game, ms": 1000 * spent / GAMES}


@cache
def _recorded(url: str) -> list[Sent]:
    """The start screen, six rows with 35 taps on notes, and the end, without static files."""
    asked: list[Request] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.context.on("request", lambda request: asked.append(request))
        page.goto(url, wait_until="networkidle")
        page.click('[data-game="word-code"] [data-action="new"]')
        page.wait_for_selector("#word:focus")
        for row, word in enumerate(ROWS, 1):
            page.keyboard.type(f"{word}\n")
            tiles = page.locator(f'[data-word="{word}"] [data-tile]')
            for tap in range(6 if row < len(ROWS) else 5):  # Three taps darken a tile.
                tiles.nth(tap // 3).dispatch_event("click")
                page.wait_for_timeout(MS_A_TAP)
            page.wait_for_timeout(MS_TO_THINK)
        page.locator('[data-action="give-up"]').dispatch_event("click")
        page.wait_for_selector('[data-status="given-up"]')
        return [
            Sent(each.method, urlsplit(each.url).path, each.post_data, each.headers)
            for each in asked
            if "/static/" not in each.url and not each.service_worker
        ]


def _replay(url: str, sent: list[Sent]) -> None:
    with requests.Session() as session:
        session.trust_env, board = False, ""
        for method, path, body, recorded in sent:
            headers = {name: recorded[name] for name in _REPLAYED if name in recorded}
            headers["X-CSRFToken"] = session.cookies.get("csrftoken") or ""
            reply = session.request(
                method,
                url + re.sub(r"/games/[-0-9a-f]{36}/", board, path),
                data=body and body.replace("csrfmiddlewaretoken", "unused"),
                headers=headers,
                allow_redirects=False,
            )
            reply.raise_for_status()
            board = board or reply.headers.get("Location", "")


def players(site: Site) -> Figures:
    return asyncio.run(parts.paced(site))


def hints(site: Site) -> Figures:
    return asyncio.run(parts.hints(site, crowds=[50]))


def review(site: Site) -> Figures:
    """Six games of six arbitrary rows, the same on both sides and new in each run."""
    site.reviews += 1
    chance, took = random.Random(site.reviews), []
    for _ in range(6):
        secret, *words = chance.sample(parts.WORDS, 6)
        visitor = footprint.Visitor(site.server, "en")
        visitor.ask("/")
        board = visitor.ask(visitor.ask("/challenges/new/", word=secret), nickname="")
        for row, word in enumerate([*words, secret], 1):
            visitor.ask(board, row=row, word=word)
        began = time.perf_counter()
        visitor.ask(f"{board}review/?solver=on")
        took.append(time.perf_counter() - began)
    return {"a review with the solver's part, ms": 1000 * mean(took)}


def memory(site: Site) -> Figures:
    """On a new server, so that what the other parts left behind does not count."""
    site.server.kill()
    site.server.start()
    footprint.coach_every_language(site.server)
    return {"memory of all processes, MB": processes.megabytes(site.server)}


PARTS = {part.__name__: part for part in (game, players, hints, review, memory)}


@contextmanager
def serving(postgres: Postgres, name: str, command: tuple[str, ...]) -> Iterator[Site]:
    database = postgres.create_database(name)
    with (
        tempfile.TemporaryDirectory() as folder,
        # All these players share one address.
        Server(
            Path(folder), command=command, DATABASE_URL=database, WORDCODE_RATE_LIMIT_FACTOR="1000"
        ) as server,
    ):
        yield Site(server, database, scale=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", choices=[*PARTS, []])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--about", type=int, default=500, help="players held, to start from")
    given = parser.parse_args()
    earlier = tuple(
        str(given.folder.resolve() / each) for each in (".venv/bin/python", "manage.py")
    )
    with Postgres(durable=True) as postgres, ExitStack() as stack:
        sites = {
            name: stack.enter_context(serving(postgres, name, command))
            for name, command in {"earlier": earlier, "now": WORDCODE}.items()
        }
        for site in sites.values():  # So that no figure holds the cost of a first use.
            asyncio.run(parts.hints(site, crowds=[10]))
            site.held = given.about
        for part in given.parts or PARTS:
            figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
            for _ in range(given.runs):
                for name, site in sites.items():
                    for label, figure in PARTS[part](site).items():
                        figures[label][name].append(figure)
            for label, sides in figures.items():
                _report(label, sides["earlier"], sides["now"])


def _report(label: str, earlier: list[float], now: list[float]) -> None:
    line = f"{label}: {_range(earlier, 0)} earlier, {_range(now, 0)} now"
    if all(earlier):
        line += f"; {_range([b / a for a, b in zip(earlier, now, strict=True)], 2)} times"
    print(line, flush=True)


def _range(figures: list[float], digits: int) -> str:
    return f"{min(figures):,.{digits}f} to {max(figures):,.{digits}f}"


if __name__ == "__main__":
    main()
