"""The status page, backup and restore on a site with a million games.

    python -m benchmarks.operating [--games N] [--days N] [--no-backup]

Runs on a fresh SQLite file, then on a throwaway Postgres if its server is installed. The games
are spread evenly over the days, twenty to a player, and for the backup each gets five guesses.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import django
from django.db import connection
from django.test import Client

from tests import postgres
from tests.server import WORDCODE

GAMES_A_PLAYER = 20
_NUMBERS = "WITH RECURSIVE run (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM run WHERE n < {})"
# A game's id from its number, and the time some seconds ago.
_DIALECTS = {
    "sqlite": ("printf('%032x', n)", "datetime('now', '-' || ({}) || ' seconds')"),
    "postgresql": ("lpad(to_hex(n), 32, '0')::uuid", "now() - ({}) * interval '1 second'"),
}


def run_sql(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


def fill(*, games: int, days: int) -> None:
    """Copies of one game. Half are English, one in five is no plain game, and most are won."""
    from games.dictionaries import editions
    from games.models import Game, Player

    game_id, ago = _DIALECTS[connection.vendor]
    digests = [editions.current(code).digest for code in ("en", "de", "en", "es", "en", "fr")]
    first = Player.objects.create()
    model = Game.objects.create(player=first, kind="word-code", edition_id=digests[0])
    run_sql(
        f"{_NUMBERS.format(games // GAMES_A_PLAYER)} INSERT INTO games_player (last_seen) "
        f"SELECT {ago.format(0)} FROM run"
    )
    player = f"n / {GAMES_A_PLAYER}"
    columns = {field.column: field.column for field in Game._meta.concrete_fields} | {
        "id": game_id,
        "player_id": f"{first.pk} + 1 + {player}",
        "edition_id": _one_of(player, digests),
        "purpose": _one_of("n", ["game"] * 16 + ["puzzle", "puzzle", "practice", "group"]),
        "status": _one_of("n", ["won"] * 4 + ["lost", "given-up", "playing"]),
        "started_at": ago.format(f"n * {days * 86_400 / games:f}"),
    }
    run_sql(
        f"{_NUMBERS.format(games - 1)} INSERT INTO games_game ({', '.join(map(str, columns))}) "
        f"SELECT {', '.join(map(str, columns.values()))} FROM games_game, run"
    )
    model.delete()
    if connection.vendor == "postgresql":
        run_sql("VACUUM ANALYZE")  # As autovacuum would have.


def _one_of(number: str, values: list[str]) -> str:
    cases = " ".join(f"WHEN {n} THEN '{value}'" for n, value in enumerate(values))
    return f"CASE ({number}) % {len(values)} {cases} END"


def report(what: str, action: Callable[[], object], rounds: int) -> None:
    times = []
    for _ in range(rounds):
        began = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - began))
    print(f"{what:28} {statistics.median(times):9,.0f} ms, the median of {rounds}")


def report_command(*arguments: str) -> None:
    """Through a small process, because Linux counts a parent's memory in its child's peak."""
    measuring = (
        "import resource, subprocess, sys; "
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    began = time.perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", measuring, *WORDCODE, *arguments]))
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"{arguments[0]:28} {time.perf_counter() - began:9,.1f} s, {megabytes:.0f} MB of memory")


def measure(options: argparse.Namespace) -> None:
    django.setup()
    from accounts.models import User
    from wordcode_site.operating import chores, set_up, this_database
    from wordcode_site.serving import static_files

    set_up.upgrade()
    static_files.collect_if_changed()
    fill(games=options.games, days=options.days)
    admin = Client(headers={"Host": "localhost"})
    admin.force_login(User.objects.create_superuser("admin@example.org"))

    def visit(path: str) -> None:
        assert admin.get(path).status_code == 200

    print(f"\n{connection.display_name}: {options.games:,} games over {options.days} days")
    report("the hourly count", chores.count, 3)
    report("/admin/status/", lambda: visit("/admin/status/"), 15)
    report("/admin/", lambda: visit("/admin/"), 15)
    if options.backup:
        run_sql(
            f"{_NUMBERS.format(4)} INSERT INTO games_guess (game_id, number, word) "
            "SELECT id, n + 1, 'stare' FROM games_game CROSS JOIN run"
        )
        file = f"{os.environ['WORDCODE_DATA_DIR']}/backup.zip"
        print(f"{'the database':28} {this_database.size() / 1e6:9,.0f} MB")
        report_command("backup", file)
        report_command("restore", file, "--overwrite")


def run_on(database_url: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "wordcode_site.settings",
            "DATABASE_URL": database_url,
            "WORDCODE_DATA_DIR": folder,
            "SITE_URL": "",
        }
        code = "from benchmarks.operating import measure, parse; measure(parse())"
        subprocess.run([sys.executable, "-c", code, *sys.argv[1:]], env=environment, check=True)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--no-backup", dest="backup", action="store_false")
    return parser.parse_args()


def main() -> None:
    parse()
    run_on("")
    if postgres.find_binaries():
        with postgres.Postgres() as server:
            run_on(server.url())
    else:
        print("\nNot run on Postgres: its server is not installed.")


if __name__ == "__main__":
    main()
