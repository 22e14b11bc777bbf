"""What is taught next, and how it is noted."""

import random

import pytest

from games.engine import probing
from games.engine.alphabets import A_TO_Z
from games.engine.deduction import Cell, Fact, FactKind, wrong_notes
from games.engine.deduction.facts import Claim
from games.engine.deduction.knowledge import Among
from games.engine.deduction.teaching import Teacher
from games.engine.rules import GREEN, GREY, WORD_CODE, YELLOW
from games.engine.solver import Options
from tests.engine.test_deduction_properties import (
    lessons,
    wide_games,
)
from tests.engine.test_solver import english_solver

CHIME = WORD_CODE.rows("chime", ["rogue", "emcee", "peace", "offal"])
SATIN = WORD_CODE.rows("satin", ["flame", "metro", "audio", "parka", "yahoo"])


@pytest.mark.parametrize("rows", [CHIME, SATIN], ids=["chime", "satin"])
def test_no_fact_is_its_own_reason(rows):
    steps = [step for step, _ in lessons(rows)]
    assert steps
    for step in steps:
        assert not set(step.statements) & set(step.given)


def test_the_rules_pages_game_is_taught_as_the_rules_page_tells_it():
    rows = WORD_CODE.rows("plant", ["stare", "store", "horde", "fumes"])
    s_or_t = Among((Claim("s"), Claim("t")), 1)
    *_, (last, told) = lessons(rows[:3])
    assert (last.among, Fact(FactKind.AT, "a", 2) in told) == (s_or_t, True)
    _, t_is_in = (step for step, _ in lessons(rows, [*told, s_or_t]))
    assert t_is_in.facts == (Fact(FactKind.ELSEWHERE, "t", 1),)


@pytest.mark.parametrize(
    ("secret", "guesses", "among"),
    [
        ("plant", "horde plods", Among((Claim("l"), Claim("p"), Claim("s")), 2)),
        ("giant", "horde adder jazzy bubba", Among((Claim("a", 2), Claim("a", 3)), 1, False)),
        ("plant", "manic malic", Among((Claim("l"), Claim("n", true=False)), 1)),
    ],
)
def test_the_facts_between_certainties(secret, guesses, among):
    rows = WORD_CODE.rows(secret, guesses.split())
    assert among in [step.among for step, _ in lessons(rows)]


def test_a_hunch_is_no_premise_even_if_it_is_right():
    rows = WORD_CODE.rows("plant", ["stare", "store", "horde"])
    teacher = Teacher(rows, {Cell(1, 1): YELLOW, Cell(1, 2): GREEN})
    assert teacher.knowledge.found == ["a"]


def test_noting_each_lesson_ends_with_no_note_that_it_wrote_wrong():
    chance = random.Random(11)
    for secret, rows, _ in wide_games(WORD_CODE, 25):
        tiles = [Cell(n + 1, i) for n in range(len(rows)) for i in range(5)]
        hunches = {tile: chance.choice([GREEN, YELLOW, GREY]) for tile in chance.sample(tiles, 3)}
        notes, told = dict(hunches), []
        for _ in range(80):
            if not (lesson := Teacher(rows, notes, told).lesson()):
                break
            told += lesson.step.statements
            notes = {tile: note for tile, note in (notes | lesson.notes).items() if note}
        assert lesson is None
        wrong = wrong_notes(secret, [row.word for row in rows], notes)
        assert all(hunches.get(each.tile) == each.noted for each in wrong), (secret, rows, wrong)


@pytest.mark.parametrize("hard", [False, True], ids=["standard", "hard"])
def test_whoever_plays_what_the_hints_propose_wins_with_everyday_words(hard):
    solver, options = english_solver(WORD_CODE), Options(hard=hard, familiar=True)
    for secret in random.Random(3).sample(solver.answers, 4):
        rows, told = [], []
        while secret not in (row.word for row in rows):
            told += [each for step, _ in lessons(rows, told) for each in step.statements]
            knowledge = Teacher(rows, {}, told, alphabet=A_TO_Z).knowledge
            probe = probing.propose(solver, rows, knowledge, options)
            assert probe.word in solver.answers or probe.is_urgent
            assert not (WORD_CODE.misfits(probe.word, rows) and (hard or probe.is_try))
            rows += WORD_CODE.rows(secret, [probe.word])
        assert len(rows) <= WORD_CODE.max_guesses
