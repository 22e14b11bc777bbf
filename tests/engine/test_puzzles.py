import random

import pytest

from games.engine import puzzles
from games.engine.deduction.steps import Difficulty
from games.engine.deduction.teaching import Teacher
from games.engine.rules import WORD_CODE
from tests.puzzling import answers, made, strings_that_fit

GRADES = ["easy", "medium", "hard", "expert"]
CASES = [(grade, seed, "en") for grade in GRADES[:-1] for seed in (0, 1)]
CASES += [("expert", 1, "en"), ("medium", 0, "es")]
every_case = pytest.mark.parametrize(("grade", "seed", "language"), CASES)


def test_the_independent_check_can_tell_one_string_from_several():
    rows = WORD_CODE.rows("bench", ["notch", "neigh", "bleep", "tunic"])
    assert strings_that_fit(rows) == 1
    assert strings_that_fit(rows[:3]) > 1
    assert strings_that_fit(WORD_CODE.rows("bench", ["bencx", "benhc", "bxnch"])) == 1
    assert strings_that_fit(WORD_CODE.rows("bench", ["bencx", "ebnca"])) > 1


@every_case
def test_one_string_fits_and_no_row_can_be_spared(grade, seed, language):
    secret, rows, _ = made(grade, seed, language)
    assert list(rows) == WORD_CODE.rows(secret, [row.word for row in rows])
    assert {secret, *(row.word for row in rows)} <= set(answers(language)[0])
    assert strings_that_fit(rows) == 1
    for spared in rows:
        assert strings_that_fit([row for row in rows if row != spared]) > 1


@every_case
def test_each_step_is_true_has_a_reason_and_rests_on_earlier_ones(grade, seed, language):
    puzzle, said = made(grade, seed, language), set()
    for step in puzzle.steps:
        assert step.statements
        assert all(statement.holds(puzzle.secret) for statement in step.statements)
        assert set(step.given) <= said
        said.update(step.statements)
    placed = {fact.position: fact.letter for fact in said if getattr(fact, "kind", "") == "at"}
    assert "".join(placed[at] for at in range(5)) == puzzle.secret


@every_case
def test_the_grade_is_the_easiest_reasoning_that_will_do(grade, seed, language):
    puzzle, alphabet = made(grade, seed, language), answers(language)[1]
    assert puzzle.grade.name.lower() == grade
    assert puzzles.solve(puzzle.rows, alphabet=alphabet) == puzzle.steps
    if grade == "easy":
        assert max(len(step.rows) for step in puzzle.steps) == 1
    else:
        assert not puzzles.solve(puzzle.rows, Difficulty(puzzle.grade - 1), alphabet=alphabet)


@every_case
def test_hints_lead_all_the_way_to_the_word(grade, seed, language):
    puzzle, told = made(grade, seed, language), []
    for _ in range(len(puzzle.steps) + 1):
        teacher = Teacher(
            puzzle.rows, {}, told, alphabet=answers(language)[1], solution=puzzle.steps
        )
        if lesson := teacher.lesson():
            told += lesson.step.statements
    assert not lesson
    assert "".join(teacher.knowledge.pattern) == puzzle.secret


def test_hints_skip_what_the_player_has_no_more_need_of():
    puzzle = made("medium")
    placed = [fact for step in puzzle.steps for fact in step.facts if fact.kind == "at"]
    assert Teacher(puzzle.rows, {}, placed, solution=puzzle.steps).lesson() is None


def test_words_that_cannot_make_a_puzzle_are_refused():
    alike = [f"aaa{x}{y}" for x in "bcdefghijklmno" for y in "bcdefghijklmno"]
    for words in (answers("en")[0][:100], alike):
        with pytest.raises(puzzles.NoPuzzle):
            puzzles.make(words, Difficulty.EASY, random.Random(0))
