"""Sending JSON of any size: in bounded memory, behind play, and with no transaction held open."""

import threading
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any, TypeVar

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, Q, QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _

from games import background
from games.engine.priority import give_way
from games.refusals import TooMany

M = TypeVar("M", bound=Model)

BATCH = 250
CHUNK = 256 * 1024
RETRY_SECONDS = 10

seats = threading.BoundedSemaphore(settings.DOWNLOADS_AT_ONCE)

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def batches(rows: QuerySet[M], order: str) -> Iterator[list[M]]:
    """The rows by a field that is never null. Each batch is a query of its own, because a
    server-side cursor does not outlive its transaction behind PgBouncer."""
    rows = rest = rows.order_by(order, "pk")
    while batch := list(rest[:BATCH]):
        yield batch
        if len(batch) < BATCH:
            return
        reached = getattr(batch[-1], order)
        later = Q(**{f"{order}__gt": reached}) | Q(pk__gt=batch[-1].pk)
        rest = rows.filter(later, **{f"{order}__gte": reached})


def response(document: Mapping[str, Any], *, filename: str) -> HttpResponseBase:
    """A value that is an iterator becomes an array, an item to a line. Raises TooMany if the
    document is long and the worker is already sending its share of long ones."""
    headers = {
        "Content-Type": "application/json",
        "Content-Disposition": f'attachment; filename="{filename}"',
    }
    pieces = _pieces(document)
    first = _chunk(pieces)
    if len(first) < CHUNK:
        return HttpResponse(first, headers=headers)
    stream = _seated(first, pieces)
    next(stream)  # Takes the seat now, while a refusal can still be the reply.
    return StreamingHttpResponse(stream, headers=headers)


def _seated(chunk: bytes, pieces: Generator[bytes, None, None]) -> Iterator[bytes]:
    if not seats.acquire(blocking=False):
        message = _("Several downloads are under way. Try again in a few seconds.")
        raise TooMany(message, seconds=RETRY_SECONDS)
    try:
        with closing(pieces):
            yield b""
            while chunk:
                background.release_connection()  # The client may be slow to take the chunk.
                yield chunk
                chunk = _chunk(pieces)
    finally:
        seats.release()


def _chunk(pieces: Iterator[bytes]) -> bytes:
    """Shorter than CHUNK only at the end."""
    chunk = bytearray()
    with background.behind_play():
        while len(chunk) < CHUNK and (piece := next(pieces, None)) is not None:
            chunk += piece
            give_way()
    return bytes(chunk)


def _pieces(document: Mapping[str, Any]) -> Generator[bytes, None, None]:
    yield b"{"
    for number, (name, value) in enumerate(document.items()):
        yield f"{',' if number else ''}\n {_encode(name)}: ".encode()
        yield from _array(value) if isinstance(value, Iterator) else [_encode(value).encode()]
    yield b"\n}\n"


def _array(items: Iterable[Any]) -> Iterator[bytes]:
    yield b"["
    comma = ""
    for item in items:
        yield f"{comma}\n  {_encode(item)}".encode()
        comma = ","
    yield b"\n ]" if comma else b"]"
