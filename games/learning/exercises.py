"""A lesson's step with the player's answer so far, ready for its page."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from games import pool
from games.dictionaries import editions
from games.engine.deduction import Cell
from games.engine.lessons import Choosing, Idea, Lesson, Marking, Topic, find
from games.engine.lessons.steps import PLAIN, Notes
from games.engine.rules import COLOUR_NAMES, GREEN, GREY, YELLOW
from games.learning.tutor import Tutor
from games.play import board, markup

_NEXT_NOTE = {PLAIN: GREEN, GREEN: YELLOW, YELLOW: GREY, GREY: PLAIN}


class Square(NamedTuple):
    face: str
    place: str
    """Its row and tile as a note names them, such as 2.5."""
    colour: str
    next_colour: str
    is_asked: bool
    is_wrong: bool


class ExerciseRow(NamedTuple):
    line: board.Line
    spoken: str
    squares: list[Square]
    is_new: bool
    darken_label: str
    """For the grey count, if it is a button."""


class Option(NamedTuple):
    word: str
    shown: str
    is_chosen: bool


@dataclass(frozen=True)
class Exercise:
    question: str
    lines: list[ExerciseRow]
    options: list[Option]
    is_right: bool = False
    verdict: str = ""
    """Empty until an answer has been judged."""


@lru_cache(maxsize=256)
def lesson(topic: Topic, digest: str) -> Lesson | None:
    """None if the edition has too few words."""
    return pool.run(partial(_find, topic, digest), owner=object())


def _find(topic: Topic, digest: str) -> Lesson | None:
    lexicon = editions.load(digest)
    return find(topic, lexicon.everyday, lexicon.suggestible)


def begun(tutor: Tutor, notes: Notes | None = None) -> Exercise:
    return Exercise(tutor.question(), _lines(tutor, notes or {}), _options(tutor, ""))


def marked(tutor: Tutor, step: Marking, notes: Notes) -> Exercise:
    wrong = step.first_wrong(notes)
    lines = _lines(tutor, notes, wrong)
    return Exercise(tutor.question(), lines, [], wrong is None, tutor.on_notes(step, wrong))


def chosen(tutor: Tutor, step: Choosing, word: str) -> Exercise:
    lines, options = _lines(tutor, {}), _options(tutor, word)
    verdict = tutor.on_word(step, word)
    return Exercise(tutor.question(), lines, options, word == step.answer, verdict)


def _options(tutor: Tutor, picked: str) -> list[Option]:
    words = tutor.step.options if isinstance(tutor.step, Choosing) else []
    return [Option(word, tutor.alphabet.show(word), word == picked) for word in words]


def _lines(tutor: Tutor, made: Notes, wrong: Cell | None = None) -> list[ExerciseRow]:
    lesson, step = tutor.lesson, tutor.step
    asked = step.notes if isinstance(step, Marking) else {}
    notes = {**lesson.given(tutor.number), **{cell: made.get(cell, PLAIN) for cell in asked}}
    seen = lesson.steps[tutor.number - 2].rows if tutor.number > 1 else 0
    words, can_darken = markup.vocabulary(), step.idea is Idea.ALL_OUT

    def square(cell: Cell, face: str) -> Square:
        note = notes.get(cell, PLAIN)
        colour, next_colour = (COLOUR_NAMES.get(each, "") for each in (note, _NEXT_NOTE[note]))
        place = f"{cell.row}.{cell.position + 1}"
        return Square(face, place, colour, next_colour, cell in asked, cell == wrong)

    return [
        ExerciseRow(
            line,
            spoken=markup.spoken(line, words),
            squares=[square(Cell(line.number, at), face) for at, face in enumerate(line.shown)],
            is_new=line.number > seen,
            darken_label=words["darken"] % {"row": line.number} if can_darken else "",
        )
        for line in board.lines(lesson.rows[: step.rows], tutor.alphabet)
    ]
