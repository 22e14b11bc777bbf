"""How much slower the start screen and /stats/ are with 10,000 games than with 10.

    python -m benchmarks.history

Runs on a fresh SQLite file, then on a throwaway Postgres if its server is installed.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests import postgres

FEW, MANY = 10, 10_000
OTHER_PLAYERS = 200
ROUNDS = 60
PAGES = ["/", "/stats/", "/stats/?language=en", "/stats/?language=de", "/stats/?page={last}"]


def add_player(email: str, count: int) -> Client:
    """Seeded games: four in five are English, three in four are won, and a few are unfinished."""
    from accounts.models import User
    from games.dictionaries import editions
    from games.engine.rules import RULES
    from games.models import Game, Player

    rng = random.Random(count)
    user = User.objects.create_user(email)
    player = Player.objects.create(user=user)
    english, german = editions.current("en"), editions.current("de")
    games = []
    for n in range(count):
        rules = rng.choice(list(RULES.values()))
        lexicon = german if n % 5 == 0 else english
        status = rng.choices(["won", "lost", "given-up"], [6, 1, 1])[0]
        when = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(hours=n)
        game = Game(player=player, kind=rules.slug, edition_id=lexicon.digest)
        game.secret = rng.choice(lexicon.answers)
        game.status = "playing" if n >= count - 2 else status
        game.guesses_used = rng.randint(2, rules.max_guesses - 1)
        game.assisted = rng.random() < 0.2
        game.started_at = game.played_at = when
        games.append(game)
    Game.objects.bulk_create(games)
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def milliseconds(client: Client, url: str) -> float:
    began = time.perf_counter()
    response = client.get(url)
    assert response.status_code == 200
    return 1000 * (time.perf_counter() - began)


def queries(client: Client, url: str) -> int:
    client.get(url)
    with CaptureQueriesContext(connection) as captured:
        client.get(url)
    return len(captured)


def measure() -> None:
    django.setup()
    from games.display.stats import PAGE_SIZE
    from wordcode_site import setting_up, static_files

    setting_up.upgrade()
    static_files.collect_if_changed()
    clients = {count: add_player(f"{count}@example.org", count) for count in (FEW, MANY)}
    for n in range(OTHER_PLAYERS):
        add_player(f"other{n}@example.org", 50)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, over 10,000 games.
    print(f"\n{connection.display_name}: median ms with {FEW} and {MANY} games, ratio, queries")
    for page in PAGES:
        visits = [(c, page.format(last=-(-count // PAGE_SIZE))) for count, c in clients.items()]
        counts = [queries(*visit) for visit in visits]
        # In turns, so that other work on the machine slows both alike.
        rounds = [[milliseconds(*visit) for visit in visits] for _ in range(ROUNDS)]
        few, many = map(statistics.median, zip(*rounds, strict=True))
        print(f"{page:22} {few:6.1f} {many:6.1f} {many / few:5.2f}x  {counts}")


def run_on(database_url: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "wordcode_site.settings",
            "DATABASE_URL": database_url,
            "WORDCODE_DATA_DIR": folder,
            "SITE_URL": "",
        }
        code = "from benchmarks.history import measure; measure()"
        subprocess.run([sys.executable, "-c", code], env=environment, check=True)


def main() -> None:
    run_on("")
    if postgres.find_binaries():
        with postgres.Postgres() as server:
            run_on(server.url())
    else:
        print("\nNot run on Postgres: its server is not installed.")


if __name__ == "__main__":
    main()
