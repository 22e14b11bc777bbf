"""Which release drew a page. A browser keeps pages only for as long as this stays the same."""

import hashlib
from functools import cache
from importlib.metadata import version

from django.conf import settings


@cache
def name() -> str:
    """A digest of what pages are made of, since a deployment need not raise the version."""
    digest = hashlib.sha256(version("wordcode").encode())
    for folder in ("static", "templates"):
        for path in sorted((settings.ASSETS_DIR / folder).rglob("*")):
            if path.is_file():
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:8]
