"""gunicorn's threaded worker, changed so that no thread that others need waits for a client.

As it comes, it reads and writes with no timeout, and closes connections in its main loop, where a
client can hold it for two seconds. This uses its internals, so pyproject.toml pins its version.
"""

import time
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from selectors import EVENT_READ
from typing import Any

from django.conf import settings
from gunicorn.workers.gthread import ThreadWorker

from games import background
from wordcode_site import threads
from wordcode_site.clients import Client
from wordcode_site.content_types import Application
from wordcode_site.middleware import MAX_REQUEST_BYTES


class Worker(ThreadWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        # Static files need no database, so they do not queue behind requests that wait for it.
        self.files_pool = threads.Pool(2)
        self.file_request = f"GET {settings.STATIC_URL}".encode()
        # Idle connections must leave room for new visitors.
        self.max_keepalived = self.worker_connections // 2
        background.step_aside = threads.aside
        super().init_process()

    def get_thread_pool(self) -> threads.Pool:
        return threads.Pool(self.cfg.threads)

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self.wsgi: Application = partial(_once_the_body_is_here, self.wsgi)

    def enqueue_req(self, conn: Any) -> None:
        """Called for a new connection, and whenever one has something to read."""
        if not isinstance(conn.sock, Client):
            conn.sock = Client(conn.sock, timeout=settings.CLIENT_TIMEOUT)
        opening = conn.sock.begin_request()
        if not (opening or conn.data_ready):
            self._wait_for_first_bytes(conn)
            return
        conn.data_ready = True
        pool = self.files_pool if opening.startswith(self.file_request) else self.tpool
        done = partial(self.method_queue.defer, self.finish_request, conn)
        pool.submit(self.handle, conn).add_done_callback(done)

    def _wait_for_first_bytes(self, conn: Any) -> None:
        conn.timeout = time.monotonic() + settings.CLIENT_TIMEOUT
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, EVENT_READ, partial(self.on_pending_socket_readable, conn))

    def murder_pending(self) -> None:
        if not self.alive:  # Browsers open spare connections, which must not delay a stop.
            for conn in self.pending_conns:
                conn.timeout = 0
        super().murder_pending()

    def handle(self, conn: Any) -> bool:
        keep_open = bool(super().handle(conn))
        if not keep_open:
            conn.sock.hang_up()
        return keep_open

    def handle_request(self, req: Any, conn: Any) -> bool:
        keep_open = bool(super().handle_request(req, conn))
        conn.sock.flush()
        if req.should_close() and getattr(req.body.reader, "length", None) == 0:
            conn.sock.close()  # As nginx asks each time. No more will come, so nobody need wait.
        return keep_open


def _once_the_body_is_here(
    application: Application, environ: dict[str, Any], start_response: Any
) -> Iterable[bytes]:
    """Django takes a form that it failed to read for an empty one, so it gets only whole ones.

    A larger body is read as it comes, if Django finds that its sender may upload.
    """
    if 0 < int(environ.get("CONTENT_LENGTH") or 0) <= MAX_REQUEST_BYTES:
        environ["wsgi.input"] = BytesIO(environ["wsgi.input"].read())
    return application(environ, start_response)
