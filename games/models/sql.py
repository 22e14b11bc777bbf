"""Plain SQL for the statements of a guess or a note. Each must suit both Postgres and SQLite.

The ORM takes several times longer to compose one of these than the database takes to run it.
"""

from typing import Any

from django.db import connection


def execute(statement: str, values: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


def fetch(statement: str, values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())
