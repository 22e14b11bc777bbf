"""Deleting the editions that nothing uses any more."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import CASCADE, Exists, ManyToOneRel, OuterRef, QuerySet

from games.models import Dictionary, Edition

GRACE_SECONDS = 5


def prune_editions() -> int:
    """Returns how many were deleted. Call it outside any transaction; servers may be running.

    An edition must be unused both before and after a pause. That lets a request finish which
    chose the edition just before an edit replaced it, on any server of any release.
    """
    unused = list(_unused().values_list("digest", "language"))
    if unused:
        _let_requests_finish()
    deleted = sum(_delete(digest, language) for digest, language in unused)
    _delete_openers()
    return deleted


def openers_folder() -> Path:
    return Path(settings.DATA_DIR) / "openers"


def _let_requests_finish() -> None:
    time.sleep(GRACE_SECONDS)


def _unused() -> QuerySet[Edition]:
    """Any row that points to an edition uses it, unless the row is to be deleted with it."""
    unused = Edition.objects.all()
    for relation in Edition._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is not CASCADE:
            rows = relation.field.model._base_manager
            unused = unused.filter(~Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return unused


def _delete(digest: str, language: str) -> bool:
    try:
        with transaction.atomic():
            # Publishing holds the dictionary, and may be bringing this very edition back.
            list(Dictionary.objects.filter(language=language).select_for_update().values("pk"))
            list(Edition.objects.filter(pk=digest).select_for_update().values("pk"))
            _, counts = _unused().filter(pk=digest).only("pk").delete()
    except IntegrityError:  # A row that would go with it is protected, or a newer release uses it.
        return False
    return Edition._meta.label in counts


def _delete_openers() -> None:
    """Those of this machine, whichever server deleted their editions."""
    files = list(openers_folder().glob("opener-*.json"))
    kept = set(Edition.objects.values_list("digest", flat=True))
    for file in files:
        if file.name.split("-")[1] not in kept:
            with suppress(OSError):
                file.unlink()
