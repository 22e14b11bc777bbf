"""What is offered after a mistyped clue."""

import random

import pytest

from games.engine.corrections import corrections, slips
from games.engine.notation import format_row
from games.engine.rules import SECRET_WORD, WORD_CODE, Counts, Row
from games.engine.solver import Options, Solver
from games.engine.solving import examine
from tests.engine.alphabets import rewritten, several_alphabets
from tests.engine.test_solver import OLARS, both_games, english, english_solver


def test_the_true_clue_for_attic_is_offered():
    typed = ["cared=0,2", "stale=1,2", "sneak=0,1", "tilde=0,2"]
    found = examine(english_solver(WORD_CODE), typed, Options())
    offered = {each.changes: each.words for each in found.corrections}
    assert "attic" in offered[((2, Row("stale", Counts(1, 1, 3))),)]
    assert 2 in found.rows_to_check


def test_a_rarer_word_is_told_beside_the_only_answer():
    typed = ["salet=---y-", "drone=--g-g", "choke=--g-g"]
    found = examine(english_solver(SECRET_WORD), typed, Options())
    assert (found.candidates.words, found.rarer, found.corrections) == (("booze",), ("biome",), [])


@both_games
@several_alphabets
def test_corrections_change_the_fewest_rows_and_leave_the_words_they_name(rules, alphabet):
    chance = random.Random(4)
    words = rewritten(chance.sample(english("answers.txt"), 150), alphabet)
    solver, sizes = Solver(rules, words[:100], words, alphabet=alphabet), set()
    for wrong in (1, 2) * 6:
        secret, other, *guesses = chance.sample(words, 8)
        rows = rules.rows(other, guesses[:wrong]) + rules.rows(secret, guesses[wrong:])
        fewest = min(len(rules.misfits(word, rows)) for word in words if word not in guesses)
        if fewest:
            found = corrections(solver, rows)
            assert {len(each.changes) for each in found} == {fewest}
            sizes.add(fewest)
            for each in found:
                mended = [dict(each.changes).get(n, row) for n, row in enumerate(rows, 1)]
                again = examine(solver, map(format_row, mended), Options())
                assert again.candidates == (each.words, each.fallback)
    assert sizes == {1, 2}


def test_a_miss_is_never_corrected_to_a_win():
    assert corrections(Solver(SECRET_WORD, ["polar"], []), [Row("polar", "gggg-")]) == []


def test_a_win_that_an_earlier_row_contradicts_corrects_that_row():
    found = examine(Solver(SECRET_WORD, OLARS, []), ["molar=-ggg-", "polar=ggggg"], Options())
    assert (found.secret, found.contradiction) == (None, (1, 2))
    assert [each.changes for each in found.corrections] == [((1, Row("molar", "-gggg")),)]


@pytest.mark.parametrize(
    ("typed", "true", "size"),
    [
        (Counts(1, 2, 2), Counts(1, 1, 3), 1),
        (Counts(1, 1, 3), Counts(0, 2, 3), 1),
        (Counts(0, 3, 2), Counts(3, 0, 2), 1),
        (Counts(1, 1, 3), Counts(2, 2, 1), 2),
        ("-gy--", "-gg--", 1),
        ("-g---", "--g--", 1),
        ("-g---", "---g-", 2),
        ("-g---", "--y--", 2),
    ],
)
def test_a_slip_is_one_tile_or_one_swap(typed, true, size):
    assert slips(typed, true) == slips(true, typed) == size
