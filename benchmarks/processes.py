"""What a running server's processes have used. It reads /proc, so it needs Linux."""

import os
import re
from pathlib import Path

from tests.server import Server


def megabytes(server: Server) -> float:
    """Of all its processes together. A page that several share is counted once."""
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in _processes(server))
    return sum(int(re.findall(r"Pss:\s*(\d+)", each)[0]) for each in rollups) * 1024 / 1e6


def processor_seconds(server: Server) -> float:
    """Of all its processes, those that have ended included."""
    stats = (Path(f"/proc/{pid}/stat").read_text() for pid in _processes(server))
    fields = (each.rpartition(")")[2].split() for each in stats)
    return sum(int(ticks) for each in fields for ticks in each[11:15]) / os.sysconf("SC_CLK_TCK")


def _processes(server: Server) -> list[int]:
    assert server.process
    found = [server.process.pid]
    for pid in found:
        found += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    return found
