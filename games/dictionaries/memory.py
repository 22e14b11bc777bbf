"""What a process keeps of each edition: its words, solvers and judges, within one budget."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

BUDGET = 32_000_000
"""In bytes. The largest edition is not counted, so that a huge one does not evict all the rest."""

_A_WORD = 80
"""The bytes of a word that is a string of its own: 64 in ASCII, and up to 96."""

_SMALL_PARTS = 20_000  # Of any value: its objects, tables and openers.


@dataclass
class _Shelf:
    """All that is kept of one edition. It goes as one, since solvers share the lexicon's words."""

    values: dict[Hashable, Any] = field(default_factory=dict)
    making: dict[Hashable, threading.Lock] = field(default_factory=dict)
    size: int = 0


_shelves: OrderedDict[str, _Shelf] = OrderedDict()  # The least recently used comes first.
_lock = threading.Lock()


class _Kept(Generic[P, T]):
    def __init__(self, make: Callable[Concatenate[str, P], T], weigh: Callable[[T], int]) -> None:
        self._make, self._weigh = make, weigh
        update_wrapper(self, make)

    def __call__(self, digest: str, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (self, args, *kwargs.items())
        with _lock:
            shelf = _shelves.get(digest) or _shelves.setdefault(digest, _Shelf())
            _shelves.move_to_end(digest)
            if key in shelf.values:
                return cast(T, shelf.values[key])
            making = shelf.making.setdefault(key, threading.Lock())
        # Only the threads that want this very value wait for it.
        with making:
            if key not in shelf.values:
                value = self._make(digest, *args, **kwargs)
                _put(shelf, key, value, self._weigh(value) + _SMALL_PARTS)
        return cast(T, shelf.values[key])

    def cache_clear(self) -> None:
        """Forget everything of every edition."""
        with _lock:
            _shelves.clear()


def per_edition(
    weigh: Callable[[Any], int],
) -> Callable[[Callable[Concatenate[str, P], T]], _Kept[P, T]]:
    """Cache a function whose first argument is an edition's digest. `weigh` gives a result's
    size in bytes, without the words that it shares with the lexicon."""
    return lambda make: _Kept(make, weigh)


def used() -> int:
    with _lock:
        return sum(shelf.size for shelf in _shelves.values())


def weigh_lexicon(lexicon: Any) -> int:
    containers = sum(map(sys.getsizeof, vars(lexicon).values()))
    loose = lexicon.answers, lexicon.marked_everyday, lexicon.never_suggested, lexicon.names
    return containers + _A_WORD * (sum(map(len, loose)) + 2 * len(lexicon.spellings))


def _put(shelf: _Shelf, key: Hashable, value: object, size: int) -> None:
    with _lock:
        shelf.values[key] = value
        shelf.size += size
        while _counted() > BUDGET:
            _shelves.popitem(last=False)


def _counted() -> int:
    sizes = [shelf.size for shelf in _shelves.values()]
    return sum(sizes) - max(sizes, default=0)
