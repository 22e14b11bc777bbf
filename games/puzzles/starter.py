"""The puzzles with which an edition starts, so that its first player need not wait for one.

They are those that were shipped with its language and those of its earlier editions, as far as
it still has their words.
"""

from collections.abc import Collection, Iterator

from django.conf import settings
from django.utils.crypto import salted_hmac

from games.dictionaries.editions import Lexicon
from games.models import Puzzle

MOST_INHERITED = 300


def store(lexicon: Lexicon, words: Collection[str]) -> None:
    """It does nothing once the edition has a puzzle with a rating of its own."""
    if Puzzle.objects.filter(edition=lexicon.digest).exclude(reasoning="").exists():
        return
    usable, found = set(words), {}
    for puzzle in (*_shipped(lexicon.language), *_inherited(lexicon)):
        if usable.issuperset([puzzle.secret, *puzzle.words.split()]):
            # Two requests may do this at once. With equal tokens, the second adds nothing.
            named = f"{lexicon.digest} {puzzle.secret} {puzzle.words}"
            puzzle.token = salted_hmac("starter", named, algorithm="sha256").hexdigest()[:20]
            puzzle.edition_id = lexicon.digest
            found[puzzle.token] = puzzle
    Puzzle.objects.bulk_create([found[token] for token in sorted(found)], ignore_conflicts=True)


def _shipped(language: str) -> Iterator[Puzzle]:
    path = settings.WORDS_DIR / language / "starter-puzzles.txt"
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        rating, grade, reasoning, secret, words = line.split(maxsplit=4)
        yield Puzzle(
            grade=grade,
            secret=secret,
            words=words,
            reasoning=reasoning,
            first_rating=int(rating),
            rating=int(rating),
        )


def _inherited(lexicon: Lexicon) -> list[Puzzle]:
    """With the ratings that results have given them. The newest comes last."""
    earlier = Puzzle.objects.filter(edition__language=lexicon.language).exclude(reasoning="")
    fields = "grade", "secret", "words", "reasoning", "first_rating", "rating", "deviation"
    newest = earlier.order_by("-pk").values(*fields)[:MOST_INHERITED]
    return [Puzzle(**each) for each in reversed(list(newest))]
