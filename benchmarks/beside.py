"""This checkout beside an earlier release, taking turns on one machine and one Postgres.

    scripts/uv run python -m benchmarks.beside FOLDER [game] [players] [hints] [review] [memory]

FOLDER is a checkout of that release, with its own .venv. Each figure is a range over three runs.
"""

import argparse
import asyncio
import random
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean

from playwright.sync_api import Page, sync_playwright

from benchmarks import footprint, processes
from benchmarks.load import parts
from benchmarks.load.parts import Figures, Site
from tests.postgres import Postgres
from tests.server import WORDCODE, Server

ROWS = ("stare", "cloud", "jumpy", "nymph", "brick", "fudge")
GAMES_AT_ONCE = 8
SECONDS_A_TAP, SECONDS_TO_THINK = 0.3, 2


def game(site: Site) -> Figures:
    """A whole game as Chromium plays it: six rows, 35 taps on notes, and giving up."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [browser.new_page(base_url=site.server.url) for _ in range(GAMES_AT_ONCE)]
        for page in pages:  # A returning player, whose browser has the static files.
            page.goto("/", wait_until="networkidle")
        before = processes.processor_seconds(site.server)
        _play(pages)
        spent = processes.processor_seconds(site.server) - before
    return {"processor time for a game, ms": 1000 * spent / len(pages)}


def _play(pages: list[Page]) -> None:
    def together(act: Callable[[Page], object], then_wait: float) -> None:
        began = time.monotonic()
        for page in pages:
            act(page)
        pages[0].wait_for_timeout(1000 * max(0, began + then_wait - time.monotonic()))

    together(lambda page: page.goto("/"), 0)
    together(lambda page: page.click('[data-game="word-code"] [data-action="new"]'), 1)
    for row, word in enumerate(ROWS, 1):
        together(lambda page, word=word: page.keyboard.type(f"{word}\n"), SECONDS_TO_THINK)  # type: ignore[misc]
        for tap in range(6 if row < len(ROWS) else 5):  # Three taps darken a tile.
            tile = f'[data-word="{word}"] [data-tile] >> nth={tap // 3}'
            together(lambda page, tile=tile: page.click(tile, force=True), SECONDS_A_TAP)  # type: ignore[misc]
        together(lambda page: None, SECONDS_TO_THINK)
    give_up = "document.querySelector('[action$=\"give-up/\"]').submit()"
    together(lambda page: page.evaluate(give_up), SECONDS_TO_THINK)


def players(site: Site) -> Figures:
    return asyncio.run(parts.paced(site))


def hints(site: Site) -> Figures:
    return asyncio.run(parts.hints(site))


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
            asyncio.run(site.under_way(32))
            review(site)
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
