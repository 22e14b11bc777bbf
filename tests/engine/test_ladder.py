"""First ratings and kinds, and the starter puzzles that were made with them."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from benchmarks import solver_words
from games.engine import ladder, puzzles
from games.engine.rules import WORD_CODE
from games.engine.topics import Reasoning
from tests.puzzling import made, strings_that_fit
from tests.repeats import more_when_full

shipped = cache(solver_words.shipped)


def starter(language):
    path = solver_words.SHIPPED / language / "starter-puzzles.txt"
    return [line.split() for line in path.read_text(encoding="utf-8").splitlines()]


def assessed(secret, words):
    rows = WORD_CODE.rows(secret, words.split())
    return ladder.assess(rows, puzzles.solve(rows))


def test_the_grades_come_in_order_and_a_gentle_puzzle_before_them():
    graded = [made("easy"), made("medium"), made("hard"), made("expert", 1)]
    ratings = [ladder.assess(each.rows, each.steps).rating for each in graded]
    assert ratings == sorted(ratings)
    assert all(map(ladder.is_graded, ratings))
    assert assessed("hound", "prime pound hired").rating < ladder.GRADED[0]


@pytest.mark.parametrize(("aim", "seed"), [(450, 0), (650, 1), (1000, 2), (1900, 3)])
def test_a_puzzle_for_a_rung_has_one_answer_and_no_spare_row(aim, seed):
    words, chance, puzzle = shipped("en"), random.Random(seed), None
    while not puzzle:
        puzzle = ladder.attempt(words.everyday, aim, chance, alphabet=words.alphabet)
    assert strings_that_fit(puzzle.rows) == 1
    assert puzzles.solve(puzzle.rows) == puzzle.steps
    for spared in puzzle.rows:
        assert strings_that_fit([row for row in puzzle.rows if row != spared]) > 1


@pytest.mark.parametrize("language", solver_words.languages())
def test_a_starter_stock_covers_the_ladder_and_every_kind(language):
    lines, words = starter(language), shipped(language)
    usable = {*words.everyday} & {*words.answers}
    assert all(usable.issuperset(line[3:]) for line in lines), "Run scripts/build-puzzles."
    ratings = sorted(int(line[0]) for line in lines)
    assert {*map(ladder.rung, ratings)} == {*ladder.RUNGS}
    assert max(higher - lower for lower, higher in pairwise(ratings)) < 2 * ladder.RUNG
    assert min(Counter(line[2] for line in lines)[kind] for kind in Reasoning) >= 6


@pytest.mark.parametrize("language", more_when_full(solver_words.languages()))
def test_starter_puzzles_have_one_answer_and_the_rating_that_they_would_get_now(language):
    alphabet = shipped(language).alphabet
    for rating, grade, kind, secret, *words in starter(language)[::-25]:
        rows = WORD_CODE.rows(secret, words)
        steps = puzzles.solve(rows, alphabet=alphabet)
        assert strings_that_fit(rows) == 1
        assert ladder.assess(rows, steps) == (int(rating), kind), "Run scripts/build-puzzles."
        assert max(step.difficulty for step in steps).name.lower() == grade
