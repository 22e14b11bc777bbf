"""What the results of the largest group cost, as a workbook and as CSV.

    python -m benchmarks.results_files [--played ROUNDS] [--small]

It has 500 members and 500 rounds of 60 words, on a fresh SQLite file. Everyone has finished the
latest 60 rounds, which fills every sheet that a workbook can have, or as many as `--played` says.
"""

import argparse
import os
import resource
import tempfile
import time
from typing import TYPE_CHECKING

import django
from django.db import connection

if TYPE_CHECKING:
    from games.models import Member

# Results are read without their games, so none is stored.
_FILL = """
    WITH RECURSIVE words (at) AS (SELECT 1 UNION SELECT at + 1 FROM words WHERE at < %s)
    INSERT INTO games_attempt (round_id, member_id, position, game_id, score)
    SELECT round.id, member.id, at, round.id || '.' || member.id || '.' || at,
        1 + abs(random() %% 6)
    FROM games_round AS round CROSS JOIN games_member AS member CROSS JOIN words
    WHERE number > %s
"""


def make_group(*, size: int, played: int) -> "Member":
    from games.dictionaries import editions
    from games.models import Dictionary, Group, Member, Player, Round
    from games.models.groups import MOST_WORDS

    lexicon = editions.current("en")
    english = Dictionary.objects.get(language="en")
    group = Group.objects.create(name="Largest", kind="word-code", dictionary=english)
    host, *_others = Member.objects.bulk_create(
        Member(group=group, player=Player.objects.create(), nickname=name, nickname_key=name)
        for name in (f"pupil {number}" for number in range(size))
    )
    words = [[word, ""] for word in lexicon.answers[:MOST_WORDS]]
    common = {"group": group, "edition_id": lexicon.digest, "words": words, "size": MOST_WORDS}
    Round.objects.bulk_create(Round(number=n + 1, author=host, **common) for n in range(size))
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        cursor.execute(_FILL, [MOST_WORDS, size - played])
    return host


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--played", type=int, default=60, metavar="ROUNDS")
    parser.add_argument("--small", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(WORDCODE_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="wordcode_site.settings")
        django.setup()
        from games.groups import spreadsheet, workbook
        from wordcode_site.operating import set_up

        set_up.upgrade()
        host = make_group(size=5 if given.small else 500, played=given.played)
        for name, write in (("Workbook", workbook.as_workbook), ("CSV", spreadsheet.as_csv)):
            began = time.process_time()
            size = sum(map(len, write(host, None)))
            print(f"{name}: {time.process_time() - began:.1f} s of processor, {size / 1e6:.1f} MB")
        print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")


if __name__ == "__main__":
    main()
