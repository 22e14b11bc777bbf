"""Real words for puzzles, and a check of a puzzle that owes nothing to the engine."""

import random
from functools import cache, reduce

import numpy as np

from games.dictionaries import editions, shipped
from games.engine import puzzles
from games.engine.deduction.steps import Difficulty
from games.models import Game, Puzzle, Role
from tests.playing import make_dictionary


@cache
def answers(language):
    """A shipped language's answers, and its alphabet."""
    words = shipped.find(language)
    found = [word for word, (role, _) in words.words().items() if role == Role.ANSWER]
    return sorted(found), words.alphabet


@cache
def made(grade, seed=0, language="en"):
    words, alphabet = answers(language)
    return puzzles.make(words, Difficulty[grade.upper()], random.Random(seed), alphabet=alphabet)


def strings_that_fit(rows):
    """How many, by trying them all. One letter stands for all those that no row has."""
    letters = [*sorted({letter for word, _ in rows for letter in word}), "?"]
    fits = np.ones((len(letters),) * 5, bool)
    for word, (green, yellow, _) in rows:
        in_place = [np.array([letter == played for letter in letters], np.int8) for played in word]
        fits &= reduce(np.add.outer, in_place) == green
        hits = 0
        for played in set(word):
            is_it = np.array([letter == played for letter in letters], np.int8)
            hits += np.minimum(reduce(np.add.outer, [is_it] * 5), word.count(played))
        fits &= hits == green + yellow
    return int(fits.sum()) + int(np.argwhere(fits)[:2].max(initial=0) == len(letters) - 1)


ROWS = ["elbow", "renal", "ladle", "newer"]
WRONG = ["beach", "bloom", "wench"]


def small_dictionary():
    """Just large enough for puzzles."""
    words = random.Random(0).sample(answers("en")[0], puzzles.LEAST_WORDS)
    return make_dictionary("en", "English", answers={*words, *ROWS, *WRONG, "labor"})


def stock(grade="medium", count=1):
    """Copies of a puzzle whose word is LABOR."""
    digest = editions.current("en").digest
    fields = {"edition_id": digest, "grade": grade, "secret": "labor", "words": " ".join(ROWS)}
    return Puzzle.objects.bulk_create(Puzzle(**fields) for _ in range(count))


def stock_ladder(ratings=range(400, 2601, 40), reasoning="comparing"):
    """Puzzles whose word is LABOR, each with a last row of its own."""
    lexicon = editions.current("en")
    spare = [word for word in lexicon.answers if word not in (*ROWS, *WRONG, "labor")]
    fields = {"edition_id": lexicon.digest, "grade": "easy", "secret": "labor"}
    return Puzzle.objects.bulk_create(
        Puzzle(
            **fields,
            words=" ".join([*ROWS, word]),
            reasoning=reasoning,
            rating=rating,
            first_rating=rating,
        )
        for rating, word in zip(ratings, spare[Puzzle.objects.count() :], strict=False)
    )


def open_next(visitor, grade="medium"):
    return open_by(visitor, "/puzzles/new/", grade=grade)


def open_by(visitor, path, **fields):
    response = visitor.post(path, fields)
    assert response.status_code == 302, response.text
    return Game.objects.get(pk=response.url.split("/")[2])
