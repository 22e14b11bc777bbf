"""Keeping a worker small where the C library is glibc."""

import ctypes
from contextlib import suppress

_M_ARENA_MAX = -8


def tighten() -> None:
    """Call it before any thread is started, and again before the workers are forked.

    glibc gives each thread a heap of its own, and each would keep the memory of the largest search
    that it has run. Python's threads take turns, so they lose nothing by sharing one.
    """
    with suppress(OSError, AttributeError):
        library = ctypes.CDLL(None)
        library.mallopt(_M_ARENA_MAX, 1)
        library.malloc_trim(0)
