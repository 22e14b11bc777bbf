"""What a new player downloads, from the start screen to a playable board.

A relay between Chromium and the server counts every byte of every response, headers included, so
the service worker's own requests count too.

    scripts/uv run python -m benchmarks.first_visit [LANGUAGE]
"""

import select
import shutil
import socket
import socketserver
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener

from playwright.sync_api import Browser, expect, sync_playwright

from tests.server import Server

# Headless Chromium skips what a phone's browser fetches to see whether it can install the site.
INSTALL_CHECK = """async () => {
    const manifest = await (await fetch(document.querySelector('[rel=manifest]').href)).json();
    await (await fetch(manifest.icons[0].src)).blob();
}"""


def counting_relay(port: int, received: Counter[str]) -> socketserver.TCPServer:
    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            asked = ""
            with socket.create_connection(("127.0.0.1", port)) as upstream:
                while True:
                    source = select.select([self.request, upstream], [], [])[0][0]
                    if not (data := source.recv(65536)):
                        return
                    if source is upstream:
                        received[asked] += len(data)
                    elif data.startswith((b"GET ", b"POST ")):
                        asked = data.partition(b" HTTP/")[0].decode()
                    (self.request if source is upstream else upstream).sendall(data)

    relay = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay)
    relay.daemon_threads = True
    threading.Thread(target=relay.serve_forever, daemon=True).start()
    return relay


def visit(browser: Browser, server: Server, language: str) -> tuple[Counter[str], list[str]]:
    """Reach a playable board. Returns the bytes of each reply, and any request to a third party."""
    received: Counter[str] = Counter()
    requested: list[str] = []
    with counting_relay(server.port, received) as relay:
        origin = f"http://127.0.0.1:{relay.server_address[1]}"
        with browser.new_context(locale=language) as context:
            # The emulated language does not reach the request for the service worker.
            context.add_cookies([{"name": "django_language", "value": language, "url": origin}])
            context.on("request", lambda request: requested.append(request.url))
            page = context.new_page()
            page.goto(origin, wait_until="networkidle")
            page.evaluate(INSTALL_CHECK)
            page.click('[data-game="word-code"] [data-action="new"]')
            expect(page.locator("#word")).to_be_focused()
            page.wait_for_load_state("networkidle")
        relay.shutdown()
    return received, [url for url in requested if not url.startswith(origin)]


def heaviest(server: Server, languages: Iterable[str]) -> str:
    """The language whose first visit weighs most. Only three replies differ between languages."""
    cookies = CookieJar()
    opener = build_opener(HTTPCookieProcessor(cookies))

    def size(language: str, path: str, fields: dict[str, str] | None = None) -> int:
        headers = {"Accept-Language": language, "Accept-Encoding": "br"}
        body = urlencode(fields).encode() if fields else None
        with opener.open(Request(server.url + path, body, headers)) as response:
            return len(response.read())

    weights = Counter(
        {code: size(code, "/") + size(code, "/service-worker.js") for code in languages}
    )
    token = next(cookie.value or "" for cookie in cookies if cookie.name == "csrftoken")
    for code in weights:
        fields = {"game": "word-code", "csrfmiddlewaretoken": token}
        weights[code] += size(code, "/games/new/", fields)
    return weights.most_common(1)[0][0]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        received, elsewhere = visit(browser, server, sys.argv[1] if sys.argv[1:] else "en")
    for request, size in received.most_common():
        print(f"{size:7,}  {request}")
    print(f"{received.total():7,}  bytes in all; {len(elsewhere)} third-party requests")


if __name__ == "__main__":
    main()
