"""gunicorn, started from within the `wordcode` command."""

import errno
import gc
import os
import resource
import socket
import subprocess
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db.backends.signals import connection_created
from django.urls import resolve
from gunicorn.app.base import BaseApplication

from games import news, pool
from wordcode_site.serving import connections, other_servers, upkeep

MOST_CONNECTIONS = 5000  # For each worker. An open page that waits for news holds one.
GRACE_SECONDS = 10  # For requests to finish after SIGTERM.


def listen(host: str, port: int) -> socket.socket:
    """Take the port before any set-up, so that a taken one is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # gunicorn sets this too late for a visitor who connects during set-up: 40 ms on every reply.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux then drops a client that has stopped reading.
        listener.setsockopt(
            socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, settings.CLIENT_TIMEOUT * 1000
        )
    try:
        listener.bind((host, port))
        listener.listen(2048)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            problem = f"PORT {port} is already in use. Stop what holds it, or set PORT to another."
        elif error.errno == errno.EACCES:
            problem = f"PORT {port} needs privileges. Set PORT to 1024 or above."
        else:
            problem = f"HOST {host} is not an address of this machine. Try 127.0.0.1 or 0.0.0.0."
        raise CommandError(problem) from error
    return listener


def addresses(listener: socket.socket) -> list[str]:
    host, port = listener.getsockname()[:2]
    hosts = [f"[{host}]" if ":" in host else host]
    if host in {"0.0.0.0", "::"}:
        hosts = ["127.0.0.1", *_network_addresses()]
    return [f"http://{host}:{port}/" for host in hosts]


def _network_addresses() -> list[str]:
    for command in (["hostname", "-I"], ["ipconfig", "getifaddr", "en0"]):  # Linux, macOS
        with suppress(OSError, subprocess.CalledProcessError):
            found = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
            return [address for address in found.split() if ":" not in address]
    return []


def _room_for_connections() -> int:
    """A worker that runs out of open files crashes, and macOS allows 256 unless asked for more."""
    each, spare = 2, 200  # A socket, and an upload, a download or SQLite.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS * each + spare
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return max(20, (wanted - spare) // each)


def _begin(worker: Any) -> None:
    upkeep.start()
    news.end_when(lambda: not worker.alive)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket) -> None:
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": settings.WORKERS,
            "worker_class": "gevent",
            "worker_connections": _room_for_connections(),
            "keepalive": settings.KEEP_ALIVE,
            # In memory where possible, so that a worker can start while the disk is full.
            "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
            "preload_app": True,
            "post_worker_init": _begin,
            "worker_exit": lambda master, worker: pool.stop(),
            "graceful_timeout": GRACE_SECONDS,
            "control_socket_disable": True,
            "loglevel": "warning",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        application = get_internal_wsgi_application()
        resolve("/")  # Imports the views once, for all workers.
        other_servers.settle_proxies()
        connections.prepare()
        connection_created.connect(connections.wait_for_sqlite)
        # So that no collection walks through the application, and the workers go on sharing it.
        gc.freeze()
        gc.set_threshold(5000)  # At Python's 700, every request would have several.
        return application
