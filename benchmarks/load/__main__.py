"""Simulated players against gunicorn and a throwaway Postgres with fsync on, all on loopback.

scripts/uv run python -m benchmarks.load [rate] [paced] [hints] [download] [size] [--runs N]

`paced`, `hints` and `download` take turns on one server, three times by default, and each figure's
range is printed at the end. Exits non-zero if hints or downloads hold players up.
"""

import argparse
import asyncio
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.load import parts
from tests.postgres import Postgres
from tests.server import Server

REPEATED = {part.__name__: part for part in (parts.paced, parts.hints, parts.download)}
ONCE = {part.__name__: part for part in (parts.rate, parts.size)}
MOST_P95 = 250


@contextmanager
def serving(postgres: Postgres, name: str, *, small: bool) -> Iterator[parts.Site]:
    database = postgres.create_database(name)
    environment = {
        "DATABASE_URL": database,
        "DJANGO_SETTINGS_MODULE": "benchmarks.load.settings",
        "WORDCODE_RATE_LIMIT_FACTOR": "1000",  # All these players share one address.
    }
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.environment |= environment
        with server:
            yield parts.Site(server, database, scale=10 if small else 1)


async def repeat(site: parts.Site, names: list[str], runs: int) -> bool:
    figures: dict[str, list[float]] = defaultdict(list)
    for run in range(1, runs + 1):
        print(f"Run {run} of {runs}", flush=True)
        for name in names:
            for label, figure in (await REPEATED[name](site)).items():
                figures[label].append(figure)
    print(f"The range over {runs} runs")
    for label, each in figures.items():
        print(f"  {label}: {min(each):,.0f} to {max(each):,.0f}")
    slow = any(max(each) >= MOST_P95 for label, each in figures.items() if "others' p95" in label)
    return not slow and not any(any(each) for label, each in figures.items() if "errors" in label)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[*REPEATED, *ONCE, []])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--players", type=int, default=500, help="a multiple of 125")
    parser.add_argument("--small", action="store_true", help="a tenth of the repeated parts' load")
    given = parser.parse_args()
    chosen, within = given.parts or [*REPEATED, *ONCE], True
    with Postgres(durable=True) as postgres:
        if repeated := [name for name in REPEATED if name in chosen]:
            with serving(postgres, "repeated", small=given.small) as site:
                site.players = given.players
                within = asyncio.run(repeat(site, repeated, given.runs))
        for name in (name for name in ONCE if name in chosen):
            with serving(postgres, name, small=given.small) as site:
                asyncio.run(ONCE[name](site))
    return int(not within)


if __name__ == "__main__":
    sys.exit(main())
