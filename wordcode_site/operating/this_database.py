"""Which database is in use, and whether it exists. Asking never makes one."""

import sys
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

WRONG_PLACE = "Give this command the server's DATABASE_URL or WORDCODE_DATA_DIR."
_DJANGOS_COMMANDS = {"changepassword", "clearsessions", "dumpdata", "flush", "loaddata", "migrate"}


def sqlite_file() -> Path | None:
    is_sqlite = connection.vendor == "sqlite"
    return Path(connection.settings_dict["NAME"]).absolute() if is_sqlite else None


def name() -> str:
    """Enough to tell it from another. Never the password."""
    if file := sqlite_file():
        return f"SQLite at {file}"
    config = connection.settings_dict
    host = config["HOST"] or config["OPTIONS"].get("host") or "this machine"
    port = f":{config['PORT']}" if config["PORT"] else ""
    return f"Postgres {config['NAME']} at {host}{port}"


def announcement() -> str:
    return f"Database: {name()}"


def announce_for_django(arguments: list[str]) -> None:
    """Django's own commands do not begin with `ensure_database`, which names it for ours."""
    if arguments and arguments[0] in _DJANGOS_COMMANDS:
        print(announcement(), file=sys.stderr)


def is_set_up() -> bool:
    file = sqlite_file()
    if file and not (file.is_file() and file.stat().st_size):  # Connecting would make it.
        return False
    return MigrationRecorder(connection).has_table()


def has_table(model: type[Model]) -> bool:
    """An earlier release's database may not."""
    return model._meta.db_table in connection.introspection.table_names()


def require_existing() -> None:
    if not is_set_up():
        raise CommandError(f"There is no Word Code database in {name()}. {WRONG_PLACE}")


def size() -> int:
    """In bytes."""
    if file := sqlite_file():
        parts = [file, file.with_name(f"{file.name}-wal")]
        return sum(part.stat().st_size for part in parts if part.exists())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
