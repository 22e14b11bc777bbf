"""A dictionary's history: the admin's log, and the changes that no user made."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType

from games.engine.alphabets import Alphabet
from games.models import Dictionary, Word

MOST_NAMED = 20


class HistoryLine(NamedTuple):
    time: datetime
    editor: str
    message: str


def record(dictionary: Dictionary, message: str, *, by: int | None, flag: int = CHANGE) -> None:
    """`by` is a user's id, or None for a command or an upgrade."""
    if by is None:
        dictionary.events.create(message=message)
    else:
        LogEntry.objects.log_actions(by, [dictionary], flag, message)


def record_on_words(changed: Sequence[Word], message: str, *, by: int, flag: int = CHANGE) -> None:
    LogEntry.objects.log_actions(by, changed, flag, message)


def of(dictionary: Dictionary) -> list[HistoryLine]:
    """Newest first."""
    logged = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Dictionary), object_id=str(dictionary.pk)
    )
    lines = [
        HistoryLine(*row)
        for row in logged.values_list("action_time", "user__email", "change_message")
    ]
    lines += [HistoryLine(event.created_at, "", event.message) for event in dictionary.events.all()]
    return sorted(lines, reverse=True)


def setting(name: str, value: Any) -> str:
    if name == "is_active":
        return "Switched on." if value else "Switched off."
    field: Any = Dictionary._meta.get_field(name)
    return f"Set {field.verbose_name} to “{dict(field.flatchoices).get(value, value)}”."


def alphabet_change(before: Alphabet, after: Alphabet) -> str:
    was = before.as_data()
    parts = [f"{part} “{text}”" for part, text in after.as_data().items() if text != was[part]]
    return f"Changed the alphabet: {', '.join(parts)}." if parts else "Folded the words again."


def words(count: int) -> str:
    return "1 word" if count == 1 else f"{count:,} words"


def naming(texts: Sequence[str], alphabet: Alphabet | None = None, total: int | None = None) -> str:
    """The first few words, as tiles show them if their alphabet is given, and how many more."""
    named = [alphabet.show(text) if alphabet else text for text in texts[:MOST_NAMED]]
    rest = (len(texts) if total is None else total) - len(named)
    return ", ".join(named) + (f" and {rest:,} more" if rest else "")
