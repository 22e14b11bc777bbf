"""Whether Postgres answers. While it does not, requests fail at once and the log says so once."""

import logging
import threading
import time
from collections.abc import Generator
from contextlib import closing
from typing import Any

import psycopg
from django.conf import settings

from wordcode_site import threads

logger = logging.getLogger(__name__)

_cause = ""
_asking = threading.Lock()


class Outage(psycopg.OperationalError):
    is_logged = True


def begin(error: Exception) -> Outage:
    global _cause
    cause = " ".join(str(error).split())
    if not _cause:
        logger.error("Postgres does not answer: %s", cause)
    _cause = cause
    return Outage(cause)


def require_answer(parameters: dict[str, Any]) -> None:
    try:
        is_idle(parameters, 0)
    except psycopg.Error as error:
        raise begin(error) from None


def require_over(parameters: dict[str, Any]) -> None:
    """During an outage, one request at a time finds out whether it has ended."""
    global _cause
    if not _cause:
        return
    with threads.aside():
        if _asking.acquire(timeout=0.2):  # Long enough to hear good news from another thread.
            try:
                if _cause:
                    require_answer(parameters)
                    logger.warning("Postgres answers again.")
                    _cause = ""
            finally:
                _asking.release()
        elif _cause:
            raise Outage(_cause)


def is_idle(parameters: dict[str, Any], process: int) -> bool:
    """Ask on a new connection whether that process of Postgres has nothing to do.

    Raises ConnectionTimeout if there is no answer. A pooler takes the connection even while the
    Postgres behind it is frozen, so the statement has a time limit too.
    """
    statement = "SELECT 1 FROM pg_stat_activity WHERE pid = %s AND left(state, 4) = 'idle'"
    parameters = {**parameters, "autocommit": True}
    with closing(_Impatient.connect(**parameters)) as connection:
        return bool(connection.execute(statement, [process]).fetchone())


class _Impatient(psycopg.Connection[Any]):
    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        return super().wait(_in_time(gen), *arguments, **options)


def _in_time(exchange: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    deadline = time.monotonic() + settings.DATABASE_TIMEOUT
    try:
        wanted = next(exchange)
        while (ready := (yield wanted)) or time.monotonic() < deadline:
            wanted = exchange.send(ready)
    except StopIteration as finished:
        return finished.value
    raise psycopg.errors.ConnectionTimeout("it took a connection, then went silent")
