"""The options with which Django opens each kind of database."""

from pathlib import Path
from typing import Any

from wordcode_site import environment as env
from wordcode_site.serving import checkpoints

POSTGRES = "django.db.backends.postgresql"
# For one transaction. By way of pg_settings, because only Postgres 17 and later have the last.
LIFT_TIME_LIMITS = """
    SELECT set_config(name, '0', true) FROM pg_settings
    WHERE name IN
        ('statement_timeout', 'idle_in_transaction_session_timeout', 'transaction_timeout')
"""


def configured(data_folder: Path, *, timeout: int) -> dict[str, Any]:
    """Options in DATABASE_URL override ours."""
    database = env.database("DATABASE_URL") or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder / "wordcode.sqlite3",
    }
    if database["ENGINE"] == POSTGRES:
        # PgBouncer keeps a cursor on the server only as long as its transaction.
        database["DISABLE_SERVER_SIDE_CURSORS"] = True
        options: dict[str, Any] = {
            "connect_timeout": timeout,
            # These keep a firewall from forgetting an idle connection, and notice if it has.
            "keepalives_idle": 30,
            "keepalives_interval": 5,
            "keepalives_count": 3,
            "tcp_user_timeout": 45_000,
        }
    else:
        # A write that began as a read cannot wait for SQLite's lock; one that begins IMMEDIATE can.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        }
        if checkpoints.can_race():
            options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0"
    return database | {"OPTIONS": options | database.get("OPTIONS", {})}
