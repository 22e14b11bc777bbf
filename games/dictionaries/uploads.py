"""Files that wait in the database between an editor's preview and their confirmation.

Whatever reads a file is slow, so it takes ids and gives small results, and can run in the pool.
"""

import zlib
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from uuid import UUID

from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.dictionaries import changes, exports, imports, letter_counts, plans, reading
from games.dictionaries.changes import EditRefused
from games.dictionaries.letter_counts import LetterCounts
from games.dictionaries.plans import ImportMode
from games.dictionaries.reading.results import Choices, Outline, Skipped
from games.dictionaries.report import ImportReport, WordGroup
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.alphabets.languages import every_known
from games.models.dictionaries import Upload

LIFETIME = timedelta(days=1)
MOST_PER_EDITOR = 3
MOST = 20
SKIPPED_PAGE = 100


class Gone(EditRefused):
    def __init__(self) -> None:
        super().__init__(
            "That preview is over: its file has been imported, cancelled or left too long. "
            "The dictionary's history shows every import."
        )


@dataclass(frozen=True)
class Preview:
    """What the preview page shows of an import's report."""

    purpose: str
    counts: dict[str, int]
    groups: list[WordGroup]
    how_it_was_read: list[str]
    alphabet_warnings: list[str]
    other_warnings: list[str]
    obstacle: str
    digest: str
    has_answers: bool
    can_bring_back: bool
    outline: Outline
    letter_counts: LetterCounts | None  # If the file settles the alphabet.
    reasons: list[tuple[str, str, int]]  # Each with its label, and how many lines it skipped.
    skipped: list[Skipped]  # One page of those with the chosen reason.
    skipped_count: int


def keep(*, dictionary_id: int, name: str, path: Path, mode: ImportMode, by: int) -> UUID:
    """Raises WordFileError, and keeps nothing, if no choice of the editor's could help."""
    upload = Upload(
        dictionary_id=dictionary_id,
        user_id=by,
        name=name,
        compressed=zlib.compress(path.read_bytes(), level=1),
        answers=mode.answers,
        replace=mode.replace,
    )
    try:
        _read(upload, Choices())
    except reading.WordFileError as refusal:
        if not refusal.outline:
            raise
    upload.save()
    newest = _fresh().order_by("-created_at").values("pk")
    Upload.objects.filter(pk__in=newest.filter(user_id=by)[MOST_PER_EDITOR:]).delete()
    Upload.objects.exclude(pk__in=newest[:MOST]).delete()
    return upload.pk


def find(*, upload_id: UUID, by: int) -> Upload:
    try:
        return (
            _fresh().select_related("dictionary").defer("compressed").get(pk=upload_id, user_id=by)
        )
    except Upload.DoesNotExist:
        raise Gone from None


def sets_alphabet(upload: Upload) -> bool:
    """A dictionary's first file settles its alphabet, if the editor may change that."""
    dictionary = upload.dictionary
    is_empty = not dictionary.words.exists() and not dictionary.set_aside.exists()
    return is_empty and upload.user.has_perm("games.change_dictionary")


def _read(upload: Upload, choices: Choices) -> reading.Reading:
    data, name = zlib.decompress(upload.compressed), upload.name
    language, alphabet = upload.dictionary.language, upload.dictionary.alphabet
    if sets_alphabet(upload):
        if upload.alphabet:
            alphabet = Alphabet(**upload.alphabet)
        elif alphabet in (A_TO_Z, *every_known()):  # Any other is one that an editor has made.
            return reading.read_proposing(data, name=name, language=language, choices=choices)
    return reading.read(data, name=name, folding=alphabet, language=language, choices=choices)


def adjust(upload_id: UUID, *, by: int, alphabet: Alphabet, choices: Choices) -> None:
    """Raises WordFileError, and saves nothing, if the file cannot be read in this alphabet."""
    upload = find(upload_id=upload_id, by=by)
    upload.alphabet = alphabet.as_data()
    _read(upload, choices)
    Upload.objects.filter(pk=upload.pk).update(alphabet=upload.alphabet)


def preview(
    upload_id: UUID, *, by: int, choices: Choices, bring_back: bool, reason: str, page: str
) -> Preview:
    upload = find(upload_id=upload_id, by=by)
    words = _read(upload, choices)
    plan = plans.plan(dictionary=upload.dictionary, reading=words, mode=_mode(upload, bring_back))
    report, skipped = ImportReport(words, plan), words.skipped
    places = list(skipped.positions(reason)) if reason else range(len(skipped))
    return Preview(
        purpose=report.purpose,
        counts=report.counts,
        groups=report.groups,
        how_it_was_read=list(report.how_it_was_read()),
        alphabet_warnings=list(report.alphabet_warnings()),
        other_warnings=list(report.other_warnings()),
        obstacle=plan.obstacle,
        digest=plan.digest(),
        has_answers=bool(plan.answers_after),
        can_bring_back=bool(plan.left_out or plan.held_back),
        outline=words.outline,
        letter_counts=letter_counts.of_reading(words) if sets_alphabet(upload) else None,
        reasons=[(each.value, each.label, count) for each, count in skipped.counts.items()],
        skipped=[skipped[at] for at in Paginator(places, SKIPPED_PAGE).get_page(page)],
        skipped_count=len(places),
    )


def save_skipped(upload_id: UUID, path: Path, *, by: int, choices: Choices) -> None:
    words = _read(find(upload_id=upload_id, by=by), choices)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.writelines(exports.skipped(words.skipped))


def confirm(
    upload_id: UUID, *, by: int, choices: Choices, bring_back: bool, previewed: str, switch_on: bool
) -> str:
    """Returns the import's summary."""
    upload = find(upload_id=upload_id, by=by)
    # Before the transaction: on SQLite, players wait while that lasts.
    words = _read(upload, choices)
    dictionary = upload.dictionary
    with transaction.atomic():
        if not discard(upload):
            raise Gone
        if words.alphabet != dictionary.alphabet and sets_alphabet(upload):
            changes.change_alphabet(dictionary=dictionary, alphabet=words.alphabet, by=by)
        report = imports.apply(
            dictionary=dictionary,
            reading=words,
            mode=_mode(upload, bring_back),
            name=upload.name,
            by=by,
            previewed=previewed,
        )
        if switch_on:
            changes.switch(dictionaries=[dictionary], on=True, by=by)
    return report.summary


def discard(upload: Upload) -> bool:
    """False if another request came first."""
    deleted, _ = Upload.objects.filter(pk=upload.pk).only("pk").delete()
    return bool(deleted)


def _fresh() -> QuerySet[Upload]:
    return Upload.objects.filter(created_at__gt=timezone.now() - LIFETIME)


def _mode(upload: Upload, bring_back: bool) -> ImportMode:
    return ImportMode(answers=upload.answers, replace=upload.replace, bring_back=bring_back)
