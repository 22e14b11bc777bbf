"""Writing many words at once, inside `editions.editing`.

Model instances would take minutes over a million. A word not in `spellings` is spelt as it is.
"""

import json
from collections.abc import Iterator, Mapping, Sequence

from django.db import connection

from games.models import Dictionary

_BATCH = 20_000
_TABLE = "games_word (dictionary_id, role, edited, text, spelling)"
# Both databases can read a JSON object as rows. SQLite needs the WHERE to parse ON CONFLICT.
_PUT = f"""
    INSERT INTO {_TABLE} SELECT %s, %s, %s, key, value FROM {{json_each}}(%s) WHERE true
    ON CONFLICT (dictionary_id, text) DO UPDATE
    SET spelling = excluded.spelling, role = excluded.role, edited = excluded.edited
"""
_ADD_ON_SQLITE = f"INSERT INTO {_TABLE} SELECT %s, %s, true, value, value FROM json_each(%s)"


def put(
    dictionary: Dictionary,
    texts: Sequence[str],
    *,
    role: str,
    spellings: Mapping[str, str],
    edited: bool = True,
) -> None:
    """Add or overwrite words."""
    json_each = "json_each_text" if connection.vendor == "postgresql" else "json_each"
    statement = _PUT.format(json_each=json_each)
    with connection.cursor() as cursor:
        for batch in _batches(texts):
            rows = json.dumps({text: spellings.get(text, text) for text in batch})
            cursor.execute(statement, [dictionary.pk, str(role), edited, rows])


def add(
    dictionary: Dictionary, texts: Sequence[str], *, role: str, spellings: Mapping[str, str]
) -> None:
    """The fast way for an editor's words that the dictionary has never held."""
    if spellings:
        put(
            dictionary,
            [text for text in texts if text in spellings],
            role=role,
            spellings=spellings,
        )
        texts = [text for text in texts if text not in spellings]
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            start = f"{dictionary.pk}\t{role}\tt\t"
            with cursor.copy(f"COPY {_TABLE} FROM STDIN") as copy:
                for batch in _batches(texts):
                    copy.write("".join([f"{start}{text}\t{text}\n" for text in batch]))
        else:
            for batch in _batches(texts):
                cursor.execute(_ADD_ON_SQLITE, [dictionary.pk, role, json.dumps(batch)])


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
