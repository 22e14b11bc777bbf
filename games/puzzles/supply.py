"""An edition's puzzles, made ahead."""

import random
from collections import Counter
from collections.abc import Mapping

from django.db.models import Count
from django.utils.translation import gettext as _

from games.dictionaries.editions import Lexicon
from games.engine import puzzles
from games.engine.deduction.steps import Difficulty
from games.models import Grade, Puzzle
from games.refusals import Unavailable

AHEAD = 24  # Of each grade, for each player.

_barren: set[tuple[str, Grade]] = set()
"""The editions and grades for which this process has tried in vain."""


def words(lexicon: Lexicon) -> tuple[str, ...]:
    return lexicon.everyday if len(lexicon.everyday) >= puzzles.LEAST_WORDS else lexicon.answers


def is_possible(lexicon: Lexicon) -> bool:
    return len(words(lexicon)) >= puzzles.LEAST_WORDS


def lacking(lexicon: Lexicon, player_id: int | None) -> Counter[Grade]:
    """How many of each grade it would take for the player to have AHEAD to come."""
    unseen = Puzzle.objects.unseen(lexicon.digest, player_id)
    ready = dict(unseen.values_list("grade").annotate(Count("pk")))
    return _hopeful(lexicon, {grade: AHEAD - ready.get(grade, 0) for grade in Grade})


def _hopeful(lexicon: Lexicon, wanted: Mapping[Grade, int]) -> Counter[Grade]:
    return +Counter({g: n for g, n in wanted.items() if (lexicon.digest, g) not in _barren})


def make(lexicon: Lexicon, wanted: Mapping[Grade, int], *, most: int | None = None) -> None:
    """Make and store so many of each grade, but no more than `most` in all."""
    owed = _hopeful(lexicon, wanted)
    chance, fruitless, spared = random.Random(), 0, owed.total() - (most or owed.total())
    while (owed := +owed) and owed.total() > spared:
        if fruitless == puzzles.MOST_ATTEMPTS:
            _barren.update((lexicon.digest, grade) for grade in owed)
            return
        hardest = max(Difficulty[grade.name] for grade in owed)
        made = puzzles.attempt(words(lexicon), hardest, chance, alphabet=lexicon.alphabet)
        fruitless += 1
        if made and owed[grade := Grade[made.grade.name]]:
            rows = " ".join(row.word for row in made.rows)
            Puzzle.objects.create(
                edition_id=lexicon.digest, grade=grade, secret=made.secret, words=rows
            )
            owed[grade] -= 1
            fruitless = 0


def add_one(lexicon: Lexicon, player_id: int | None) -> bool:
    """A step of the work ahead. Says whether there was anything to do."""
    wanted = lacking(lexicon, player_id)
    make(lexicon, wanted, most=1)
    return bool(wanted)


def require_one(lexicon: Lexicon, player_id: int, grade: Grade) -> None:
    """For the player who is quicker than the stock. Others may have made one in the meantime."""
    ready = Puzzle.objects.unseen(lexicon.digest, player_id).filter(grade=grade)
    if not ready.exists():
        make(lexicon, {grade: 1})
    if not ready.exists():
        raise Unavailable(_("This dictionary has too few words for puzzles."))
