"""What a running server's processes have used. It reads /proc, so it needs Linux."""

import os
import re
from pathlib import Path

from tests.server import Server


def worker_megabytes(server: Server) -> float:
    """The highest resident size that any worker has reached."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in _workers(server))
    return max(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) for status in statuses) * 1024 / 1e6


def processor_seconds(server: Server) -> float:
    assert server.process
    pids = [server.process.pid, *_workers(server)]
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(ticks) for each in fields for ticks in each[11:15]) / os.sysconf("SC_CLK_TCK")


def _workers(server: Server) -> list[int]:
    assert server.process
    pid = server.process.pid
    return [*map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
