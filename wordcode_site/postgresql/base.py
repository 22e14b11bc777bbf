"""Django's Postgres backend, made to cope with a server that freezes, hangs up or is a pooler."""

import select
import time
from collections.abc import Generator
from typing import Any, ClassVar

import psycopg
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from wordcode_site.postgresql import outages

_SECONDS_BEFORE_ASKING = 1


class Connection(psycopg.Connection[Any]):
    """A statement may take any time, as long as Postgres says that it is working on it.

    statement_timeout would not do: it ends a long import, and a frozen server cannot enforce it.
    """

    # Only the web server watches. A command has nobody to keep waiting but its operator.
    watched: ClassVar[bool] = False
    parameters: dict[str, Any]

    @classmethod
    def connect(cls, conninfo: str = "", **parameters: Any) -> "Connection":
        connection = super().connect(conninfo, **parameters)
        connection.parameters = parameters
        return connection

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        return super().wait(self._watching(gen) if self.watched else gen, *arguments, **options)

    def has_input(self) -> bool:
        poller = select.poll()
        poller.register(self.fileno(), select.POLLIN)
        return bool(poller.poll(0))

    def _watching(self, exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        """psycopg resumes an exchange when its socket is ready, or with 0 ten times a second."""
        heard_at, patience = time.monotonic(), _SECONDS_BEFORE_ASKING
        try:
            wanted = next(exchange)
            while True:
                if ready := (yield wanted):
                    heard_at, patience = time.monotonic(), _SECONDS_BEFORE_ASKING
                elif (silence := time.monotonic() - heard_at) > patience:
                    self._require_working(silence)
                    patience += settings.DATABASE_TIMEOUT
                wanted = exchange.send(ready)
        except StopIteration as finished:
            return finished.value

    def _require_working(self, silence: float) -> None:
        try:
            is_idle = outages.is_idle(self.parameters, self.info.backend_pid)
        except psycopg.errors.ConnectionTimeout as error:
            if not self.has_input():
                self.close()
                raise outages.begin(error) from None
        except psycopg.Error:
            pass  # It may refuse a new connection and still serve this one.
        else:
            if is_idle and silence > settings.DATABASE_TIMEOUT and not self.has_input():
                self.close()
                raise psycopg.OperationalError("Postgres is up, but ignores this connection.")


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], alias: str = DEFAULT_DB_ALIAS) -> None:
        if isinstance(pool := settings_dict["OPTIONS"].get("pool"), dict):
            pool["connection_class"] = Connection  # Here, so that settings need not import psycopg.
        super().__init__(settings_dict, alias)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        outages.require_over(conn_params)
        deadline = time.monotonic() + settings.DATABASE_TIMEOUT
        while True:
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                outages.require_answer(conn_params)  # The pool does not say why it has none.
                if time.monotonic() > deadline:
                    raise
                continue
            # All that Postgres says on an idle connection is goodbye. Looking costs no round trip.
            if not (isinstance(connection, Connection) and connection.has_input()):
                return connection
            connection.close()
            self.pool.putconn(connection)  # type: ignore[attr-defined]

    def chunked_cursor(self) -> Any:
        """A pooler keeps a cursor on the server only as long as its transaction."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
