"""Writing many words at once. Model instances would take minutes over a million."""

import json
from collections.abc import Mapping, Sequence

from django.db import connection

from games.models import Dictionary

_BATCH = 20_000
# Both databases can read a JSON object as rows. SQLite needs the WHERE to parse ON CONFLICT.
_INSERT = """
    INSERT INTO games_word (dictionary_id, text, spelling, role, edited)
    SELECT %s, key, value, %s, %s FROM {json_each}(%s) WHERE true
"""
_OR_UPDATE = """
    ON CONFLICT (dictionary_id, text) DO UPDATE
    SET spelling = excluded.spelling, role = excluded.role, edited = excluded.edited
"""


def put(
    dictionary: Dictionary,
    texts: Sequence[str],
    *,
    role: str,
    spellings: Mapping[str, str],
    edited: bool = True,
    all_new: bool = False,
) -> None:
    """Add or overwrite words, inside `editions.editing`. One not in `spellings` is spelt as is."""
    json_each = "json_each_text" if connection.vendor == "postgresql" else "json_each"
    statement = _INSERT.format(json_each=json_each) + ("" if all_new else _OR_UPDATE)
    with connection.cursor() as cursor:
        for start in range(0, len(texts), _BATCH):
            batch = {text: spellings.get(text, text) for text in texts[start : start + _BATCH]}
            rows = json.dumps(batch, ensure_ascii=False)
            cursor.execute(statement, [dictionary.pk, str(role), edited, rows])
