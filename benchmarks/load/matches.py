"""Two hundred matches beside 400 people who play alone, on two servers with one Postgres.

scripts/uv run python -m benchmarks.load.matches [--small]

The two rivals of a match are on different servers, and each has their board open. Everyone acts
every five seconds. The matches and the lone players take turns, twice.
"""

import argparse
import asyncio
import json
import re
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks import processes
from benchmarks.load import scenarios
from benchmarks.load.client import ROWS, Player, Request, Tally
from benchmarks.load.parts import WORDS
from benchmarks.load.screens import read_news
from tests.postgres import Postgres
from tests.server import Server

LAST_CALL = 1  # Seconds after the last guess for it to reach the rival.

Row = tuple[int, int]
"""A bout's number, and a row's."""


class Rival(Player):
    def __init__(self, port: int, seed: int) -> None:
        super().__init__(port, WORDS, seed)
        self.link = self.news = ""
        self.bout = 0
        self.versions: dict[str, str] = {}
        self.sent: dict[Row, float] = {}
        self.seen: dict[Row, float] = {}
        self.stream: asyncio.Task[None] | None = None

    def _whole_games(self) -> Iterator[Request]:
        """A rematch takes the place of a new game, and the match's page of the start screen."""
        for kind, path, form in super()._whole_games():
            yield ("match", self.link, None) if kind == "start screen" else (kind, path, form)

    def start(self) -> Request:
        return "start", f"{self.news.partition('news/')[0]}rematch/", f"after={self.bout}"

    def guess(self) -> Request:
        self.guessed = (self.bout, ROWS + 1 - len(self.unplayed)), time.perf_counter()
        return super().guess()

    def _learn(self, kind: str, head: str, body: bytes) -> None:
        super()._learn(kind, head, body)
        if link := re.search(r"Location: (/m/\w+/)", head):
            self.link = link[1]
        if kind == "guess" and " 200 " in head:
            self.sent.update([self.guessed])
        html = (zlib.decompress(body, 31) if "Encoding: gzip" in head else body).decode()
        if live := re.search(r'data-news="(.*?(?:bout=(\d+))?)" data-versions="(.*?)"', html):
            self.news, self.bout = live[1], int(live[2] or self.bout)
            self.versions = dict(part.split(":") for part in live[3].split())
            if self.stream:
                self.watch()

    def watch(self) -> None:
        if self.stream:
            self.stream.cancel()
        self.stream = asyncio.create_task(self._listen(self.bout))

    async def _listen(self, bout: int) -> None:
        while True:
            async for line in read_news(self, self.news, self.versions):
                if line.startswith(b"data: "):
                    parts = json.loads(line[6:])["parts"]
                    self.versions |= {id: version for id, (version, _html) in parts.items()}
                    # The rival's board is the last, whether the player watches it or has finished.
                    for id in parts.keys() & {"watched", "boards"}:
                        rows = parts[id][1].rpartition("data-result")[2].count('role="img"')
                        self.seen.setdefault((bout, rows), time.perf_counter())
            await asyncio.sleep(0.25)


async def meet(host: Rival, guest: Rival, tally: Tally) -> None:
    await host.send(("make", "/matches/new/", "nickname=Ann"), tally)
    await host.send(("lobby", host.link, None), tally)
    await guest.send(("join", host.link, "nickname=Bob"), tally)
    await host.send(("start", host.news.replace("news/?lobby", "start/"), "after=0"), tally)
    await guest.send(("match", guest.link, None), tally)
    await get_going([host, guest], tally)


async def get_going(players: Sequence[Player], tally: Tally) -> None:
    """So that not all are at the same point of their games. Rivals are on the same row."""
    rows = players[0].random.randrange(ROWS)
    for player in players:
        for _ in range(rows):
            if player.unplayed:
                await player.send(player.guess(), tally)
        await player.send(("board", player.game, None), tally)
        for _ in range(player.random.randrange(3)):
            await player.send(next(player.script), tally)
        player.hang_up()


async def with_rivals(pairs: list[tuple[Rival, Rival]], seconds: int, delays: Tally) -> Tally:
    everyone = [rival for pair in pairs for rival in pair]
    for rival in everyone:  # Spread out, as real pages are.
        rival.sent.clear()
        rival.watch()
        await asyncio.sleep(0.01)
    await asyncio.sleep(1)
    playing = await scenarios.paced(everyone, seconds)
    await asyncio.sleep(LAST_CALL)
    for rival in everyone:
        if stream := rival.stream:
            rival.stream = None
            stream.cancel()
            with suppress(asyncio.CancelledError):
                await stream
    for pair in pairs:
        for mover, watcher in (pair, pair[::-1]):
            for row, sent in mover.sent.items():
                if row in watcher.seen:
                    delays.seconds["delay"].append(watcher.seen[row] - sent)
                elif row[0] == 1:  # In a rematch, a row may be on the board when it is opened.
                    delays.errors += 1
    return playing


async def compare(servers: list[Server], *, matches: int, seconds: int, runs: int) -> None:
    ports, setup = [server.port for server in servers], Tally()
    pairs = [(Rival(ports[0], 2 * n), Rival(ports[1], 2 * n + 1)) for n in range(matches)]
    alone = [Player(ports[n % 2], WORDS, n) for n in range(2 * matches)]
    turns = asyncio.Semaphore(4)

    async def prepare(number: int) -> None:
        async with turns:
            await meet(*pairs[number], setup)
            for player in alone[2 * number : 2 * number + 2]:
                await player.send(player.start(), setup)
                await get_going([player], setup)

    await asyncio.gather(*map(prepare, range(matches)))
    if setup.errors or setup.busy:
        sys.exit("The games could not be started.")
    delays, tallies = Tally(), {"alone": Tally(), "in matches": Tally()}
    used = dict.fromkeys(tallies, 0.0)
    for name, total in [*tallies.items()] * runs:
        used[name] -= sum(map(processes.processor_seconds, servers))
        if name == "alone":
            tally = await scenarios.paced(alone, seconds)
        else:
            tally = await with_rivals(pairs, seconds, delays)
        used[name] += sum(map(processes.processor_seconds, servers))
        total.seconds["guess"] += tally.seconds["guess"]
        total.errors += tally.errors + tally.busy
    for name, total in tallies.items():
        print(f"{2 * matches} players {name}, {len(total.of())} guesses: {total.summary()}")
        print(f"  The servers' processor time: {used[name]:.1f} s")
    lone, matched = (total.percentile(95) for total in tallies.values())
    print(f"p95 of a guess in a match: {matched / lone:.2f} times that of one alone")
    print(f"Until the rival has the row, {len(delays.of())} rows: {delays.summary()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true")
    is_small = parser.parse_args().small
    with Postgres(durable=not is_small) as postgres, ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = {
            "DATABASE_URL": postgres.create_database("matches"),
            "WORDCODE_WORKERS": "1",
            "WORDCODE_RATE_LIMIT_FACTOR": "10",  # All these players share an address.
        }
        servers = [stack.enter_context(Server(folder, **environment)) for _ in range(2)]
        matches, seconds, runs = (15, 10, 1) if is_small else (200, 10, 2)
        asyncio.run(compare(servers, matches=matches, seconds=seconds, runs=runs))


if __name__ == "__main__":
    main()
