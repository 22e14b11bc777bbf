"""The six lessons: their names and their order."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.topics import Topic


class ListedLesson(NamedTuple):
    topic: Topic
    number: int
    title: str
    gist: str
    is_done: bool


def entries(done: Collection[str] = ()) -> list[ListedLesson]:
    return [entry(topic, done) for topic in Topic]


def entry(topic: Topic, done: Collection[str] = ()) -> ListedLesson:
    return ListedLesson(topic, list(Topic).index(topic) + 1, *_described(topic), topic in done)


def upcoming(done: Collection[str], *, after: int = 0) -> ListedLesson | None:
    """The first lesson past that number that is still to do."""
    return next((each for each in entries(done)[after:] if not each.is_done), None)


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
            return _("Counting what is accounted for"), _(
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
            return _("Repeated letters"), _(
                "Each letter of the secret scores once: greens first, then yellows in order."
            )
