"""How soon a rating settles, for simulated players of known strength, through the site's own code.

scripts/uv run python -m benchmarks.ratings [PLAYERS ON THE BUSY SITE]
"""

import os
import random
import sys
import tempfile

import django

LONE_SITES, CROWD = 100, 1000
STOCK = 660  # Puzzles: 30 to each 100 points.
CHECKS = (5, 10, 20, 30)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "wordcode_site.settings",
            "WORDCODE_DATA_DIR": folder,
            "DATABASE_URL": "",
        }
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        compare(int(sys.argv[1]) if sys.argv[1:] else CROWD)


def compare(crowd: int) -> None:
    from django.db import transaction

    from benchmarks.rating_simulation import Site, report, strengths
    from tests.puzzling import small_dictionary

    small_dictionary()  # type: ignore[no-untyped-call]
    chance = random.Random(1)
    with transaction.atomic():
        alone = []
        for strength in strengths(LONE_SITES):
            with transaction.atomic():
                alone += Site(chance, STOCK).play([strength], CHECKS[-1])
                transaction.set_rollback(True)
        print(f"One player, on each of {LONE_SITES} sites", *report(alone, CHECKS), sep="\n")
        site = Site(random.Random(2), STOCK)
        before = site.puzzle_error()
        together = site.play(strengths(crowd), CHECKS[-1])
    print(f"{crowd:,} players on one site", *report(together, CHECKS), sep="\n")
    print(f"Puzzles' ratings were {before:.0f} from the truth, and end {site.puzzle_error():.0f}.")


if __name__ == "__main__":
    main()
