"""A simulated player. It speaks just enough HTTP, since it shares the machine with the server."""

import asyncio
import random
import re
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

TOKEN = "a" * 32
TIMEOUT = 20
ROWS = 10
NOTES_A_ROW = 2

Request = tuple[str, str, str | None]
"""What it is for the report, its path, and its form if it is a POST."""


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: int = 0
    busy: int = 0

    def of(self, *kinds: str) -> list[float]:
        return sorted(t for kind in kinds or self.seconds for t in self.seconds[kind])

    def percentile(self, percent: int, *kinds: str) -> float:
        """In milliseconds."""
        times = self.of(*kinds)
        return 1000 * times[len(times) * percent // 100] if times else float("inf")

    def summary(self, *kinds: str) -> str:
        marks = ", ".join(f"p{p} {self.percentile(p, *kinds):.1f} ms" for p in (50, 95, 99))
        return f"{marks}, {self.errors} errors"


class Player:
    def __init__(self, port: int, words: Sequence[str], seed: int) -> None:
        self.port = port
        self.words = words
        self.random = random.Random(seed)
        self.cookies = f"csrftoken={TOKEN}"
        self.game = ""
        self.unplayed: list[str] = []
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.script = self._whole_games()

    def start(self) -> Request:
        return "start", "/games/new/", "game=word-code"

    def guess(self) -> Request:
        row = ROWS + 1 - len(self.unplayed)
        return "guess", self.game, f"row={row}&word={self.unplayed.pop()}"

    def _whole_games(self) -> Iterator[Request]:
        """Start screen, new game, board, then guesses with notes, for ever."""
        while True:
            while not self.unplayed:  # Again, if an overloaded server started no game.
                yield "start screen", "/", None
                yield self.start()
                yield "board", self.game, None
            yield self.guess()
            for _ in range(NOTES_A_ROW if self.unplayed else 0):
                row = self.random.randint(1, ROWS - len(self.unplayed))
                colour = self.random.choice(["green", "yellow", "grey", "none"])
                yield (
                    "note",
                    f"{self.game}notes/",
                    f"note={row}.{self.random.randint(1, 5)}.{colour}",
                )

    async def send(self, request: Request, tally: Tally, due: float | None = None) -> None:
        """A paced request is timed from when it was `due`, so that a backlog counts."""
        kind, path, form = request
        began = due or time.perf_counter()
        try:
            async with asyncio.timeout(TIMEOUT):
                status = await self._exchange(kind, path, form)
        except (OSError, asyncio.IncompleteReadError):
            self.hang_up()
            status = 0
        if status == 429:
            tally.busy += 1
        elif not 200 <= status < 400:
            tally.errors += 1
        else:
            tally.seconds[kind].append(time.perf_counter() - began)

    async def _exchange(self, kind: str, path: str, form: str | None) -> int:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nAccept-Language: en",
            f"Cookie: {self.cookies}",
        ]
        if form is not None:
            lines += [
                f"X-CSRFToken: {TOKEN}\r\nX-Requested-With: fetch\r\nContent-Length: {len(form)}",
                "Content-Type: application/x-www-form-urlencoded",
            ]
        writer.write("\r\n".join([*lines, "", form or ""]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"Content-Length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if length else b""
        if "Connection: close" in head:
            self.hang_up()
        self._learn(kind, head, body)
        return int(head[9:12])

    def _learn(self, kind: str, head: str, body: bytes) -> None:
        if session := re.search(r"sessionid=\w+", head):
            self.cookies = f"csrftoken={TOKEN}; {session[0]}"
        if game := re.search(r"Location: (/games/\S+)", head):
            self.game, self.unplayed = game[1], self.random.sample(self.words, ROWS)
        if kind == "guess":
            html = zlib.decompress(body, 31) if "Content-Encoding: gzip" in head else body
            if b'data-status="won"' in html:
                self.unplayed = []

    async def download(self) -> float:
        """The seconds that it takes to read the player's data to its end."""
        began = time.perf_counter()
        async with asyncio.timeout(15 * TIMEOUT):
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(
                "GET /accounts/download/ HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
                f"Connection: close\r\nCookie: {self.cookies}\r\n\r\n".encode()
            )
            head, size = await reader.readuntil(b"\r\n\r\n"), 0
            while data := await reader.read(1 << 16):
                size += len(data)
            writer.close()
        if b" 200 " not in head or b"Content-Length: %d\r\n" % size not in head:
            raise SystemExit(f"A download failed or was cut short: {head!r}")
        return time.perf_counter() - began

    def hang_up(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None
