"""A real `wordcode serve` on loopback, for the tests and the benchmarks."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

WORDCODE = (sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py"))
EVERY_LANGUAGE = {"DJANGO_SETTINGS_MODULE": "wordcode_site.settings"}
# No setting of the calling shell may reach the server.
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR")


class Server:
    """One installation: a data folder and an environment. It keeps its port over restarts."""

    def __init__(
        self, folder: Path, *, command: Sequence[str | Path] = WORDCODE, **environment: str
    ) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.command = command
        self.log = folder / "server.log"
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        ours = {"WORDCODE_DATA_DIR": str(folder), "PORT": "0"}
        self.environment = inherited | ours | environment
        self.process: subprocess.Popen[str] | None = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.kill()

    def run(self, *arguments: str | Path, **environment: str) -> subprocess.CompletedProcess[str]:
        """Run a command of this installation to its end."""
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )

    def launch(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve"],
                cwd=self.folder,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )

    def start(self) -> Self:
        """Returns once the address is printed. From then on, connections are taken."""
        if not self.process:
            self.launch()
        assert self.process
        assert self.process.stdout
        address = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])
        self.environment["PORT"] = address[1]
        return self

    def kill(self) -> None:
        """SIGKILL, for the workers too."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()
            self.process = None
