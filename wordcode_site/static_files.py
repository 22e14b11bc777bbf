"""Static files lose their comments, get hashed names and are compressed, once a version."""

import hashlib
import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from wordcode_site.environment import refuse

_COMMENT_LINES_AND_INDENTS = re.compile(r"(?m)^ *(//.*\n|/\*(?:[^*]|\*(?!/))*\*/\n)?")


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    keep_only_hashed_files = True

    def _save(self, name: str, content: "File[bytes]") -> str:
        if name.startswith(("css/", "js/")):  # Our own files, which keep to this simple form.
            source = b"".join(content.chunks()).decode()
            content = ContentFile(_COMMENT_LINES_AND_INDENTS.sub("", source).encode())
        return str(super()._save(name, content))


def _sources_digest() -> str:
    sources = {
        name: storage.path(name)
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256(Path(__file__).read_bytes())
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
