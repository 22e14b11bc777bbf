"""Familiar words are suggested wherever they cost next to nothing."""

from dataclasses import replace

import pytest

from games.engine.rules import RULES, SECRET_WORD, Row
from games.engine.solver import Options, Solver
from tests.engine.test_solver import OLARS, both_games, english_solver, positions
from tests.engine.test_solver_search import brute_force, lookalikes, outcome_of

FAMILIAR = Options(familiar=True)


def test_amyls_makes_way_only_if_asked():
    solver, rows = english_solver(SECRET_WORD), [Row("trace", "-ggy-")]
    plain, familiar = solver.suggest(rows), solver.suggest(rows, FAMILIAR)
    assert "amyls" in [each.word for each in plain]
    assert familiar[0].word in solver.answers
    assert familiar[0].expected == plain[0].expected


def test_a_familiar_word_may_cost_a_little():
    solver, rows = english_solver(SECRET_WORD), [Row("fruit", "--y-y")]
    [best], [familiar] = solver.suggest(rows, count=1), solver.suggest(rows, FAMILIAR, count=1)
    assert best.word not in solver.answers
    assert familiar.word in solver.answers
    assert 0 < familiar.expected - best.expected < 0.05


def test_a_familiar_word_is_found_beyond_the_best_five():
    solver, rows = english_solver(SECRET_WORD), [Row("trace", "-yy-y")]
    assert "pager" not in [each.word for each in solver.suggest(rows)]
    assert solver.best_guess(rows, FAMILIAR) == "pager"


@both_games
def test_the_choice_is_cheap_and_the_same_however_it_is_asked_for(rules):
    solver = english_solver(rules)
    for rows in positions(rules, 30):
        if len(solver.candidates(rows).words) > 40:
            continue
        plain, (first, *others) = solver.suggest(rows), solver.suggest(rows, FAMILIAR)
        assert first.win_chance >= plain[0].win_chance
        assert first.expected < plain[0].expected + 0.05
        assert any(each.is_candidate for each in (first, *others))
        assert solver.suggest(rows, FAMILIAR, count=1) == [first]
        assert solver.compare(rows, "fuzzy", FAMILIAR).best == first


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("aim", ["average", "safe"])
@pytest.mark.parametrize("hard", [False, True], ids=["free", "hard"])
@pytest.mark.parametrize("left", [2, 3, 6])
def test_a_familiar_opener_is_chosen_just_when_brute_force_finds_one(game, aim, hard, left):
    rules, options = replace(RULES[game], max_guesses=left), Options(aim=aim, hard=hard)
    for seed in range(2):
        answers, words = lookalikes(seed)
        solver, truth = Solver(rules, answers, words), brute_force(rules, answers, words, aim, hard)
        total, losses, worst = outcome_of(solver.suggest([], options)[0], len(answers))
        cheap = [
            word
            for word in answers
            if truth[word][0] < total + 0.05 * len(answers) and truth[word][1] <= losses
            if truth[word][2] <= worst or aim == "average"
        ]
        chosen = solver.best_guess([], replace(options, familiar=True))
        assert chosen in cheap if cheap else chosen not in answers


@pytest.mark.parametrize(
    ("aim", "left", "word"),
    [("average", 3, "molar"), ("average", 2, "lymph"), ("safe", 3, "lymph")],
)
def test_a_rare_probe_stays_to_save_a_win_or_the_safest_worst_case(aim, left, word):
    rows = SECRET_WORD.rows("polar", ["quick"] * (6 - left))
    assert (
        Solver(SECRET_WORD, OLARS, ["lymph"]).best_guess(rows, replace(FAMILIAR, aim=aim)) == word
    )


def test_with_only_rare_candidates_the_last_guess_is_still_one_of_them():
    solver = Solver(SECRET_WORD, ["lymph"], OLARS)
    rows = SECRET_WORD.rows("polar", ["altar"] * 5)
    assert [each.word for each in solver.suggest(rows, FAMILIAR)] == OLARS
