"""Moving SQLite's log into its database, on the versions that cannot safely do it themselves.

There a checkpoint that races a write can corrupt the database: sqlite.org/wal.html#walresetbug.
So automatic checkpoints are off, and the server makes them while it holds the write lock.
"""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

EVERY = timedelta(seconds=2)


def can_race(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    mended = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < mended.get((version[0], version[1]), (3, 51, 3))


def make(database: Path) -> None:
    """`wal_checkpoint(FULL)` will not do: if it cannot get the lock, it goes on without it."""
    address = f"{database.as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(address, uri=True, timeout=60)) as holder,
        closing(sqlite3.connect(address, uri=True)) as mover,
    ):
        holder.execute("BEGIN IMMEDIATE")
        mover.execute("PRAGMA wal_checkpoint(PASSIVE)")
