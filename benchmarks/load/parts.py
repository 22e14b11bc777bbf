"""What the load benchmark measures. A part that is repeated returns its figures by name."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks import processes
from benchmarks.load import scenarios
from benchmarks.load.client import Player, Tally
from benchmarks.load.filling import fill, fill_newest_player
from tests.server import Server

ANSWERS = Path(__file__).resolve().parents[2] / "fixtures" / "words" / "en" / "answers.txt"
WORDS = [word for word in ANSWERS.read_text("utf-8").split() if word.isascii()]
SECONDS = 10  # Two actions of every paced player.
HINT_PERIOD = 2  # One player may ask 30 times a minute.
STEP, MOST_PLAYERS = 125, 5000
QUICK_P95 = 100

Figures = dict[str, float]

_seeds = count()


@dataclass
class Site:
    server: Server
    database: str
    scale: int
    """Crowds are divided by this."""
    players: int = 500
    """The crowd beside which hints and downloads are measured."""
    held: int = 0
    """The most players that the last run held."""
    reviews: int = 0
    """How many runs of reviews there have been."""
    veteran: Player | None = None
    _playing: list[Player] = field(default_factory=list)

    def crowd(self, size: int) -> list[Player]:
        return [Player(self.server.port, WORDS, next(_seeds)) for _ in range(size)]

    async def under_way(self, size: int) -> list[Player]:
        """Players in the middle of their games. They are kept from run to run."""
        size //= self.scale
        newcomers = self.crowd(size - len(self._playing))
        await scenarios.flat_out(newcomers, scenarios.some_of_a_game, 120)
        self._playing += newcomers
        return self._playing[:size]


async def paced(site: Site) -> Figures:
    """The search for the largest crowd starts where the last run's ended."""
    tallies: dict[int, Tally] = {}

    async def holds(size: int) -> bool:
        if size not in tallies:
            players = await site.under_way(size)
            tallies[size] = await scenarios.paced(players, SECONDS)
            print(f"  {len(players):,} players: {tallies[size].summary()}", flush=True)
        tally = tallies[size]
        return not (tally.errors or tally.busy) and tally.percentile(95) < QUICK_P95

    await holds(site.players)
    size = site.held or site.players
    while size and not await holds(size):
        size -= STEP
    while size < MOST_PLAYERS // site.scale and await holds(size + STEP):
        size += STEP
    site.held = size
    most = {f"most players with a p95 under {QUICK_P95} ms": size // site.scale}
    return _percentiles(f"{site.players} players:", tallies[site.players]) | most


async def hints(site: Site, crowds: Sequence[int] = (10, 50)) -> Figures:
    players = await site.under_way(site.players)
    figures: Figures = {}
    for size in crowds:
        askers = site.crowd(size // site.scale)
        await scenarios.flat_out(askers, scenarios.new_game, 60)
        playing, asking = await asyncio.gather(
            scenarios.paced(players, SECONDS), scenarios.hinting(askers, HINT_PERIOD, SECONDS)
        )
        print(f"  {len(players)} players while {len(askers)} ask for hints: {playing.summary()}")
        print(f"    {len(asking.of())} hints, {asking.busy} told to wait: {asking.summary()}")
        label = f"{size} asking for hints:"
        figures |= _percentiles(f"{label} others'", playing)
        figures[f"{label} hints' p95, ms"] = asking.percentile(95)
        figures[f"{label} told to wait, %"] = (
            100 * asking.busy / (asking.busy + len(asking.of()) or 1)
        )
    return figures


async def download(site: Site) -> Figures:
    """One download of 20,000 games alone, and then two at once among the players."""
    players = await site.under_way(site.players)
    if not site.veteran:
        [site.veteran] = site.crowd(1)
        await scenarios.flat_out([site.veteran], scenarios.new_game, 60)
        fill_newest_player(site.database, games=20_000 // site.scale)
    before = processes.megabytes(site.server)
    alone = await site.veteran.download()
    playing, together = await asyncio.gather(
        scenarios.paced(players, SECONDS),
        asyncio.gather(*(site.veteran.download() for _ in range(2))),
    )
    after = processes.megabytes(site.server)
    print(f"  {len(players)} players during two downloads: {playing.summary()}")
    print(f"    alone {alone:.1f} s, together {max(together):.1f} s")
    print(f"    the server's memory went from {before:.0f} to {after:.0f} MB")
    return _percentiles("two downloads: others'", playing) | {
        "one download alone, ms": 1000 * alone,
        "two downloads: growth of the server's memory, MB": after - before,
    }


def _percentiles(label: str, tally: Tally) -> Figures:
    marks = {f"{label} p{mark}, ms": tally.percentile(mark) for mark in (50, 95, 99)}
    return marks | {f"{label} errors": tally.errors + tally.busy}


async def rate(site: Site) -> None:
    bare, guesses = [], []
    for _ in range(5):  # Alternated, so that a noisy moment cannot favour one.
        tally, took = await scenarios.flat_out(site.crowd(1000), scenarios.bare_views, 4)
        bare.append(len(tally.of()) / took)
        players = site.crowd(500)
        await scenarios.flat_out(players, scenarios.new_game, 60)
        tally, took = await scenarios.flat_out(players, scenarios.only_guesses, 4)
        guesses.append(len(tally.of()) / took)
    ratios = [ours / theirs for ours, theirs in zip(guesses, bare, strict=True)]
    print(f"Bare view: {median(bare):,.0f} a second")
    print(f"Guesses: {median(guesses):,.0f} a second; in the last round {tally.summary()}")
    print(f"Ratio: {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")
    tally, took = await scenarios.flat_out(site.crowd(2000), scenarios.whole_game, SECONDS)
    print(f"Whole games with notes: {len(tally.of()) / took:,.0f} a second; {tally.summary()}")


async def size(site: Site) -> None:
    medians = []
    await site.under_way(16)
    for games in (10_000, 1_000_000):
        fill(site.database, games=games)
        tally = Tally()
        for player in site.crowd(40):
            for _ in range(3):
                await scenarios.whole_game(player, tally)
            player.hang_up()
        start, guess = (tally.percentile(50, kind) for kind in ("start screen", "guess"))
        print(f"{games:,} games stored: start screen {start:.2f} ms, guess {guess:.2f} ms")
        medians.append((start, guess))
    ratios = [large / small for small, large in zip(*medians, strict=True)]
    print(f"Slower by: start screen {ratios[0]:.2f} times, guess {ratios[1]:.2f} times")
