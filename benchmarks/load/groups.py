"""Ten classes of 30 who play with all 31 screens live, or how a large group opens.

scripts/uv run python -m benchmarks.load.groups [--baseline CHECKOUT] [--opening] [--small]

CHECKOUT is release 1.1.0 with its .venv. Its pages poll. The two take turns, three times.
"""

import argparse
import asyncio
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count, product
from pathlib import Path

import psycopg

from benchmarks.load import scenarios
from benchmarks.load.client import ROWS, Player, Request, Tally
from benchmarks.load.parts import WORDS
from benchmarks.load.screens import PollingScreen, Screen, StreamingScreen
from tests.postgres import Postgres
from tests.server import WORDCODE, Server

WORDS_A_ROUND = 5
LAST_CALL = 4  # Seconds after the last move for it to reach the screens: more than one poll.

# Every member finishes every word, as copies of one finished game.
_FILL = """
    WITH words AS (
        SELECT member.id AS member, player_id, round.id AS round, position,
            md5(member.id || '.' || round.id || '.' || position)::uuid AS game
        FROM games_group AS chosen
        JOIN games_member AS member ON member.group_id = chosen.id
        JOIN games_round AS round ON round.group_id = chosen.id,
        generate_series(1, round.size) AS position
        WHERE token = %s
    ), games AS (
        INSERT INTO games_game
        SELECT copy.* FROM (SELECT game FROM games_game AS game LIMIT 1) AS one (model), words,
            jsonb_populate_record(model, jsonb_build_object(
                'id', words.game, 'player_id', words.player_id, 'status', 'won'
            )) AS copy
    )
    INSERT INTO games_attempt (member_id, round_id, position, game_id, score)
    SELECT member, round, position, game, 3 + abs(hashtext(game::text) %% 8) FROM words
"""


class Member(Player):
    link = ""
    nickname = ""

    def __init__(self, port: int, seed: int) -> None:
        super().__init__(port, WORDS, seed)
        self.moves: dict[int, float] = {}
        """Each row that a guess has led to, and when that guess was sent."""

    def start(self) -> Request:
        return "start", f"{self.link}play/", ""

    def guess(self) -> Request:
        self.sent = time.perf_counter()
        return super().guess()

    def _whole_games(self) -> Iterator[Request]:
        """The group's page takes the place of the start screen."""
        for kind, path, form in super()._whole_games():
            yield ("group", self.link, None) if kind == "start screen" else (kind, path, form)

    def _learn(self, kind: str, head: str, body: bytes) -> None:
        super()._learn(kind, head, body)
        if link := re.search(r"Location: (/g/\w+/)", head):
            self.link = link[1]
        if kind == "guess" and self.unplayed and " 200 " in head:
            self.moves[ROWS + 1 - len(self.unplayed)] = self.sent


async def gather(new: Callable[[], Member], *, size: int, rounds: int) -> list[Member]:
    """A group, made as people make one. Its host is first."""
    tally, (host, *others) = Tally(), [new() for _ in range(size)]
    await host.send(("make", "/groups/new/", f"name=A&nickname=Host&size={WORDS_A_ROUND}"), tally)
    for _ in range(rounds - 1):
        await host.send(("round", f"{host.link}rounds/new/", f"size={WORDS_A_ROUND}"), tally)
    host.hang_up()
    for number, member in enumerate(others):
        member.nickname = f"Member{number}"
        await member.send(("join", host.link, f"nickname={member.nickname}"), tally)
        member.hang_up()
    if tally.errors or tally.busy:
        sys.exit("A group could not be made.")
    return [host, *others]


async def school(new: Callable[[], Member], *, number: int, size: int) -> list[list[Member]]:
    groups = await asyncio.gather(*(gather(new, size=size + 1, rounds=3) for _ in range(number)))
    pupils = [pupil for _host, *others in groups for pupil in others]
    await scenarios.flat_out(pupils, scenarios.some_of_a_game, 25)
    return groups


async def lesson(groups: list[list[Member]], kind: type[Screen], seconds: int) -> dict[str, float]:
    """The host has the grid open, and each pupil the standings."""
    pupils = [pupil for _host, *others in groups for pupil in others]
    screens = [
        [kind(host, f"{host.link}host/"), *(kind(pupil, pupil.link) for pupil in others)]
        for host, *others in groups
    ]
    everyone = [screen for of_class in screens for screen in of_class]
    for screen in everyone:
        await screen.open()
    for pupil in pupils:
        pupil.moves.clear()
    watching = [asyncio.create_task(screen.watch()) for screen in everyone]
    await asyncio.sleep(2)
    playing = await scenarios.paced(pupils, seconds)
    await asyncio.sleep(LAST_CALL)
    for task in watching:
        task.cancel()
    await asyncio.wait(watching)

    delays, skipped = Tally(), 0
    for group, of_class in zip(groups, screens, strict=True):
        moves = [(each.nickname, *move) for each in group[1:] for move in each.moves.items()]
        for screen, (nickname, row, sent) in product(of_class, moves):
            if shown := screen.shown.get((nickname, row)):
                delays.seconds["delay"].append(shown - sent)
            else:
                skipped += 1
    return {
        "p95 of playing, ms": playing.percentile(95),
        "updates due": len(delays.of()) + skipped,
        "updates skipped": skipped,
        "p50 until a screen has a guess, ms": delays.percentile(50),
        "p95 until a screen has a guess, ms": delays.percentile(95),
        "KB sent to a screen": sum(screen.received for screen in everyone) / len(everyone) / 1000,
        "errors": playing.errors + playing.busy + sum(screen.errors for screen in everyone),
    }


async def compare(sites: dict[type[Screen], Callable[[], Member]], *, is_small: bool) -> None:
    number, size, seconds, runs = (2, 4, 10, 1) if is_small else (10, 30, 15, 3)
    groups = {kind: await school(new, number=number, size=size) for kind, new in sites.items()}
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(runs):
        for kind in sites:
            for label, figure in (await lesson(groups[kind], kind, seconds)).items():
                figures[label][kind.release].append(figure)
    print(f"{number} classes of {size} with all their screens live: the range over {runs} runs")
    for label, by_release in figures.items():
        ranges = (f"{name} {min(of):,.0f} to {max(of):,.0f}" for name, of in by_release.items())
        print(f"  {label}: {'; '.join(ranges)}")
    if len(sites) > 1:
        ratios = [
            ours / old for ours, old in zip(*figures["p95 of playing, ms"].values(), strict=True)
        ]
        print(f"  p95 of playing, as a share of 1.1.0's: {min(ratios):.2f} to {max(ratios):.2f}")


async def opening(new: Callable[[], Member], database: str, *, size: int, rounds: int) -> None:
    [model] = await gather(new, size=1, rounds=1)
    await model.send(model.start(), Tally())  # The game that is copied.
    model.hang_up()
    small = (await gather(new, size=5, rounds=2))[0]
    large = (await gather(new, size=size, rounds=rounds))[0]
    with psycopg.connect(database, autocommit=True) as connection:
        for host in (small, large):
            connection.execute(_FILL, [host.link.split("/")[2]])
        connection.execute("VACUUM ANALYZE")
    first = Tally()
    await large.send(("first", large.link, None), first)
    print(f"The large group's first opening, which sums every round: {first.percentile(50):.0f} ms")
    for name, path in (("page", ""), ("host's page", "host/")):
        tally = Tally()
        for _ in range(40):  # Alternated, so that a noisy moment cannot favour one.
            await small.send(("small", small.link + path, None), tally)
            await large.send(("large", large.link + path, None), tally)
        few, many = (tally.percentile(50, kind) for kind in ("small", "large"))
        print(
            f"The {name}: 5 members and 2 rounds {few:.1f} ms, {size} and {rounds} {many:.1f} ms, "
            f"{many / few:.2f} times, {tally.errors + first.errors} errors"
        )
    small.hang_up()
    large.hang_up()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", type=Path, metavar="CHECKOUT")
    parser.add_argument("--opening", action="store_true")
    parser.add_argument("--small", action="store_true")
    given = parser.parse_args()
    with Postgres(durable=not given.small) as postgres, ExitStack() as stack:

        def serve(name: str, *command: str | Path) -> Callable[[], Member]:
            """With the usual rate limits: all these players share an address, as in a school."""
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = Server(folder, command=command, DATABASE_URL=postgres.create_database(name))
            stack.enter_context(server)
            seeds = count()
            return lambda: Member(server.port, next(seeds))

        sites: dict[type[Screen], Callable[[], Member]] = {
            StreamingScreen: serve("ours", *WORDCODE)
        }
        if given.opening:
            size, rounds = (10, 5) if given.small else (200, 100)
            new = sites[StreamingScreen]
            asyncio.run(opening(new, postgres.url("ours"), size=size, rounds=rounds))
            return
        if old := given.baseline and given.baseline.resolve():
            sites[PollingScreen] = serve("old", old / ".venv/bin/python", old / "manage.py")
        asyncio.run(compare(sites, is_small=given.small))


if __name__ == "__main__":
    main()
