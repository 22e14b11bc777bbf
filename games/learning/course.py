"""The lessons' names and their order: the newcomer's course, and four for harder puzzles."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach import reasoning_names
from games.engine.topics import COURSE, FURTHER, Topic


class ListedLesson(NamedTuple):
    topic: Topic
    number: int
    """In its own series, as is `total`."""
    total: int
    title: str
    gist: str
    is_done: bool

    @property
    def is_further(self) -> bool:
        return self.topic in FURTHER


def entries(done: Collection[str] = ()) -> list[ListedLesson]:
    return [entry(topic, done) for topic in COURSE]


def further(done: Collection[str] = ()) -> list[ListedLesson]:
    return [entry(topic, done) for topic in FURTHER]


def entry(topic: Topic, done: Collection[str] = ()) -> ListedLesson:
    series = FURTHER if topic in FURTHER else COURSE
    number = series.index(topic) + 1
    return ListedLesson(topic, number, len(series), *_described(topic), topic in done)


def upcoming(done: Collection[str], *, after: ListedLesson | None = None) -> ListedLesson | None:
    """The next that is still to do in the course, or in the series of the one that it follows."""
    series = further(done) if after and after.is_further else entries(done)
    return next((each for each in series[after.number if after else 0 :] if not each.is_done), None)


def _described(topic: Topic) -> tuple[str, str]:
    match topic:
        case Topic.NO_HITS:
            return _("A row that is all grey"), _(
                "When a row has no greens and no yellows, all its letters are out."
            )
        case Topic.ONE_LETTER:
            return _("Changing one letter"), _(
                "When two rows differ in one letter, only that can change the counts."
            )
        case Topic.COUNTING:
            return reasoning_names.of(topic), _(
                "Once known letters explain a row’s greens and yellows, the rest of it is out."
            )
        case Topic.FILLER:
            return _("Filler letters"), _(
                "Letters that are out score nothing, so they can fill a word that tests one letter."
            )
        case Topic.PLACING:
            return _("Moving a letter to place it"), _(
                "A yellow letter is in the wrong place. Move it until it scores green."
            )
        case Topic.REPEATS:
            return reasoning_names.of(topic), _(
                "Each letter of the secret scores once: greens first, then yellows in order."
            )
        case Topic.COMPARING:
            return reasoning_names.of(topic), _(
                "Letters that two rows share add the same to green plus yellow in both."
            )
        case Topic.EITHER_OR:
            return reasoning_names.of(topic), _(
                "Knowing that just one of two letters is in can settle the rest of a row."
            )
        case Topic.ADDING_UP:
            return reasoning_names.of(topic), _(
                "When rows with no letter in common score five together, all other letters are out."
            )
        case Topic.SUPPOSING:
            return reasoning_names.of(topic), _(
                "When you are stuck, suppose something. If it breaks a row, the opposite is true."
            )
