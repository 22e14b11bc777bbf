"""Imports of up to a million lines, and the admin at 100,000 words, on both databases.

    python -m benchmarks.dictionaries [sqlite] [postgres]

Each import is the whole `import_words` command, start-up included, in a process of its own.
Exits non-zero if an import misses its budget or its time grows faster than its file.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

from tests.postgres import Postgres

SIZES = (250_000, 500_000, 1_000_000)
ADMIN_WORDS = 100_000
MOST_SECONDS, MOST_MEGABYTES = 10, 300
MOST_GROWTH = 1.25  # Of the time a line, from the smallest file to the largest.
MANAGE = str(Path(__file__).resolve().parents[1] / "manage.py")

Environment = dict[str, str]


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float  # Without Postgres's own. Far below `seconds` on a busy machine.
    megabytes: float


def full_language(size: int) -> Iterator[str]:
    """Words of 3 to 18 letters, about one in 30 of five, and some accented."""
    rng = random.Random(1)
    letters = ascii_lowercase * 4 + "éèàü"
    for _ in range(size):
        yield "".join(rng.choices(letters, k=round(rng.triangular(3, 18, 10))))


def all_distinct(size: int) -> Iterator[str]:
    """Every line is a new word, in no order."""
    for number in random.Random(1).sample(range(26**5), size):
        yield "".join(ascii_lowercase[number // 26**place % 26] for place in range(5))


def write(path: Path, words: Iterator[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{word}\n" for word in words)


def run(environment: Environment, *arguments: str) -> Cost:
    start = time.perf_counter()
    command = [sys.executable, MANAGE, *arguments]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6
    )


@contextmanager
def databases(kind: str, folder: Path) -> Iterator[Callable[[], Environment]]:
    """Yields a maker of databases that hold the shipped dictionaries and nothing else."""
    numbers = count()

    def fresh(url_of: Callable[[str], str]) -> Environment:
        name = f"{kind}_{next(numbers)}"
        ours = {"WORDCODE_DATA_DIR": str(folder / name), "DATABASE_URL": url_of(name)}
        environment = os.environ | ours | {"SITE_URL": ""}
        run(environment, "export_words", "en")
        return environment

    if kind == "sqlite":
        yield lambda: fresh(lambda name: "")
    else:
        with Postgres(durable=True) as server:
            yield lambda: fresh(server.create_database)


def measure_imports(fresh: Callable[[], Environment], folder: Path) -> bool:
    within = True
    for words in (full_language, all_distinct):
        costs = []
        for size in SIZES:
            environment, path = fresh(), str(folder / f"{words.__name__}-{size}.txt")
            costs.append(run(environment, "import_words", "en", path))
            within &= report(f"{words.__name__}, {size:,} lines", costs[-1])
        growth = costs[-1].seconds / costs[0].seconds / (SIZES[-1] / SIZES[0])
        print(f"  {'  time a line, largest over smallest':44}{growth:6.2f}")
        within &= growth <= MOST_GROWTH
        within &= report("  the same file again", run(environment, "import_words", "en", path))
    return within


def report(label: str, cost: Cost) -> bool:
    within = cost.seconds < MOST_SECONDS and cost.megabytes < MOST_MEGABYTES
    verdict = "" if within else "  OVER BUDGET"
    times = f"{cost.seconds:6.2f} s {cost.processor_seconds:6.2f} s CPU"
    print(f"  {label:44}{times} {cost.megabytes:5.0f} MB{verdict}", flush=True)
    return within


def measure_admin() -> None:
    """In a process whose database is ready. Each figure is the median of five requests."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "wordcode_site.settings"
    import django

    django.setup()
    from django.test import Client

    from accounts.models import User
    from games.dictionaries import editions
    from games.models import Dictionary
    from wordcode_site.serving.static_files import collect_if_changed

    collect_if_changed()
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("editor@example.com"))
    words = f"/admin/games/word/?dictionary__id__exact={Dictionary.objects.get(language='en').pk}"
    pages = {
        "dictionaries with their counts": "/admin/games/dictionary/",
        "word list": words,
        "word list, page 900": f"{words}&p=900",
        "search for part of a word": f"{words}&q=ant",
        "search for a pattern": f"{words}&q=pla%3Ft",
    }
    for label, address in pages.items():
        show(label, [timed(client.get, address, status=200) for _ in range(5)])
    Dictionary.objects.update(is_active=False)  # So that every word can stop being an answer.
    everything = {"select_across": 1, "_selected_action": 1, "index": 0, "confirmed": ""}
    actions = ["make_answer", "make_guess"] * 2 + ["make_answer"]
    edits, editions_made = [], []
    for action in actions:
        edits.append(timed(client.post, words, everything | {"action": action}, status=302))
        editions.load.cache_clear()
        editions_made.append(timed(editions.current, "en"))
    show("select all, and change their role", edits)
    show("new edition, for the next game", editions_made)


def timed(action: Callable[..., Any], *arguments: Any, status: int | None = None) -> float:
    start = time.perf_counter()
    result = action(*arguments)
    if status and result.status_code != status:
        sys.exit(f"{arguments[0]} answered {result.status_code}")
    return time.perf_counter() - start


def show(label: str, seconds: list[float]) -> None:
    print(f"  {label:44}{statistics.median(seconds) * 1000:6.0f} ms", flush=True)


def write_files(folder: Path) -> None:
    write(folder / "admin.txt", all_distinct(ADMIN_WORDS))
    for words in (full_language, all_distinct):
        for size in SIZES:
            write(folder / f"{words.__name__}-{size}.txt", words(size))


def in_child(call: str, environment: Environment | None = None) -> None:
    """Linux starts a child's peak memory at its parent's, so this process must stay small."""
    code = f"from benchmarks.dictionaries import *; {call}"
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)


def main() -> int:
    kinds = sys.argv[1:] or ["sqlite", "postgres"]
    if set(kinds) - {"sqlite", "postgres"}:
        sys.exit(__doc__)
    within = True
    with tempfile.TemporaryDirectory(prefix="wordcode-benchmark-") as name:
        folder = Path(name)
        in_child(f"write_files(Path({name!r}))")
        for kind in kinds:
            with databases(kind, folder) as fresh:
                print(f"{kind}: import_words", flush=True)
                within &= measure_imports(fresh, folder)
                print(f"{kind}: the admin, with {ADMIN_WORDS:,} words more in English", flush=True)
                environment = fresh() | {"WORDCODE_STATIC_DIR": str(folder / "static")}
                run(environment, "import_words", "en", str(folder / "admin.txt"))
                in_child("measure_admin()", environment)
    return int(not within)


if __name__ == "__main__":
    sys.exit(main())
