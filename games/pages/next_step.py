"""The one thing that the start screen suggests to a returning player."""

from collections.abc import Sequence
from typing import Literal, NamedTuple
from uuid import UUID

from games.coach import reasoning_names
from games.groups.mine import Listed
from games.learning import course
from games.learning.done import lessons_done
from games.matches import records
from games.puzzles import progress


class NextStep(NamedTuple):
    kind: Literal["match", "group", "game", "run", "rated", "lesson", "practice"]
    match_game: UUID | None = None
    game: str = ""
    topic: str = ""
    title: str = ""


def choose(
    player_id: int,
    *,
    groups: Sequence[Listed],
    begun: Sequence[str],
    has_record: bool,
    standing: progress.Standing,
) -> NextStep:
    """What others are waiting for, then what was left unfinished, then a way to get better."""
    if match_game := records.under_way(player_id):
        return NextStep("match", match_game=match_game)
    if any(group.waiting for group in groups):
        return NextStep("group")
    if begun:
        return NextStep("game", game=begun[0])
    if standing.run:
        return NextStep("run")
    if standing.has_open_puzzle:
        return NextStep("rated")
    done = lessons_done(player_id)
    if weakness := progress.weakest_kind(player_id):
        topic, title = weakness.kind, reasoning_names.of(weakness.kind)
        return NextStep("practice" if topic in done else "lesson", topic=topic, title=title)
    # The course is not pressed on someone who has managed without it.
    has_started = any(each.is_done for each in course.entries(done))
    is_learning = has_started or not (has_record or standing.has_rating)
    if is_learning and (upcoming := course.upcoming(done)):
        return NextStep("lesson", topic=upcoming.topic, title=upcoming.title)
    return NextStep("rated" if standing.is_provisional else "run")
