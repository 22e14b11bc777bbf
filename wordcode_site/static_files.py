"""Static files get hashed names and are compressed, once for each version of them."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    keep_only_hashed_files = True


def _sources_digest() -> str:
    sources = {
        name: storage.path(name)
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    digest = _sources_digest()
    if not stamp.exists() or stamp.read_text() != digest:
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(digest)
