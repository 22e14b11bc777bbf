"""Importing a file's words: all of them or none."""

from games.dictionaries import editions, history, planning
from games.dictionaries.changes import EditRefused
from games.dictionaries.planning import Mode, Plan
from games.dictionaries.reading import Reading
from games.dictionaries.reading.results import shorten
from games.dictionaries.report import Report
from games.models import Dictionary, sql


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
    mode: Mode,
    name: str,
    by: int | None,
    previewed: str | None = None,
) -> Report:
    """`previewed` is the digest of the plan that the editor agreed to."""
    with editions.editing(dictionary) as locked:
        plan = planning.plan(dictionary=locked, reading=reading, mode=mode)
        if locked.folding != dictionary.folding or (
            previewed is not None and previewed != plan.digest()
        ):
            raise Outdated(locked)
        if plan.obstacle:
            raise EditRefused(plan.obstacle)
        _write(plan)
        report = Report(reading, plan)
        message = f"Imported “{shorten(name)}” to {report.purpose}: {report.summary}."
        history.record(locked, " ".join([message, *map(str, report.groups)]), by=by)
    return report


def _write(plan: Plan) -> None:
    for (before, after), words in plan.steps.items():
        store = sql.add_words if before == planning.ABSENT else sql.put_words
        store(plan.dictionary.pk, words, role=after, spellings=plan.spellings)
    Dictionary.objects.filter(pk=plan.dictionary.pk).update(upgrades=plan.upgrades)
