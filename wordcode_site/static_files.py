"""Static files are minified, get hashed names and are compressed, once a version."""

import hashlib
from pathlib import Path
from typing import Any

import rcssmin
import rjsmin
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

from wordcode_site import bundles
from wordcode_site.environment import refuse

_MINIFIERS = {"css": rcssmin.cssmin, "js": rjsmin.jsmin}  # By folder, so only our own files.


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    keep_only_hashed_files = True

    def post_process(self, paths: bundles.Found, **options: Any) -> Any:
        return super().post_process(bundles.collectable(paths), **options)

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


def _sources_digest() -> str:
    sources = {
        name: storage.path(name)
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256(Path(__file__).read_bytes() + Path(bundles.__file__).read_bytes())
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    digest = _sources_digest()
    if not stamp.exists() or stamp.read_text() != digest:
        try:
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(digest)
        except OSError as error:
            refuse("WORDCODE_STATIC_DIR", f"must name a folder that can be written to: {error}")
