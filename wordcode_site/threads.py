"""The threads that answer requests. Only so many work at once, and one that waits steps aside."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any

from django.db import connections

Job = Callable[[], None]

_this_thread = threading.local()


class Pool:
    """Runs jobs in order, `size` at a time, not counting those that are `aside`."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._working = 0
        self._jobs: deque[Job] = deque()
        self._returning: deque[threading.Event] = deque()
        self._idle: list[SimpleQueue[Job]] = []
        self._lock = threading.Lock()

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def job() -> None:
            try:
                future.set_result(function(*arguments))
            except BaseException as error:
                future.set_exception(error)

        with self._lock:
            self._jobs.append(job)
            self._fill_places()
        return future

    def shutdown(self, wait: bool) -> None:
        """gunicorn calls this as it exits. The threads end with the process."""

    def leave(self) -> None:
        with self._lock:
            self._working -= 1
            self._fill_places()

    def come_back(self) -> None:
        admitted = threading.Event()
        with self._lock:
            self._returning.append(admitted)
            self._fill_places()
        admitted.wait()

    def _fill_places(self) -> None:
        """Call this under the lock. Jobs that have begun go first."""
        while self._working < self._size and (self._returning or self._jobs):
            if self._returning:
                self._returning.popleft().set()
            elif self._idle:
                self._idle.pop().put(self._jobs.popleft())
            else:
                try:
                    threading.Thread(target=self._work, args=[self._jobs[0]], daemon=True).start()
                except RuntimeError:  # The system allows no more threads. The job keeps its place.
                    return
                self._jobs.popleft()
            self._working += 1

    def _work(self, job: Job) -> None:
        _this_thread.pool = self
        inbox: SimpleQueue[Job] = SimpleQueue()
        while True:
            job()
            with self._lock:
                self._working -= 1
                self._idle.append(inbox)
                self._fill_places()
                if len(self._idle) > 2 * self._size:
                    self._idle.pop()  # This thread: had it got a job, the list would be no longer.
                    break
            job = inbox.get()
        connections.close_all()


@contextmanager
def aside() -> Iterator[None]:
    """Give this thread's place to another request, while it waits or works behind play.

    Only rationed work may query inside: the connections to Postgres are counted for that.
    On a thread that is not the server's, this does nothing.
    """
    pool: Pool | None = getattr(_this_thread, "pool", None)
    if pool is None:
        yield
        return
    for connection in connections.all(initialized_only=True):
        # The other request will need a connection to Postgres too.
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()
    _this_thread.pool = None
    pool.leave()
    try:
        yield
    finally:
        pool.come_back()
        _this_thread.pool = pool
