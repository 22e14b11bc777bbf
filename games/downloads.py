"""Files to download. The pool writes one to disk, so its size costs a worker no time or memory."""

import gzip
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from games import pool

SENT_AT_ONCE = 256 * 1024


def response(
    request: HttpRequest,
    pieces: Callable[[], Iterable[bytes]],
    *,
    owner: Hashable,
    filename: str,
    content_type: str,
) -> HttpResponseBase:
    """`pieces` is called in the pool, and `owner` is as for `pool.run`."""
    packed = "gzip" in request.headers.get("Accept-Encoding", "")
    headers = {
        "Content-Type": content_type,
        "Content-Disposition": content_disposition_header(True, filename) or "",
        **({"Content-Encoding": "gzip"} if packed else {}),
    }
    with NamedTemporaryFile(prefix="wordcode-download-") as draft:
        file = Path(draft.name)
        pool.run(partial(_write, pieces, file, packed=packed), owner=owner, lane=pool.LONG)
        if file.stat().st_size <= SENT_AT_ONCE:
            return HttpResponse(file.read_bytes(), headers=headers)
        # It stays open after its name is gone.
        return FileResponse(file.open("rb"), as_attachment=True, filename=filename, headers=headers)


def _write(pieces: Callable[[], Iterable[bytes]], file: Path, *, packed: bool) -> None:
    with gzip.open(file, "wb", compresslevel=6) if packed else file.open("wb") as stream:
        stream.writelines(pieces())
