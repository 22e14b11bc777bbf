"""Simulated players against gunicorn and a throwaway Postgres with fsync on, all on loopback.

scripts/uv run python -m benchmarks.load [rate] [paced] [hints] [size]
"""

import asyncio
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.load import scenarios
from benchmarks.load.client import Player, Tally
from benchmarks.load.filling import fill
from tests.postgres import Postgres
from tests.server import Server

ANSWERS = Path(__file__).resolve().parents[2] / "fixtures" / "words" / "en" / "answers.txt"
SECONDS = 20
HINT_PERIOD = 2  # One player may ask 30 times a minute.

Crowd = Callable[[int], list[Player]]


async def rate(crowd: Crowd, database: str) -> None:
    bare, guesses = [], []
    for _ in range(5):  # Alternated, so that a noisy moment cannot favour one.
        tally, took = await scenarios.flat_out(crowd(1000), scenarios.bare_views, 4)
        bare.append(len(tally.of()) / took)
        players = crowd(500)
        await scenarios.flat_out(players, scenarios.new_game, 60)
        tally, took = await scenarios.flat_out(players, scenarios.only_guesses, 4)
        guesses.append(len(tally.of()) / took)
    ratios = [ours / theirs for ours, theirs in zip(guesses, bare, strict=True)]
    print(f"Bare view: {median(bare):,.0f} a second")
    print(f"Guesses: {median(guesses):,.0f} a second; in the last round {tally.summary()}")
    print(f"Ratio: {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")
    tally, took = await scenarios.flat_out(crowd(2000), scenarios.whole_game, SECONDS)
    print(f"Whole games with notes: {len(tally.of()) / took:,.0f} a second; {tally.summary()}")


async def _under_way(crowd: Crowd, size: int) -> list[Player]:
    players = crowd(size)
    await scenarios.flat_out(players, scenarios.some_of_a_game, 120)
    return players


async def paced(crowd: Crowd, database: str) -> None:
    players: list[Player] = []
    for size in range(500, 5001, 250):
        players += await _under_way(crowd, size - len(players))
        tally = await scenarios.paced(players, SECONDS)
        print(f"{len(players):,} players, one action every 5 s: {tally.summary()}")
        if tally.errors or tally.busy or tally.percentile(95) >= 100:
            break


async def hints(crowd: Crowd, database: str) -> None:
    players = await _under_way(crowd, 500)
    for size in (10, 50):
        askers = crowd(size)
        await scenarios.flat_out(askers, scenarios.new_game, 60)
        playing, asking = await asyncio.gather(
            scenarios.paced(players, SECONDS), scenarios.hinting(askers, HINT_PERIOD, SECONDS)
        )
        print(f"500 players while {size} ask for hints at the limit: {playing.summary()}")
        print(f"  {len(asking.of())} hints, {asking.busy} told to wait: {asking.summary()}")


async def size(crowd: Crowd, database: str) -> None:
    medians = []
    await _under_way(crowd, 16)
    for games in (10_000, 1_000_000):
        fill(database, games=games)
        tally = Tally()
        for player in crowd(40):
            for _ in range(3):
                await scenarios.whole_game(player, tally)
            player.hang_up()
        start, guess = (tally.percentile(50, kind) for kind in ("start screen", "guess"))
        print(f"{games:,} games stored: start screen {start:.2f} ms, guess {guess:.2f} ms")
        medians.append((start, guess))
    ratios = [large / small for small, large in zip(*medians, strict=True)]
    print(f"Slower by: start screen {ratios[0]:.2f} times, guess {ratios[1]:.2f} times")


def measure(name: str, postgres: Postgres, folder: Path) -> None:
    database = postgres.create_database(name)
    words = [word for word in ANSWERS.read_text("utf-8").split() if word.isascii()]
    seeds = count()
    with Server(
        folder,
        DATABASE_URL=database,
        DJANGO_SETTINGS_MODULE="benchmarks.load.settings",
        WORDCODE_RATE_LIMIT_FACTOR="1000",  # All these players share one address.
    ) as server:

        def crowd(size: int) -> list[Player]:
            return [Player(server.port, words, next(seeds)) for _ in range(size)]

        asyncio.run(PARTS[name](crowd, database))


PARTS = {part.__name__: part for part in (rate, paced, hints, size)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    with Postgres(durable=True) as postgres, tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or PARTS:
            measure(name, postgres, Path(folder))
