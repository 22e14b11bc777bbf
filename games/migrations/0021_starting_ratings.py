"""Rate the puzzles of 1.1.0 by their grades, and start their solvers from what they solved."""

from itertools import groupby
from operator import itemgetter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

BY_GRADE = {"easy": 950, "medium": 1300, "hard": 1650, "expert": 2050}
FIRST, STEP, LATEST = 1000, 160, 40


def starting_value(results: list[Any]) -> float:
    """By Elo's rule. Help and wrong words cost nothing then, so such a solve counts as half."""
    value: float = FIRST
    for _, grade, status, assisted, wrong_words in results[-LATEST:]:
        score = 0 if status != "won" else 0.5 if assisted or wrong_words else 1
        value += STEP * (score - 1 / (1 + 10 ** ((BY_GRADE[grade] - value) / 400)))
    return value


def rate(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    puzzles, deals, ratings = (
        apps.get_model("games", name).objects.using(database)
        for name in ("Puzzle", "Deal", "Rating")
    )
    for grade, value in BY_GRADE.items():
        puzzles.filter(grade=grade, reasoning="").update(rating=value, first_rating=value)
    ended = deals.exclude(game__status="playing").order_by("game__player", "game__played_at")
    rows = ended.values_list(
        "game__player", "puzzle__grade", "game__status", "game__assisted", "wrong_words"
    )
    found = []
    for player_id, group in groupby(rows.iterator(), itemgetter(0)):
        results = list(group)
        if any(status == "won" for _, _, status, _, _ in results):
            found.append(ratings.model(player_id=player_id, value=starting_value(results)))
    ratings.bulk_create(found, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0020_ratings_and_runs")]

    operations = [migrations.RunPython(rate, migrations.RunPython.noop)]
