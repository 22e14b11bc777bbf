"""What the recipes of lessons share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from games.engine.deduction.facts import Cell, Fact, FactKind
from games.engine.deduction.knowledge import Statement
from games.engine.lessons.pool import Padding, Pool
from games.engine.lessons.steps import Choosing, Idea, Lesson, Marking, Step
from games.engine.rules import WORD_CODE, score

Recipe = Callable[[str, Pool], Iterator[Lesson]]

MOST_DECOYS = 1500
_SUBTLEST_FIRST = [FactKind.TWICE, FactKind.ONCE, FactKind.AT, FactKind.ELSEWHERE, FactKind.ABSENT]


def marking(idea: Idea, secret: str, words: Sequence[str], places: Iterable[int]) -> Marking:
    """Those tiles of the last word, in their true colours."""
    colours = score(secret, words[-1])
    return Marking(idea, len(words), {Cell(len(words), at): colours[at] for at in places})


def lesson_of(
    secret: str, words: Sequence[str], steps: Sequence[Step], padding: Padding | None = None
) -> Lesson:
    rows = tuple(WORD_CODE.rows(secret, words))
    return Lesson(secret, rows, tuple(steps), len(padding.words) if padding else 0)


def ending_in_the_word(lesson: Lesson, pool: Pool) -> Iterator[Lesson]:
    """Add a last step: the secret, beside two near misses that go against different notes."""
    last = Choosing(Idea.WORD_THAT_FITS, len(lesson.rows), lesson.secret, ())
    draft = replace(lesson, steps=(*lesson.steps, last))
    facts = draft.known()
    played = {row.word for row in lesson.rows}
    decoys: dict[tuple[Statement, ...], str] = {}
    for word in pool.words[:MOST_DECOYS]:
        if word not in played and (broken := tuple(f for f in facts if not f.holds(word))):
            decoys.setdefault(broken, word)
    nearest = sorted(decoys, key=lambda some: (len(some), _subtlety(some[0], lesson)))
    if len(nearest) >= 2:
        last = replace(last, others=(decoys[nearest[0]], decoys[nearest[1]]))
        yield replace(lesson, steps=(*lesson.steps, last))


def _subtlety(broken: Statement, lesson: Lesson) -> int:
    """Lower for a fault that is harder to see."""
    is_noted = broken not in lesson.unnoted
    return _SUBTLEST_FIRST.index(broken.kind) if is_noted and isinstance(broken, Fact) else -1
