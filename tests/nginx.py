"""A throwaway nginx on loopback, set up as docs/operating.md says."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.site.remote import eventually

MANUAL = Path(__file__).parent.parent / "docs" / "operating.md"


def find_nginx():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@contextmanager
def nginx(folder, *, before):
    """Gives its address. `before` is the server that it passes requests to."""
    location = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {' '.join(f'{kind}_temp_path {kind};' for kind in kinds)}\n"
        f"server {{ listen 127.0.0.1:{port};\n"
        f"location / {{ {location.replace('http://127.0.0.1:8000', before.url)} }} }} }}"
    )
    command = [find_nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            eventually((folder / "nginx.pid").exists)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
