"""Static files are minified, get hashed names and are compressed, once a version."""

import hashlib
import json
import os
import re
from collections.abc import Container
from pathlib import Path
from typing import Any

import rcssmin
import rjsmin
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

from wordcode_site.environment import refuse

_MINIFIERS = {"css": rcssmin.cssmin, "js": rjsmin.jsmin}  # By folder, so only our own files.
_STAMP = ".sources"  # The digest of the sources, and the size of each file built from them.
_ADDED_TO_NAMES = re.compile(r"\.[0-9a-f]{12}(?=\.|$)|\.(gz|br)$")

_served: dict[str, int] = {}


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    keep_only_hashed_files = True
    max_post_process_passes = 10  # Each level of imports may take one.

    def _save(self, name: str, content: "File[bytes]") -> str:
        if minify := _MINIFIERS.get(name.partition("/")[0]):
            content = ContentFile(minify(b"".join(content.chunks())))
        return str(super()._save(name, content))


class Middleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, request)
        # Nobody asks whether such a file has changed. These would add 1 KB to a first visit.
        if "immutable" in response.get("Cache-Control", ""):
            del response["ETag"], response["Last-Modified"]
        return response


def collect_if_changed() -> None:
    """Build the files, unless they are all there and their sources are the same."""
    sources = {
        name: Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = _digest(sources)
    built_from, sizes = _read_stamp()
    if built_from != digest or not _are_whole(sizes):
        try:
            _discard_doubtful(sources, sizes)
            call_command("collectstatic", interactive=False, verbosity=0)
            sizes = _built_sizes()
            _path(_STAMP).write_text(json.dumps([digest, sizes]))
        except OSError as error:
            refuse("WORDCODE_STATIC_DIR", f"must name a folder that can be written to: {error}")
    _served.clear()
    _served.update(sizes)


def are_damaged() -> bool:
    """Has a file gone, or been cut short, since this server started?"""
    return not _are_whole(_served)


def _path(name: str) -> Path:
    return Path(settings.STATIC_ROOT, name)


def _size(name: str) -> int | None:
    path = f"{settings.STATIC_ROOT}/{name}"  # Without pathlib: the health check waits for this.
    try:
        return os.stat(path).st_size if os.access(path, os.R_OK) else None  # noqa: PTH116
    except OSError:
        return None


def _are_whole(sizes: dict[str, int]) -> bool:
    return all(_size(name) == size for name, size in sizes.items())


def _digest(sources: dict[str, Path]) -> str:
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()


def _read_stamp() -> tuple[str, dict[str, int]]:
    try:
        digest, sizes = json.loads(_path(_STAMP).read_bytes())
        return digest, dict(sizes)
    except (OSError, ValueError, TypeError):
        return "", {}


def _discard_doubtful(sources: Container[str], sizes: dict[str, int]) -> None:
    """collectstatic trusts any file with the right name, even one that a full disk cut short."""
    for name in (_STAMP, Storage.manifest_name):
        _path(name).unlink(missing_ok=True)
    for path in list(_path("").rglob("*")):
        name = path.relative_to(settings.STATIC_ROOT).as_posix()
        is_ours = _ADDED_TO_NAMES.sub("", name) in sources
        if is_ours and (name not in sizes or _size(name) != sizes[name]):
            path.unlink()


def _built_sizes() -> dict[str, int]:
    hashed = staticfiles_storage.hashed_files.values()  # type: ignore[attr-defined]
    names = [Storage.manifest_name, *(name + end for name in hashed for end in ("", ".gz", ".br"))]
    return {name: size for name in names if (size := _size(name)) is not None}
