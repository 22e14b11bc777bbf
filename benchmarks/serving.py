"""A real server on loopback, with a data folder of its own, for the benchmarks to measure."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def server(**environment: str) -> Iterator[str]:
    """Yields the address that `wordcode serve` printed."""
    with tempfile.TemporaryDirectory() as folder:
        ours = {"WORDCODE_DATA_DIR": folder, "HOST": "127.0.0.1", "PORT": "0", "DATABASE_URL": ""}
        with subprocess.Popen(
            [sys.executable, "manage.py", "serve"],
            env=os.environ | ours | environment,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                assert process.stdout
                address = re.search(r"http://\S+(?=/)", process.stdout.readline())
                if not address:
                    sys.exit("The server did not start.")
                yield address[0]
            finally:
                process.send_signal(signal.SIGINT)
