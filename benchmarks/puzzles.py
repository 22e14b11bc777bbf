"""What puzzles are like, what one costs to make, and how long a player waits for the next.

scripts/uv run python -m benchmarks.puzzles [LANG]
"""

import asyncio
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import django

from benchmarks.load.client import Player, Tally
from games.engine import puzzles
from games.engine.deduction.steps import Difficulty
from tests.server import Server

MADE = 25
OPENED = 25
PAUSE = 0.5  # Between two puzzles: nobody solves one sooner.


def make_some(language: str) -> tuple[str, ...]:
    from games.dictionaries import editions

    lexicon = editions.current(language)
    print(f"{MADE} puzzles a grade from {len(lexicon.everyday):,} words: mean (least to most).")
    for grade in Difficulty:
        made, seconds = [], []
        for seed in range(MADE):
            began, chance = time.process_time(), random.Random(seed)
            made.append(puzzles.make(lexicon.everyday, grade, chance, alphabet=lexicon.alphabet))
            seconds.append(time.process_time() - began)
        figures = {
            "rows": spread([len(puzzle.rows) for puzzle in made]),
            "steps": spread([len(puzzle.steps) for puzzle in made]),
            "ms": spread([round(1000 * each) for each in seconds]),
        }
        print(f"{grade.name.lower():7}", json.dumps(figures), flush=True)
    return editions.current("en").answers


def spread(numbers: list[int]) -> str:
    return f"{statistics.mean(numbers):.1f} ({min(numbers)} to {max(numbers)})"


async def play(player: Player, tally: Tally) -> None:
    while True:
        await player.send(next(player.script), tally)
        await asyncio.sleep(0.02)


async def open_many(port: int, words: tuple[str, ...]) -> None:
    """On a site that has no puzzle yet, while somebody else plays."""
    other, solver = Player(port, words, 1), Player(port, words, 2)
    for _ in range(50):
        await other.send(next(other.script), Tally())
    playing = asyncio.create_task(play(other, before := Tally()))
    await asyncio.sleep(3)
    playing.cancel()
    other = Player(port, words, 3)
    playing = asyncio.create_task(play(other, during := Tally()))
    await solver.send(("page", "/puzzles/", None), steps := Tally())
    opening = Tally()
    for grade in list(Difficulty) * OPENED:
        await asyncio.sleep(PAUSE)
        began = time.perf_counter()
        await solver.send(("new", "/puzzles/new/", f"grade={grade.name.lower()}"), steps)
        await solver.send(("board", solver.game, None), steps)
        opening.seconds["puzzle"].append(time.perf_counter() - began)
    playing.cancel()
    opening.errors = steps.errors + steps.busy
    print(f"Opening the next puzzle: {opening.summary()}")
    print(f"Another player, before: {before.summary()}; meanwhile: {during.summary()}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"WEB_CONCURRENCY": "1", "WORDCODE_RATE_LIMIT_FACTOR": "100"}
        with Server(Path(folder), **settings) as server:
            os.environ |= server.environment | {
                "DJANGO_SETTINGS_MODULE": "wordcode_site.settings",
                "DATABASE_URL": "",
            }
            django.setup()
            words = make_some(sys.argv[1] if sys.argv[1:] else "en")
            if not sys.argv[1:]:
                asyncio.run(open_many(server.port, words))


if __name__ == "__main__":
    main()
