"""Importing a file's words: all of them or none."""

from itertools import islice

from django.db import transaction

from games.dictionaries import changes, editions, history, meanings, plans
from games.dictionaries.changes import EditRefused
from games.dictionaries.plans import ImportMode, Plan
from games.dictionaries.reading import Reading
from games.dictionaries.reading.results import shorten
from games.dictionaries.report import ImportReport
from games.models import Dictionary, Word, sql

_BATCH = 5000


class Outdated(EditRefused):
    def __init__(self, dictionary: Dictionary) -> None:
        super().__init__(
            f"{dictionary} has changed in the meantime, so nothing was imported. "
            "Check what the file would do now."
        )


def apply(
    *,
    dictionary: Dictionary,
    reading: Reading,
    mode: ImportMode,
    name: str,
    by: int | None,
    previewed: str | None = None,
) -> ImportReport:
    """`previewed` is the digest of the plan that the editor agreed to."""
    with editions.editing(dictionary) as locked:
        plan = plans.plan(dictionary=locked, reading=reading, mode=mode)
        if locked.alphabet != reading.alphabet or (
            previewed is not None and previewed != plan.digest()
        ):
            raise Outdated(locked)
        if plan.obstacle:
            raise EditRefused(plan.obstacle)
        _write(plan)
        report = ImportReport(reading, plan)
        message = f"Imported “{shorten(name)}” to {report.purpose}: {report.summary}."
        merged = [f"Merged: {report.merges}."] if report.merges else []
        history.record(locked, " ".join([message, *map(str, report.groups), *merged]), by=by)
    return report


@transaction.atomic
def add_dictionary(*, language: str, name: str, reading: Reading, source: str) -> ImportReport:
    """Make a dictionary in the reading's alphabet, with its words as answers, and switch it on."""
    dictionary = changes.create_dictionary(
        language=language, name=name, alphabet=reading.alphabet, by=None
    )
    mode = ImportMode(answers=True)
    report = apply(dictionary=dictionary, reading=reading, mode=mode, name=source, by=None)
    changes.change_settings(dictionary=dictionary, settings={"is_active": True}, by=None)
    report.plan.dictionary.refresh_from_db()
    return report


def _write(plan: Plan) -> None:
    for (before, after), words in plan.transitions.items():
        store = sql.add_words if before == plans.ABSENT else sql.put_words
        store(plan.dictionary.pk, words, role=after, spellings=plan.spellings)
    for mark, words in plan.marks.items():
        for start in range(0, len(words), _BATCH):
            marked = plan.dictionary.words.filter(text__in=words[start : start + _BATCH])
            marked.update(mark=mark, edited=True)
    _write_definitions(plan.dictionary, plan.definitions)
    Dictionary.objects.filter(pk=plan.dictionary.pk).update(upgrades=plan.upgrades)


def _write_definitions(dictionary: Dictionary, definitions: dict[str, str]) -> None:
    """Every word exists by now, so each insert is an update, and far faster than `bulk_update`."""
    words = (
        Word(
            dictionary=dictionary,
            text=word,
            definition=meanings.to_store(dictionary.language, word, text),
        )
        for word, text in definitions.items()
    )
    while batch := list(islice(words, _BATCH)):
        Word.objects.bulk_create(
            batch,
            update_conflicts=True,
            unique_fields=["dictionary", "text"],
            update_fields=["definition"],
        )
