"""A visitor's connection, as gunicorn sees it: however slow, it holds up no other visitor."""

import errno
import os
import select
import socket
import time
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from wordcode_site import threads

LEAST_BYTES_A_SECOND = 500
_BLOCK = 64 * 1024
_SECONDS_TO_HANG_UP = 2


def _gone(reason: str) -> OSError:
    """gunicorn closes the connection on this error, and logs nothing."""
    return ConnectionResetError(errno.ECONNRESET, reason)


class Client:
    """Stands in for a socket. It waits `aside`, and stores what the client is not ready to read.

    Each request may keep the server waiting for `timeout` seconds. Bytes that move earn that time
    back, so a slow upload goes on, and a byte now and then does not.
    """

    def __init__(self, sock: socket.socket, *, timeout: int) -> None:
        sock.setblocking(False)
        self._socket = sock
        self._timeout = timeout
        self._patience: float = timeout
        self._unsent: IO[bytes] | None = None
        self._sent = 0
        self.fileno = sock.fileno
        self.shutdown = sock.shutdown

    def begin_request(self) -> bytes:
        """Returns the request's first few bytes if they have arrived, and leaves them unread."""
        self._patience = self._timeout
        try:
            return self._socket.recv(32, socket.MSG_PEEK)
        except OSError:
            return b""

    def recv(self, size: int) -> bytes:
        while True:
            try:
                data = self._socket.recv(size)
            except BlockingIOError:
                self._wait(select.POLLIN)
                continue
            if not data:  # gunicorn would pass on half a form as if it were whole.
                raise _gone("The client left")
            self._earn(len(data))
            return data

    def sendall(self, data: bytes) -> None:
        """Never waits, so a download is made at the server's pace. Call `flush` at the end."""
        if self._unsent is None:
            sent = self._send(data)
            if sent == len(data):
                return
            data = data[sent:]
            self._unsent, self._sent = SpooledTemporaryFile(_BLOCK), 0  # noqa: SIM115
        self._unsent.seek(0, os.SEEK_END)
        self._unsent.write(data)
        self._send_stored()

    send = sendall

    def flush(self) -> None:
        self._send_stored()
        while self._unsent is not None:
            self._wait(select.POLLOUT)
            self._send_stored()

    def hang_up(self) -> None:
        """Let the client close first. Closing on unread bytes could destroy the reply."""
        with suppress(OSError):
            self.flush()
            self._socket.shutdown(socket.SHUT_WR)
            self._patience = min(self._patience, _SECONDS_TO_HANG_UP)
            deadline = time.monotonic() + self._patience
            with threads.aside():
                while time.monotonic() < deadline:
                    self.recv(_BLOCK)
        self.close()

    def close(self) -> None:
        self._socket.close()
        if self._unsent is not None:
            self._unsent.close()
            self._unsent = None

    def setblocking(self, blocking: bool) -> None:
        """The socket never blocks, whatever gunicorn asks."""

    def settimeout(self, seconds: float | None) -> None:
        """Nor does gunicorn decide how long to wait."""

    def gettimeout(self) -> float:
        return 0.0

    def _send(self, data: bytes) -> int:
        try:
            sent = self._socket.send(data)
        except BlockingIOError:
            return 0
        self._earn(sent)
        return sent

    def _send_stored(self) -> None:
        while self._unsent is not None:
            self._unsent.seek(self._sent)
            if not (block := self._unsent.read(_BLOCK)):
                self._unsent.close()
                self._unsent = None
            elif sent := self._send(block):
                self._sent += sent
            else:
                return

    def _earn(self, moved: int) -> None:
        self._patience = min(self._timeout, self._patience + moved / LEAST_BYTES_A_SECOND)

    def _wait(self, event: int) -> None:
        if self._patience <= 0:
            raise _gone("The client stalled")
        poller = select.poll()
        poller.register(self._socket, event)
        with threads.aside():
            began = time.monotonic()
            poller.poll(self._patience * 1000)
            self._patience -= time.monotonic() - began
