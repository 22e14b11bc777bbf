"""Ways of sending requests. Each ends by itself, after a set time or a set count."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from itertools import cycle

from benchmarks.load.client import Player, Request, Tally

CONNECTIONS = 16
PACE = 5

Turn = Callable[[Player, Tally], Awaitable[None]]


async def flat_out(players: Sequence[Player], turn: Turn, seconds: float) -> tuple[Tally, float]:
    """Give each player one turn, CONNECTIONS at a time. Also returns the time taken."""
    tally, waiting, began = Tally(), iter(players), time.perf_counter()

    async def connection() -> None:
        streams = None
        for player in waiting:
            player.streams = streams
            await turn(player, tally)
            streams, player.streams = player.streams, None
            if time.perf_counter() > began + seconds:
                break
        if streams:
            streams[1].close()

    await asyncio.gather(*(connection() for _ in range(CONNECTIONS)))
    return tally, time.perf_counter() - began


async def bare_views(player: Player, tally: Tally) -> None:
    for _ in range(100):
        await player.send(("bare", "/bare/", None), tally)


async def new_game(player: Player, tally: Tally) -> None:
    await player.send(player.start(), tally)


async def only_guesses(player: Player, tally: Tally) -> None:
    while player.unplayed:
        await player.send(player.guess(), tally)


async def whole_game(player: Player, tally: Tally) -> None:
    for _ in range(31):
        await player.send(next(player.script), tally)


async def some_of_a_game(player: Player, tally: Tally) -> None:
    """So that paced players are not all at the same point of their games."""
    for _ in range(player.random.randint(3, 33)):
        await player.send(next(player.script), tally)


async def _every(
    period: float, player: Player, ask: Callable[[], Request], tally: Tally, seconds: float
) -> None:
    first = time.perf_counter() + player.random.uniform(0, period)
    for beat in range(int(seconds / period)):
        due = first + beat * period
        await asyncio.sleep(due - time.perf_counter())
        await player.send(ask(), tally, due)
        player.hang_up()


async def paced(players: Sequence[Player], seconds: float) -> Tally:
    """Each player acts every PACE seconds, on a new connection."""
    tally = Tally()
    await asyncio.gather(*(_every(PACE, p, p.script.__next__, tally, seconds) for p in players))
    return tally


async def hinting(players: Sequence[Player], period: float, seconds: float) -> Tally:
    """Each player asks for a hint every `period` seconds, and guesses after every third."""
    tally = Tally()

    def asker(player: Player) -> Callable[[], Request]:
        steps = cycle(["fact", "count", "guess"])

        def ask() -> Request:
            return "hint", f"{player.game}hint/", f"step={next(steps)}&agreed=1"

        return ask

    async def guesser(player: Player) -> None:
        while len(player.unplayed) > 1 and time.perf_counter() < end:
            await player.send(player.guess(), Tally())
            player.hang_up()
            await _every(period, player, asker(player), tally, 3 * period)

    end = time.perf_counter() + seconds
    await asyncio.gather(*map(guesser, players))
    return tally
