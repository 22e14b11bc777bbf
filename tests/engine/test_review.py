"""Reviews of finished games."""

from statistics import mean

import pytest

from games.engine.review import review
from games.engine.rules import SECRET_WORD, WORD_CODE
from games.engine.solver import Options, Solver
from tests.engine.test_solver import OLARS, english_solver


@pytest.fixture
def olars():
    return Solver(SECRET_WORD, OLARS, ["lymph", "stamp", "quick", "volar"])


@pytest.fixture(scope="module")
def english():
    return english_solver(WORD_CODE)


def test_the_worked_game_is_reviewed_row_by_row(english):
    guesses = ["stare", "store", "horde", "fumes", "plain", "plant"]
    found = review(english, "plant", guesses)
    first, second, *_, probe, last = found.rows
    assert first.before == english.answers
    assert [row.after for row in found.rows[:-1]] == [row.before for row in found.rows[1:]]
    assert probe.before == ("await", "giant", "plait", "plant")
    assert (probe.played.expected, probe.best.expected, probe.guesses_lost) == (2, 1.75, 0.25)
    assert (last.after, last.grade, last.fortune) == (("plant",), "best", "even")
    assert second.grade in {"fair", "poor"}
    assert second.best.word == english.best_guess([first.row], Options(aim="average"))
    assert all("plant" in row.best_after for row in found.rows)


def test_the_solvers_path_is_what_its_hints_would_have_been(english):
    path = review(english, "plant", ["fuzzy"]).solver_path
    assert path[-1].word == "plant"
    for number, row in enumerate(path):
        assert row.word == english.best_guess(path[:number], Options(aim="average"))
    again = review(english, "plant", [row.word for row in path])
    assert {row.grade for row in again.rows} == {"best"}


@pytest.mark.parametrize("guess", ["molar", "polar", "solar", "lymph", "stamp"])
def test_equally_good_guesses_get_the_same_grade(olars, guess):
    [row] = review(olars, "polar", [guess]).rows
    assert (row.grade, row.guesses_lost) == ("best", 0)


def test_guesses_that_split_alike_get_the_same_figure(english):
    rows = WORD_CODE.rows("plant", ["stare", "store"])
    # No candidate here has an O or a J, so these two words give the same clues.
    with_o, with_j = (english.compare(rows, word).played for word in ("doing", "djing"))
    assert with_o.split == with_j.split
    assert with_o.expected == with_j.expected


def test_a_guess_better_than_the_solvers_is_not_marked_down():
    family = ["batch", "catch", "hatch", "latch", "match", "patch"]
    [row] = review(Solver(SECRET_WORD, family, []), "patch", ["blimp"]).rows
    assert row.played.expected < row.best.expected
    assert (row.grade, row.guesses_lost) == ("best", 0)


def test_a_guess_that_tells_nothing_costs_one_whole_guess(olars):
    [row] = review(olars, "polar", ["quick"]).rows
    assert (row.grade, row.guesses_lost, row.fortune) == ("poor", 1, "even")


def test_a_probe_with_the_last_guess_is_poor(olars):
    last = review(olars, "polar", [*["quick"] * 5, "lymph"]).rows[-1]
    assert (last.guesses_lost, last.grade) == (0, "poor")


def test_of_equal_averages_the_one_that_may_lose_is_poor(olars):
    gamble, probe = (
        review(olars, "polar", [*["quick"] * 4, word]).rows[-1] for word in ("molar", "lymph")
    )
    assert (gamble.guesses_lost, gamble.grade, gamble.best.win_chance) == (0, "poor", 1)
    assert probe.grade == "best"


def test_the_secret_changes_luck_but_never_skill(olars):
    won, missed, also_missed = (review(olars, secret, ["molar"]).rows[0] for secret in OLARS)
    assert won.played == missed.played
    assert (won.fortune, len(won.after), len(missed.after)) == ("lucky", 1, 2)
    assert missed.luck < 0.5
    assert mean([won.luck, missed.luck, also_missed.luck]) == pytest.approx(0.5)
    assert missed.expected_after == pytest.approx(5 / 3)


def test_a_challenges_guess_only_word_is_a_candidate(olars):
    found = review(olars, "volar", ["lymph", "volar"])
    assert found.rows[0].before == (*OLARS, "volar")
    assert found.solver_path[-1].word == "volar"


def test_a_word_that_is_never_suggested_appears_only_as_the_players_own():
    [row] = review(Solver(SECRET_WORD, OLARS, []), "polar", ["lymph"]).rows
    assert row.played.word == "lymph"
    assert row.best.word in OLARS


def test_a_game_given_up_at_once_still_shows_the_solvers_path(olars):
    found = review(olars, "solar", [])
    assert found.rows == ()
    assert found.solver_path[-1].word == "solar"


def test_in_hard_mode_the_solver_keeps_to_the_clues(olars):
    path = review(olars, "solar", ["molar"], Options(aim="average", hard=True)).solver_path
    assert not any(SECRET_WORD.misfits(row.word, path[:n]) for n, row in enumerate(path))
