"""Hand-written SQL for speed, each piece with what it saves. It must suit Postgres and SQLite."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection

from games.models.dictionaries import Mark

# A guess. The ORM takes longer to compose a statement than Postgres takes to run it: with the ORM
# for these five, a guess takes over twice the processor time. See docs/figures.md.

_SESSION = "SELECT {} FROM django_session WHERE session_key = %(key)s AND expire_date > %(now)s"
_GAME = "SELECT {} FROM games_game WHERE id = %(game)s AND player_id = %(player)s"
_GUESSES = """
    SELECT {} FROM games_guess AS guess LEFT JOIN games_note ON guess_id = guess.id
    WHERE game_id = %(game)s ORDER BY number
"""
_ADD_GUESS = """
    INSERT INTO games_guess (game_id, number, word) VALUES (%(game)s, %(number)s, %(word)s)
    RETURNING {}
"""
_ADVANCE = """
    UPDATE games_game SET guesses_used = %(number)s, status = %(status)s, played_at = %(at)s
    WHERE id = %(game)s
"""


def session_data(key: str, *, now: datetime) -> str | None:
    values = {"key": key, "now": connection.ops.adapt_datetimefield_value(now)}
    found = _run(_SESSION, values, "session_data")
    return found[0]["session_data"] if found else None


def lock_game(game_id: UUID, player_id: int, columns: Sequence[str]) -> dict[str, Any] | None:
    """SQLite has no row locks: there, the transaction holds the whole database."""
    statement = f"{_GAME} FOR UPDATE" if connection.features.has_select_for_update else _GAME
    found = _run(statement, {"game": game_id.hex, "player": player_id}, *columns)
    return found[0] if found else None


def guesses_and_notes(game_id: UUID) -> list[dict[str, Any]]:
    """In order: each guess's `id` and `word`, once for each note's `position` and `colour`."""
    return _run(_GUESSES, {"game": game_id.hex}, "guess.id", "word", "position", "colour")


def add_guess(game_id: UUID, *, number: int, word: str, status: str, at: datetime) -> int:
    """Store a guess and what it makes of its game. Returns the guess's id."""
    values = {"game": game_id.hex, "number": number, "word": word, "status": str(status)}
    [guess] = _run(_ADD_GUESS, values, "id")
    _run(_ADVANCE, values | {"at": connection.ops.adapt_datetimefield_value(at)})
    return int(guess["id"])


# A note, which is over half of all requests. With the ORM for these two, it takes 1.4 times the
# processor time: the median of 15 alternating rounds on Postgres.

_PUT_NOTES = """
    INSERT INTO games_note (guess_id, position, colour) VALUES {}
    ON CONFLICT (guess_id, position) DO UPDATE SET colour = excluded.colour
"""
_STAMP = "UPDATE games_game SET notes_stamp = %(stamp)s, played_at = %(at)s WHERE id = %(game)s"


def put_notes(notes: Sequence[tuple[int, int, str]]) -> None:
    """Add or overwrite notes. Each is a guess's id, a position and a colour."""
    if notes:
        statement = _PUT_NOTES.format(", ".join(["(%s, %s, %s)"] * len(notes)))
        with connection.cursor() as cursor:
            cursor.execute(statement, [value for note in notes for value in note])


def stamp_notes(game_id: UUID, stamp: str, *, at: datetime) -> None:
    when = connection.ops.adapt_datetimefield_value(at)
    _run(_STAMP, {"game": game_id.hex, "stamp": stamp, "at": when})


# Counting a use. The ORM cannot add to a row and read it back in one statement, and two
# statements would need a transaction and a lock around them.

_SPEND = """
    INSERT INTO games_usage AS usage (key, resets_at, spent)
    VALUES (%(key)s, %(next)s, %(amount)s)
    ON CONFLICT (key) DO UPDATE SET
        spent = CASE WHEN usage.resets_at > %(now)s THEN usage.spent ELSE 0 END + %(amount)s,
        resets_at = CASE WHEN usage.resets_at > %(now)s THEN usage.resets_at ELSE %(next)s END
    RETURNING {}
"""


def spend(key: str, *, now: int, seconds: int, amount: int = 1) -> dict[str, int]:
    """The Usage row's `spent` and `resets_at`, after so many more uses."""
    values = {"key": key, "now": now, "next": now + seconds, "amount": amount}
    [usage] = _run(_SPEND, values, "spent", "resets_at")
    return usage


# Counting an unknown word, likewise. Through the ORM a refused guess took 14 statements, not 9.

_COUNT = """
    INSERT INTO games_refusedword AS refused (language, text, times)
    VALUES (%(language)s, %(word)s, 1)
    ON CONFLICT (language, text) DO UPDATE SET times = refused.times + 1
    RETURNING {}
"""
# The rarest and oldest make way. The new word is spared, or a full table could never change.
_TRIM = """
    DELETE FROM games_refusedword WHERE id IN (
        SELECT id FROM games_refusedword WHERE language = %(language)s AND text <> %(word)s
        ORDER BY times DESC, id DESC LIMIT 1000 OFFSET %(others)s
    )
"""


def count_refusal(language: str, word: str, *, most: int) -> None:
    """Add one to the word's RefusedWord row, and keep the language to `most` rows."""
    values = {"language": language, "word": word, "others": most - 1}
    [counted] = _run(_COUNT, values, "times")
    if counted["times"] == 1:
        _run(_TRIM, values)


def _run(statement: str, values: Mapping[str, Any], *columns: str) -> list[dict[str, Any]]:
    """The columns go in the statement's {}, and each row comes back under their names."""
    names = [column.rpartition(".")[2] for column in columns]
    with connection.cursor() as cursor:
        cursor.execute(statement.format(", ".join(columns)), values)
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()] if names else []


# Writing many words, inside `editions.editing`. Model instances would take minutes over a million.
# A word that is not in `spellings` is spelt as it is.

_BATCH = 20_000
_TABLE = "games_word (dictionary_id, role, edited, text, spelling)"
_MARKED_TABLE = "games_word (dictionary_id, role, edited, mark, text, spelling)"
# Both databases can read a JSON object as rows. SQLite needs the WHERE to parse ON CONFLICT.
_PUT = f"""
    INSERT INTO {_MARKED_TABLE} SELECT %s, %s, %s, %s, key, value FROM {{json_each}}(%s) WHERE true
    ON CONFLICT (dictionary_id, text) DO UPDATE
    SET spelling = excluded.spelling, role = excluded.role, edited = excluded.edited,
        mark = {{marked}}.mark
"""
_ADD_ON_SQLITE = f"INSERT INTO {_TABLE} SELECT %s, %s, true, value, value FROM json_each(%s)"


def put_words(
    dictionary_id: int,
    texts: Sequence[str],
    *,
    role: str,
    spellings: Mapping[str, str],
    edited: bool = True,
    mark: str = "",
) -> None:
    """Add or overwrite words. Without a `mark`, each keeps the one that it has."""
    json_each = "json_each_text" if connection.vendor == "postgresql" else "json_each"
    statement = _PUT.format(json_each=json_each, marked="excluded" if mark else "games_word")
    shared: list[Any] = [dictionary_id, str(role), edited, str(mark or Mark.ORDINARY)]
    with connection.cursor() as cursor:
        for batch in _batches(texts):
            rows = json.dumps({text: spellings.get(text, text) for text in batch})
            cursor.execute(statement, [*shared, rows])


def add_words(
    dictionary_id: int, texts: Sequence[str], *, role: str, spellings: Mapping[str, str]
) -> None:
    """The fast way for an editor's words that the dictionary has never held."""
    if spellings:
        put_words(
            dictionary_id,
            [text for text in texts if text in spellings],
            role=role,
            spellings=spellings,
        )
        texts = [text for text in texts if text not in spellings]
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            start = f"{dictionary_id}\t{role}\tt\t"
            with cursor.copy(f"COPY {_TABLE} FROM STDIN") as copy:
                for batch in _batches(texts):
                    copy.write("".join([f"{start}{text}\t{text}\n" for text in batch]))
        else:
            for batch in _batches(texts):
                cursor.execute(_ADD_ON_SQLITE, [dictionary_id, role, json.dumps(batch)])


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
