"""Files that wait in the database between an editor's preview and their confirmation."""

import zlib
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.dictionaries import importing, planning, reading
from games.dictionaries.changes import EditRefused
from games.dictionaries.planning import Mode
from games.dictionaries.reading import Choices
from games.dictionaries.report import Report
from games.models.dictionaries import Dictionary, Upload

LIFETIME = timedelta(days=1)
MOST_PER_EDITOR = 3
MOST = 20


class Gone(EditRefused):
    def __init__(self) -> None:
        super().__init__(
            "That preview is over: its file has been imported, cancelled or left too long. "
            "The dictionary's history shows every import."
        )


def keep(*, dictionary: Dictionary, name: str, data: bytes, mode: Mode, by: int) -> Upload:
    """Raises WordFileError, and keeps nothing, if no choice of the editor's could help."""
    try:
        _read(data, name, dictionary, Choices())
    except reading.WordFileError as refusal:
        if not refusal.outline:
            raise
    upload = Upload.objects.create(
        dictionary=dictionary,
        user_id=by,
        name=name,
        compressed=zlib.compress(data, level=1),
        answers=mode.answers,
        replace=mode.replace,
    )
    newest = _fresh().order_by("-created_at").values("pk")
    Upload.objects.filter(pk__in=newest.filter(user_id=by)[MOST_PER_EDITOR:]).delete()
    Upload.objects.exclude(pk__in=newest[:MOST]).delete()
    return upload


def find(*, upload_id: UUID, by: int) -> Upload:
    try:
        return _fresh().select_related("dictionary").get(pk=upload_id, user_id=by)
    except Upload.DoesNotExist:
        raise Gone from None


def read(upload: Upload, choices: Choices) -> reading.Reading:
    return _read(zlib.decompress(upload.compressed), upload.name, upload.dictionary, choices)


def _read(data: bytes, name: str, dictionary: Dictionary, choices: Choices) -> reading.Reading:
    return reading.read(
        data, name=name, folding=dictionary.folding, language=dictionary.language, choices=choices
    )


def preview(upload: Upload, choices: Choices) -> Report:
    words = read(upload, choices)
    return Report(
        words, planning.plan(dictionary=upload.dictionary, reading=words, mode=_mode(upload))
    )


def confirm(*, upload: Upload, choices: Choices, previewed: str) -> Report:
    # Before the transaction: on SQLite, players wait while that lasts.
    words = read(upload, choices)
    with transaction.atomic():
        if not discard(upload):
            raise Gone
        return importing.apply(
            dictionary=upload.dictionary,
            reading=words,
            mode=_mode(upload),
            name=upload.name,
            by=upload.user_id,
            previewed=previewed,
        )


def discard(upload: Upload) -> bool:
    """False if another request came first."""
    deleted, _ = Upload.objects.filter(pk=upload.pk).delete()
    return bool(deleted)


def _fresh() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__gt=timezone.now() - LIFETIME)


def _mode(upload: Upload) -> Mode:
    return Mode(answers=upload.answers, replace=upload.replace)
