"""Classes that play with live standings, and how a large group opens beside a small one.

scripts/uv run python -m benchmarks.load.groups [--small]
"""

import asyncio
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import psycopg

from benchmarks.load import scenarios
from benchmarks.load.client import Player, Request, Tally
from benchmarks.load.parts import WORDS
from tests.postgres import Postgres
from tests.server import Server

POLL = 3  # As in static/js/groups.js.
WORDS_A_ROUND = 5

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
    stamp = "0"
    put_off = 0

    def start(self) -> Request:
        return "start", f"{self.link}play/", ""

    def poll(self) -> Request:
        return "poll", f"{self.link}?since={self.stamp}", None

    def _whole_games(self) -> Iterator[Request]:
        """The group's page takes the place of the start screen."""
        for kind, path, form in super()._whole_games():
            yield ("group", self.link, None) if kind == "start screen" else (kind, path, form)

    def _learn(self, kind: str, head: str, body: bytes) -> None:
        super()._learn(kind, head, body)
        if link := re.search(r"Location: (/g/\w+/)", head):
            self.link = link[1]
        self.put_off += kind == "poll" and "Retry-After" in head
        if kind == "poll" and body:
            html = zlib.decompress(body, 31) if "Content-Encoding: gzip" in head else body
            if stamp := re.search(rb'data-live="(.*?)"', html):
                self.stamp = stamp[1].decode()

    def second_tab(self) -> "Member":
        tab = Member(self.port, self.words, self.random.getrandbits(32))
        tab.cookies, tab.link = self.cookies, self.link
        return tab


async def gather(new: Callable[[], Member], *, size: int, rounds: int) -> list[Member]:
    """A group, made as people make one. Its host is first."""
    tally, (host, *others) = Tally(), [new() for _ in range(size)]
    await host.send(("make", "/groups/new/", f"name=A&nickname=Host&size={WORDS_A_ROUND}"), tally)
    for _ in range(rounds - 1):
        await host.send(("round", f"{host.link}rounds/new/", f"size={WORDS_A_ROUND}"), tally)
    host.hang_up()
    for number, member in enumerate(others):
        await member.send(("join", host.link, f"nickname=Member{number}"), tally)
        member.hang_up()
    if tally.errors or tally.busy:
        sys.exit("A group could not be made.")
    return [host, *others]


async def classes(new: Callable[[], Member], *, number: int, size: int, seconds: int) -> None:
    groups = [await gather(new, size=size + 1, rounds=3) for _ in range(number)]
    pupils = [pupil for _host, *others in groups for pupil in others]
    await scenarios.flat_out(pupils, scenarios.some_of_a_game, 120)
    for watching in (1, size // 3 + 1, size + 1):
        tabs = [member.second_tab() for group in groups for member in group[:watching]]
        polls = Tally()
        asking = asyncio.gather(*(scenarios._every(POLL, t, t.poll, polls, seconds) for t in tabs))
        playing, _ = await asyncio.gather(scenarios.paced(pupils, seconds), asking)
        print(f"{number} classes of {size}, each with the standings open on {watching} screens")
        print(f"  playing: {playing.summary()}\n  standings: {polls.summary()}")
        print(f"  put off: {sum(tab.put_off for tab in tabs) / len(polls.of()):.0%} of their asks")


async def opening(new: Callable[[], Member], database: str, *, size: int, rounds: int) -> None:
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


def main(*, is_small: bool) -> None:
    seeds = count()
    with Postgres(durable=not is_small) as postgres, tempfile.TemporaryDirectory() as folder:
        database = postgres.create_database("groups")
        # The rate limits are the usual ones: all these players share an address, as in a school.
        with Server(Path(folder), DATABASE_URL=database) as server:

            def new() -> Member:
                return Member(server.port, WORDS, next(seeds))

            number, size, seconds = (1, 3, 5) if is_small else (10, 30, 30)
            asyncio.run(classes(new, number=number, size=size, seconds=seconds))
            size, rounds = (10, 5) if is_small else (200, 100)
            asyncio.run(opening(new, database, size=size, rounds=rounds))


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--small"]):
        sys.exit(__doc__)
    main(is_small=bool(sys.argv[1:]))
