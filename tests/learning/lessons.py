"""A dictionary that is large enough for lessons, and taking one as a player does."""

from functools import cache

from benchmarks import solver_words
from games.dictionaries import editions
from games.engine.lessons import Marking, Topic
from games.engine.rules import COLOUR_NAMES
from games.learning import exercises
from games.models import Role, Word

# Against PLANT, the rows above RODEO have ruled out all its letters.
WITH_AN_IDLE_GUESS = ["stare", "store", "horde", "rodeo", "plant"]


def accept_rodeo(dictionary):
    with editions.editing(dictionary):
        Word.objects.create(dictionary=dictionary, text="rodeo", spelling="rodeo", role=Role.GUESS)


@cache
def some_words():
    return solver_words.shipped("en").answers[::10]


def enlarge(dictionary, role=Role.ANSWER):
    with editions.editing(dictionary):
        words = (Word(dictionary=dictionary, text=w, spelling=w, role=role) for w in some_words())
        Word.objects.bulk_create(words, ignore_conflicts=True)


def lesson_of(topic, language="en"):
    return exercises.lesson(Topic(topic), editions.current(language).digest)


def as_fields(notes):
    named = (f"{row}.{at + 1}.{COLOUR_NAMES.get(c, 'none')}" for (row, at), c in notes.items())
    return {"note": list(named), "check": "on"}


def right(step):
    return as_fields(step.notes) if isinstance(step, Marking) else {"word": step.answer}


def answer(visitor, topic, number, fields, language="en"):
    fields = {"edition": editions.current(language).digest, **fields}
    return visitor.post(f"/learn/{topic}/?step={number}", fields)


def finish(visitor, topic, language="en"):
    steps = lesson_of(topic, language).steps
    return answer(visitor, topic, len(steps), right(steps[-1]), language)
