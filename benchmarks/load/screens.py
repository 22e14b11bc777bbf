"""A group's live page as its script keeps it: by news, or by polling as in release 1.1.0."""

import asyncio
import json
import re
import time
import zlib
from collections.abc import AsyncIterator
from contextlib import suppress

from benchmarks.load.client import TOKEN, Player, Tally

_ROW = re.compile(r">(Member\d+)</bdi>(?:(?!</tr>).)*?row (\d+)")


class Screen(Player):
    release = ""

    def __init__(self, owner: Player, path: str) -> None:
        super().__init__(owner.port, owner.words, owner.random.getrandbits(32))
        self.cookies, self.path = owner.cookies, path
        self.shown: dict[tuple[str, int], float] = {}
        """When it first showed each member on each row."""
        self.html = ""
        self.received = self.errors = 0

    async def open(self) -> None:
        await self._get(self.path)
        self.hang_up()
        self.shown.clear()
        self.received = 0

    async def watch(self) -> None:
        raise NotImplementedError

    async def _get(self, path: str) -> None:
        tally = Tally()
        await self.send(("page", path, None), tally)
        self.errors += tally.errors + tally.busy

    def _learn(self, kind: str, head: str, body: bytes) -> None:
        self.received += len(head) + len(body)
        if body:
            self.html = (zlib.decompress(body, 31) if "Encoding: gzip" in head else body).decode()
            self._show(self.html)

    def _show(self, html: str) -> None:
        for nickname, row in _ROW.findall(html):
            self.shown.setdefault((nickname, int(row)), time.perf_counter())


class PollingScreen(Screen):
    release = "1.1.0"

    async def watch(self) -> None:
        await asyncio.sleep(self.random.uniform(0, 3))
        try:
            while stamp := re.search(r'data-live="(.*?)"', self.html):
                await self._get(f"{self.path}?since={stamp[1]}")
                await asyncio.sleep(3)
        finally:
            self.hang_up()


class StreamingScreen(Screen):
    release = "this code"

    async def watch(self) -> None:
        self.versions = dict(re.findall(r"([\w-]+):([0-9a-f]{12})\b", self.html))
        # A stream lasts up to a minute, and these would not all have begun just now.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._listen(), self.random.uniform(0, 50))
        while True:
            await asyncio.sleep(0.25)
            await self._listen()

    async def _listen(self) -> None:
        async for line in read_news(self, f"{self.path}news/", self.versions):
            self.received += len(line)
            self.errors += line.startswith(b"HTTP/") and b" 200 " not in line
            if line.startswith(b"data: "):
                for id, (version, content) in json.loads(line[6:])["parts"].items():
                    self.versions[id] = version
                    self._show(str(content))


async def read_news(player: Player, url: str, versions: dict[str, str]) -> AsyncIterator[bytes]:
    """The lines of one stream, from its status on."""
    reader, writer = await asyncio.open_connection("127.0.0.1", player.port, limit=1 << 22)
    form = "has=" + "+".join(versions.values())
    writer.write(  # HTTP/1.0 has no chunks to take apart.
        f"POST {url} HTTP/1.0\r\nHost: 127.0.0.1\r\nAccept-Language: en\r\n"
        f"Cookie: {player.cookies}\r\nX-CSRFToken: {TOKEN}\r\nContent-Length: {len(form)}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{form}".encode()
    )
    try:
        async for line in reader:
            yield line
    finally:
        writer.close()
