"""Finding each lesson's words. A recipe is tried with one secret after another."""

import random
from collections.abc import Sequence

from games.engine.lessons import course, further
from games.engine.lessons.pool import Pool
from games.engine.lessons.steps import Lesson
from games.engine.topics import Topic

MOST_WORDS = 6000
MOST_WORK = 100_000
"""Secrets tried, times the words for each. It bounds the search where there is no lesson."""
_RECIPES = course.RECIPES | further.RECIPES


def find(topic: Topic, everyday: Sequence[str], others: Sequence[str] = ()) -> Lesson | None:
    """The same words always give the same lesson. `others` are used only if they are needed."""
    shuffle = random.Random(topic.value).sample
    usual = shuffle(sorted(everyday), min(len(everyday), MOST_WORDS))
    if lesson := _search(topic, Pool(usual)):
        return lesson
    rarer = sorted(set(others) - set(everyday))
    rarer = shuffle(rarer, min(len(rarer), MOST_WORDS - len(usual)))
    return _search(topic, Pool(usual + rarer)) if rarer else None


def _search(topic: Topic, pool: Pool) -> Lesson | None:
    secrets = pool.doubled if topic is Topic.REPEATS else pool.plain
    tried = secrets[: MOST_WORK // max(len(pool.words), 1)]
    return next((lesson for secret in tried for lesson in _RECIPES[topic](secret, pool)), None)
