"""Keeping a worker small, and its pauses for garbage short."""

import ctypes
import gc
from contextlib import suppress

_M_ARENA_MAX = -8
_OBJECTS_BETWEEN_COLLECTIONS = 5000  # At Python's 700, every request would have several.


def tighten() -> None:
    """Call it before any thread is started. It does nothing unless the C library is glibc.

    glibc gives each thread a heap of its own, and each would keep the memory of the largest search
    that it has run. Python's threads take turns, so they lose nothing by sharing one.
    """
    with suppress(OSError, AttributeError):
        library = ctypes.CDLL(None)
        library.mallopt(_M_ARENA_MAX, 1)
        library.malloc_trim(0)


def settle() -> None:
    """Call it once the application is loaded, so that no collection walks through it again."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    tighten()
