"""Counting the secrets that players call unfair, so that an editor can demote them."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery

from games.dictionaries import changes, history
from games.models import Dictionary, Role, Word
from games.models.dictionaries import Mark, ReportedSecret


def count(*, language: str, word: str) -> None:
    """The table needs no limit: it has a row at most for each answer."""
    row, _ = ReportedSecret.objects.get_or_create(language=language, text=word)
    ReportedSecret.objects.filter(pk=row.pk).update(times=F("times") + 1)


def still_answers() -> QuerySet[ReportedSecret]:
    """Each with its word's `mark`. Games on older editions go on counting the others too."""
    answer = Word.objects.filter(
        dictionary__language=OuterRef("language"), text=OuterRef("text"), role=Role.ANSWER
    )
    marked = ReportedSecret.objects.annotate(mark=Subquery(answer.values("mark")))
    return marked.filter(mark__isnull=False)


@transaction.atomic
def demote(*, chosen: QuerySet[ReportedSecret], to: Role | Mark, by: int) -> list[str]:
    """Make the words guess-only, or mark them rare. Returns them in capitals."""
    demoted: list[str] = []
    for dictionary, rows, texts in _by_dictionary(still_answers().filter(pk__in=chosen)):
        changes.set_all(words=dictionary.words.filter(text__in=texts), to=to, by=by)
        rows.delete()  # Whoever still finds a rare one unfair starts a new count.
        demoted += map(dictionary.display_alphabet().show, texts)
    return demoted


@transaction.atomic
def dismiss(*, chosen: QuerySet[ReportedSecret], by: int) -> list[str]:
    """The rows are hidden and not deleted, or the next report would list the word again."""
    dismissed: list[str] = []
    for dictionary, rows, texts in _by_dictionary(chosen.filter(dismissed=False)):
        rows.update(dismissed=True)
        names = history.naming(texts, dictionary.display_alphabet())
        history.record(dictionary, f"Dismissed from reported secrets: {names}.", by=by)
        dismissed += map(dictionary.display_alphabet().show, texts)
    return dismissed


def _by_dictionary(
    chosen: QuerySet[ReportedSecret],
) -> Iterator[tuple[Dictionary, QuerySet[ReportedSecret], list[str]]]:
    found = sorted(chosen.values_list("language", "text"))
    owners = Dictionary.objects.filter(language__in={language for language, _ in found})
    for dictionary in owners.order_by("pk"):
        texts = [text for language, text in found if language == dictionary.language]
        rows = ReportedSecret.objects.filter(language=dictionary.language, text__in=texts)
        yield dictionary, rows, texts
