"""An edition's puzzles: finding one that a player has not seen, and making more ahead."""

import random
import secrets
import time
from collections import Counter
from functools import partial
from typing import NamedTuple

from django.db.models import BooleanField, Count, ExpressionWrapper, F, Q, QuerySet
from django.db.models.functions import Floor
from django.utils.translation import gettext as _

from games import pool
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.engine import ladder, puzzles
from games.engine.deduction.steps import Difficulty
from games.engine.topics import Reasoning
from games.models import Deal, Grade, Puzzle
from games.puzzles import starter
from games.refusals import Unavailable

# How many unseen puzzles a player should have to come.
OF_A_GRADE, OF_A_KIND, ON_A_NEAR_RUNG, ON_ANY_RUNG = 16, 6, 4, 2
MOST_STORED = 20_000
"""Past so many in an edition, one is made only for a player who has seen them all."""
MOST_SECONDS = 10  # Of processor time, in search of one puzzle.
REST_SECONDS = 600  # After such a search has failed.
AS_NEAR = 50
"""A puzzle that is this much further from the wanted rating than the nearest will do as well."""

_IS_GRADED = Q(first_rating__range=ladder.GRADED)


class Sort(NamedTuple):
    """What matters of a puzzle here. In a wish, what is left empty does not matter."""

    rung: int = 0
    grade: str = ""
    """Empty for a puzzle that is too gentle or too hard to be dealt by its grade."""
    reasoning: str = ""

    def admits(self, other: "Sort") -> bool:
        return all(not own or own == its for own, its in zip(self, other, strict=True))

    @property
    def aim(self) -> float:
        if self.reasoning:
            return ladder.TYPICAL[ladder.USUAL_GRADE[Reasoning(self.reasoning)]]
        if self.grade:
            return ladder.TYPICAL[Difficulty[self.grade.upper()]]
        return self.rung + ladder.RUNG / 4


_failed_at: dict[tuple[str, Sort], float] = {}
"""When this process last searched an edition in vain for each sort."""


def words(lexicon: Lexicon) -> tuple[str, ...]:
    return lexicon.everyday if len(lexicon.everyday) >= puzzles.LEAST_WORDS else lexicon.answers


def is_possible(lexicon: Lexicon) -> bool:
    return len(words(lexicon)) >= puzzles.LEAST_WORDS


# Finding


def of_grade(lexicon: Lexicon, player_id: int | None, grade: Grade) -> QuerySet[Puzzle]:
    return _unseen(lexicon, player_id).filter(_IS_GRADED, grade=grade)


def near(
    lexicon: Lexicon, player_id: int | None, rating: float, *, reasoning: str | None = None
) -> Puzzle | None:
    """One of the nearest, however far that is, so that nobody waits while there is any."""
    rated = _unseen(lexicon, player_id).exclude(reasoning="")
    rated = rated.filter(reasoning=reasoning) if reasoning else rated
    above = rated.filter(rating__gte=rating).order_by("rating")[:ON_A_NEAR_RUNG]
    below = rated.filter(rating__lt=rating).order_by("-rating")[:ON_A_NEAR_RUNG]
    if not (gaps := {puzzle: abs(puzzle.rating - rating) for puzzle in (*above, *below)}):
        return None
    return secrets.choice([each for each in gaps if gaps[each] <= min(gaps.values()) + AS_NEAR])


def _unseen(lexicon: Lexicon, player_id: int | None) -> QuerySet[Puzzle]:
    if is_possible(lexicon):
        starter.store(lexicon, words(lexicon))
    # An edition inherits puzzles, which the player may have met before the edit.
    earlier = Deal.objects.of(player_id).exclude(puzzle__edition=lexicon.digest)
    unseen = Puzzle.objects.unseen(lexicon.digest, player_id)
    return unseen.exclude(words__in=earlier.values("puzzle__words"))


# Making, which is for the pool


def make_of_grade(lexicon: Lexicon, player_id: int, grade: Grade) -> None:
    """For the player who is quicker than the stock. Others may have made one in the meantime."""
    if not of_grade(lexicon, player_id, grade).exists():
        _require(lexicon, Sort(grade=grade))


def make_near(
    lexicon: Lexicon, player_id: int, rating: float, reasoning: str | None = None
) -> None:
    """The player is waiting, so the first that a try for that rating gives will do."""
    if not near(lexicon, player_id, rating, reasoning=reasoning):
        wish = Sort(reasoning=reasoning or "")
        aim = min(rating, ladder.TYPICAL[Difficulty.EXPERT])
        # A small dictionary may have no gentle puzzles.
        _require(lexicon, wish, aim=None if reasoning else max(aim, ladder.GRADED[0]))


def _require(lexicon: Lexicon, wish: Sort, *, aim: float | None = None) -> None:
    if not (is_possible(lexicon) and _make(lexicon, Counter([wish]), aim or wish.aim)):
        raise Unavailable(_("This dictionary has too few words for puzzles."))


def _make(lexicon: Lexicon, wishes: Counter[Sort], aim: float) -> bool:
    """Search until the first wish has one. What suits another is kept on the way."""
    chance, first = random.Random(), next(iter(wishes))
    if _is_resting(lexicon, first):
        return False
    until = time.process_time() + MOST_SECONDS
    for _attempt in range(puzzles.MOST_ATTEMPTS):
        if time.process_time() > until:
            break
        if not (made := ladder.attempt(words(lexicon), aim, chance, alphabet=lexicon.alphabet)):
            continue
        rating, reasoning = ladder.assess(made.rows, made.steps)
        grade = Grade[made.grade.name]
        sort = Sort(ladder.rung(rating), grade if ladder.is_graded(rating) else "", reasoning)
        if met := [wish for wish in +wishes if wish.admits(sort)]:
            wishes.subtract(met)
            Puzzle.objects.create(
                edition_id=lexicon.digest,
                grade=grade,
                secret=made.secret,
                words=" ".join(row.word for row in made.rows),
                reasoning=reasoning,
                first_rating=rating,
                rating=rating,
            )
        if first in met:
            return True
    _failed_at[lexicon.digest, first] = time.monotonic()
    return False


def _is_resting(lexicon: Lexicon, wish: Sort) -> bool:
    failed = _failed_at.get((lexicon.digest, wish))
    return failed is not None and time.monotonic() < failed + REST_SECONDS


def assess(puzzle: Puzzle) -> Puzzle:
    """Give one that 1.1.0 stored its own rating and its kind, in place of its grade's."""
    if not puzzle.reasoning:
        lexicon = editions.load(puzzle.edition_id)
        starter.store(lexicon, words(lexicon))  # Afterwards, the edition would seem to have it.
        steps = puzzles.solve(puzzle.rows, alphabet=lexicon.alphabet)
        rating, reasoning = ladder.assess(puzzle.rows, steps)
        first = min(max(rating, ladder.GRADED[0]), ladder.GRADED[1])
        Puzzle.objects.filter(pk=puzzle.pk, reasoning="").update(
            reasoning=reasoning, first_rating=first, rating=F("rating") - F("first_rating") + first
        )
        puzzle.refresh_from_db()
    return puzzle


# Working ahead


def restock(
    lexicon: Lexicon,
    player_id: int | None,
    *,
    rating: float | None = None,
    reasoning: str | None = None,
) -> None:
    """Have what the player may want next made, if there is not enough. Not in a transaction."""
    rung = None if rating is None else ladder.rung(rating)
    if is_possible(lexicon) and (
        lacking(lexicon, player_id, rung, reasoning) or _unassessed(lexicon).exists()
    ):
        key = "puzzles", lexicon.digest, player_id, rung, reasoning
        pool.run_ahead(key, partial(add_one, lexicon, player_id, rung, reasoning))


def add_one(
    lexicon: Lexicon, player_id: int | None, rung: int | None = None, reasoning: str | None = None
) -> bool:
    """A step of the work ahead. Says whether there was anything to do."""
    wishes = lacking(lexicon, player_id, rung, reasoning)
    if wishes and Puzzle.objects.filter(edition=lexicon.digest).count() < MOST_STORED:
        _make(lexicon, wishes, next(iter(wishes)).aim)
    elif old := _unassessed(lexicon).first():
        assess(old)
    else:
        return False
    return True


def lacking(
    lexicon: Lexicon, player_id: int | None, rung: int | None = None, reasoning: str | None = None
) -> Counter[Sort]:
    """How many more of each sort the player should have, the most urgent first."""
    wishes = {Sort(reasoning=reasoning): OF_A_KIND} if reasoning else {}
    if rung is not None:  # More above than below, since a run only climbs.
        rungs = (ladder.rung(rung + ladder.RUNG * step) for step in (0, 1, -1, 2))
        wishes |= {Sort(each): ON_A_NEAR_RUNG for each in rungs}
    wishes |= {Sort(grade=grade): OF_A_GRADE for grade in Grade}
    wishes |= {Sort(each): ON_ANY_RUNG for each in ladder.RUNGS if Sort(each) not in wishes}
    stock = _stock(lexicon, player_id)
    ready = {
        wish: sum(number for sort, number in stock if wish.admits(sort))
        for wish in wishes
        if not _is_resting(lexicon, wish)
    }
    return +Counter(
        {wish: wishes[wish] - ready[wish] for wish in sorted(ready, key=ready.__getitem__)}
    )


def _stock(lexicon: Lexicon, player_id: int | None) -> list[tuple[Sort, int]]:
    labelled = _unseen(lexicon, player_id).annotate(
        step=Floor(F("rating") / ladder.RUNG),
        is_graded=ExpressionWrapper(_IS_GRADED, BooleanField()),
    )
    counts = labelled.values_list("step", "grade", "is_graded", "reasoning").annotate(Count("pk"))
    return [
        (Sort(ladder.rung(step * ladder.RUNG) if kind else 0, grade if is_graded else "", kind), n)
        for step, grade, is_graded, kind, n in counts
    ]


def _unassessed(lexicon: Lexicon) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(edition=lexicon.digest, reasoning="")
