"""Writing JSON of any size in bounded memory, with no transaction held open."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, Q, QuerySet

M = TypeVar("M", bound=Model)

BATCH = 250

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


def pieces(document: Mapping[str, Any]) -> Iterator[bytes]:
    """A value that is an iterator becomes an array, an item to a line."""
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
