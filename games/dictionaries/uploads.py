"""Files that wait in the database between an editor's preview and their confirmation."""

import zlib
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.dictionaries import changes, importing, planning, reading
from games.dictionaries.changes import EditRefused
from games.dictionaries.planning import Mode
from games.dictionaries.reading import Choices
from games.dictionaries.report import Report
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.alphabets.languages import every_known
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
    upload = Upload(
        dictionary=dictionary,
        user_id=by,
        name=name,
        compressed=zlib.compress(data, level=1),
        answers=mode.answers,
        replace=mode.replace,
    )
    try:
        read(upload, Choices())
    except reading.WordFileError as refusal:
        if not refusal.outline:
            raise
    upload.save()
    newest = _fresh().order_by("-created_at").values("pk")
    Upload.objects.filter(pk__in=newest.filter(user_id=by)[MOST_PER_EDITOR:]).delete()
    Upload.objects.exclude(pk__in=newest[:MOST]).delete()
    return upload


def find(*, upload_id: UUID, by: int) -> Upload:
    try:
        return _fresh().select_related("dictionary").get(pk=upload_id, user_id=by)
    except Upload.DoesNotExist:
        raise Gone from None


def sets_alphabet(upload: Upload) -> bool:
    """A dictionary's first file settles its alphabet, if the editor may change that."""
    dictionary = upload.dictionary
    is_empty = not dictionary.words.exists() and not dictionary.set_aside.exists()
    return is_empty and upload.user.has_perm("games.change_dictionary")


def read(upload: Upload, choices: Choices) -> reading.Reading:
    data, name = zlib.decompress(upload.compressed), upload.name
    language, alphabet = upload.dictionary.language, upload.dictionary.alphabet
    if sets_alphabet(upload):
        if upload.alphabet:
            alphabet = Alphabet(**upload.alphabet)
        elif alphabet in (A_TO_Z, *every_known()):  # Any other is one that an editor has made.
            return reading.read_proposing(data, name=name, language=language, choices=choices)
    return reading.read(data, name=name, folding=alphabet, language=language, choices=choices)


def adjust(*, upload: Upload, alphabet: Alphabet, choices: Choices) -> None:
    """Raises WordFileError, and saves nothing, if the file cannot be read in this alphabet."""
    upload.alphabet = alphabet.as_data()
    try:
        read(upload, choices)
        Upload.objects.filter(pk=upload.pk).update(alphabet=upload.alphabet)
    except reading.WordFileError:
        upload.refresh_from_db(fields=["alphabet"])
        raise


def preview(upload: Upload, choices: Choices, *, bring_back: bool) -> Report:
    words, mode = read(upload, choices), _mode(upload, bring_back)
    return Report(words, planning.plan(dictionary=upload.dictionary, reading=words, mode=mode))


def confirm(
    *, upload: Upload, choices: Choices, bring_back: bool, previewed: str, switch_on: bool
) -> Report:
    # Before the transaction: on SQLite, players wait while that lasts.
    words = read(upload, choices)
    dictionary, by = upload.dictionary, upload.user_id
    with transaction.atomic():
        if not discard(upload):
            raise Gone
        if words.alphabet != dictionary.alphabet and sets_alphabet(upload):
            changes.change_alphabet(dictionary=dictionary, alphabet=words.alphabet, by=by)
        report = importing.apply(
            dictionary=dictionary,
            reading=words,
            mode=_mode(upload, bring_back),
            name=upload.name,
            by=by,
            previewed=previewed,
        )
        if switch_on:
            changes.switch(dictionaries=[dictionary], on=True, by=by)
    return report


def discard(upload: Upload) -> bool:
    """False if another request came first."""
    deleted, _ = Upload.objects.filter(pk=upload.pk).delete()
    return bool(deleted)


def _fresh() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__gt=timezone.now() - LIFETIME)


def _mode(upload: Upload, bring_back: bool) -> Mode:
    return Mode(answers=upload.answers, replace=upload.replace, bring_back=bring_back)
