"""How much slower the start screen and /stats/ are with 10,000 games than with 10.

    python -m benchmarks.history [--small]

It also times the first visit to /stats/, when no game has been appraised, and the requests that
then appraise them.

Runs on a fresh SQLite file, then on a throwaway Postgres if its server is installed.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests import postgres

if TYPE_CHECKING:
    from games.models import Game

FEW, MANY = 10, 10_000
OTHER_PLAYERS = 200
ROUNDS = 60
PLAYED_OUT = 120
"""So many of a measured player's latest games have their guesses."""
PAGES = ["/", "/stats/", "/stats/?language=en", "/stats/?language=de", "/stats/?page={last}"]


def add_player(email: str, count: int, *, played_out: int = 0) -> Client:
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
    for game in games[max(0, count - played_out) :]:
        add_guesses(game, rng)
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def add_guesses(game: "Game", rng: random.Random) -> None:
    """Other answers at random, and last the secret if the game was won."""
    from games.dictionaries import editions
    from games.models import Guess

    others = [word for word in editions.load(game.edition_id).answers if word != game.secret]
    words = rng.sample(others, game.guesses_used)
    if game.status == "won":
        words[-1] = game.secret
    Guess.objects.bulk_create(Guess(game=game, number=n, word=w) for n, w in enumerate(words, 1))


def catch_up(client: Client, language: str = "") -> list[float]:
    """The milliseconds of each request that the page's script would send."""
    times, is_waiting = [], True
    while is_waiting:
        began = time.perf_counter()
        script = {"X-Requested-With": "fetch"}
        reply = client.post("/stats/progress/", {"language": language}, headers=script)
        assert reply.status_code == 200
        times.append(1000 * (time.perf_counter() - began))
        is_waiting = b"data-catch-up" in reply.content
    return times


def milliseconds(client: Client, url: str) -> float:
    began = time.perf_counter()
    response = client.get(url)
    assert response.status_code == 200
    return 1000 * (time.perf_counter() - began)


def appraise(client: Client) -> tuple[float, list[float]]:
    times = milliseconds(client, "/stats/"), catch_up(client)
    for language in ("en", "de"):
        catch_up(client, language)
    return times


def queries(client: Client, url: str) -> int:
    client.get(url)
    with CaptureQueriesContext(connection) as captured:
        client.get(url)
    return len(captured)


def measure(*, small: bool) -> None:
    most, others, repeats = (20, 1, 2) if small else (MANY, OTHER_PLAYERS, ROUNDS)
    django.setup()
    from games.stats.figures import PAGE_SIZE
    from wordcode_site.operating import set_up
    from wordcode_site.serving import static_files

    set_up.upgrade()
    static_files.collect_if_changed()
    clients = {n: add_player(f"{n}@example.org", n, played_out=PLAYED_OUT) for n in (FEW, most)}
    for n in range(others):
        add_player(f"other{n}@example.org", 50)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, over 10,000 games.
    appraise(clients[FEW])  # It also loads the dictionaries and the solver.
    first_visit, later = appraise(clients[most])
    print(f"\n{connection.display_name}: first visit with {most} games {first_visit:.0f} ms,")
    print(f"then {len(later)} requests, {sum(later):.0f} ms in all, the longest {max(later):.0f}")
    print(f"Median ms with {FEW} and {most} games, ratio, queries")
    for page in PAGES:
        visits = [(c, page.format(last=-(-count // PAGE_SIZE))) for count, c in clients.items()]
        counts = [queries(*visit) for visit in visits]
        # In turns, so that other work on the machine slows both alike.
        rounds = [[milliseconds(*visit) for visit in visits] for _ in range(repeats)]
        few, many = map(statistics.median, zip(*rounds, strict=True))
        print(f"{page:22} {few:6.1f} {many:6.1f} {many / few:5.2f}x  {counts}")


def run_on(database_url: str, *, small: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "wordcode_site.settings",
            "DATABASE_URL": database_url,
            "WORDCODE_DATA_DIR": folder,
            "SITE_URL": "",
            "WORDCODE_RATE_LIMIT_FACTOR": "100",
        }
        code = f"from benchmarks.history import measure; measure(small={small})"
        subprocess.run([sys.executable, "-c", code], env=environment, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true", help="only show that it runs, on SQLite")
    small = parser.parse_args().small
    run_on("", small=small)
    if small:
        return
    if postgres.find_binaries():
        with postgres.Postgres() as server:
            run_on(server.url(), small=False)
    else:
        print("\nNot run on Postgres: its server is not installed.")


if __name__ == "__main__":
    main()
