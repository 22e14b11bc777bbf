"""Counting the guesses that a dictionary lacks, so that an editor can add the real words."""

from django.db import connection

from games.models import RefusedWord

MOST_PER_LANGUAGE = 2000

_COUNT = """
    INSERT INTO games_refusedword AS refused (language, text, times) VALUES (%s, %s, 1)
    ON CONFLICT (language, text) DO UPDATE SET times = refused.times + 1
    RETURNING times
"""


def count(*, language: str, word: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, [language, word])
        is_new = cursor.fetchone()[0] == 1
    if is_new:
        # The rarest and oldest make way; the newcomer is spared, or a full table could not learn.
        others = RefusedWord.objects.filter(language=language).exclude(text=word)
        surplus = others.order_by("-times", "-pk").values("pk")[MOST_PER_LANGUAGE - 1 :]
        RefusedWord.objects.filter(pk__in=surplus).delete()
