"""What the solver answers, on small lists and on the English dictionary."""

import random
from functools import cache
from pathlib import Path

import pytest

from games.engine.alphabets import A_TO_Z
from games.engine.rules import RULES, SECRET_WORD, WORD_CODE, Counts, Row, has_repeated_letter
from games.engine.solver import Options, Solver, play_all

ENGLISH = Path(__file__).parents[2] / "fixtures" / "words" / "en"
OLARS = ["molar", "polar", "solar"]

both_games = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


@cache
def english(name):
    return sorted(set(map(A_TO_Z.fold, (ENGLISH / name).read_text(encoding="utf-8").split())))


@cache
def english_solver(rules):
    return Solver(rules, english("answers.txt"), english("guesses.txt"))


def positions(rules, count):
    """Rows of seeded games, some way in."""
    chance = random.Random(5)
    for _ in range(count):
        secret, *guesses = chance.sample(english("answers.txt"), 3 if rules.shows_colours else 4)
        yield rules.rows(secret, guesses)


def test_the_worked_game_leaves_four_candidates():
    rows = WORD_CODE.rows("plant", ["stare", "store", "horde", "fumes"])
    found = english_solver(WORD_CODE).candidates(rows)
    assert found == (("await", "giant", "plait", "plant"), False)


@both_games
def test_candidates_are_the_answers_that_fit_even_a_made_up_word(rules):
    rows = rules.rows("geese", ["eeeqz", "xxsxx"])
    fitting = tuple(word for word in english("answers.txt") if not rules.misfits(word, rows))
    assert english_solver(rules).candidates(rows).words == fitting


def test_a_probe_tells_apart_candidates_that_would_be_slow_one_by_one():
    solver, rows = english_solver(SECRET_WORD), [Row("trace", "-ggy-")]
    candidates = solver.candidates(rows).words
    best = solver.suggest(rows)[0]
    assert "cramp" in candidates
    assert "crack" not in candidates
    assert not best.is_candidate
    most = max(len({SECRET_WORD.clue(c, w) for c in candidates}) for w in english("guesses.txt"))
    assert len(best.split) == most


def test_safe_probes_where_average_may_gamble():
    solver = Solver(SECRET_WORD, OLARS, ["lymph"])
    safe = solver.suggest([], Options(aim="safe"))[0]
    average = solver.suggest([], Options(aim="average"))[0]
    assert (safe.word, safe.expected, safe.worst) == ("lymph", 2, 2)
    assert (average.word, average.expected, average.worst) == ("molar", 2, 3)


@pytest.mark.parametrize("aim", ["average", "safe"])
def test_with_two_guesses_left_the_probe_wins_and_the_gamble_may_lose(aim):
    rows = SECRET_WORD.rows("polar", ["quick"] * 4)
    probe, gamble, *_ = Solver(SECRET_WORD, OLARS, ["lymph"]).suggest(rows, Options(aim=aim))
    assert (probe.word, probe.win_chance) == ("lymph", 1)
    assert gamble.win_chance == pytest.approx(2 / 3)


@pytest.mark.parametrize("aim", ["average", "safe"])
def test_the_last_guess_is_never_a_probe(aim):
    rows = SECRET_WORD.rows("polar", ["quick"] * 5)
    found = Solver(SECRET_WORD, OLARS, ["lymph"]).suggest(rows, Options(aim=aim))
    assert [each.word for each in found] == OLARS
    assert found[0].win_chance == pytest.approx(1 / 3)


def test_with_no_guesses_left_there_is_advice_but_no_chance():
    rows = SECRET_WORD.rows("polar", ["quick"] * 7)
    assert Solver(SECRET_WORD, OLARS, ["lymph"]).suggest(rows)[0].win_chance == 0


def test_a_split_counts_the_candidates_behind_each_clue():
    best = Solver(WORD_CODE, OLARS, []).suggest([])[0]
    assert list(best.split.items()) == [(Counts(4, 0, 1), 2), (Counts(5, 0, 0), 1)]


def test_when_no_answer_fits_the_accepted_words_are_used():
    solver, rows = Solver(SECRET_WORD, OLARS, ["favor", "savor"]), [Row("savor", "-gggg")]
    assert solver.candidates(rows) == (("favor",), True)
    assert [each.word for each in solver.suggest(rows)] == ["favor"]


def test_there_is_nothing_to_suggest_when_no_word_fits_or_the_game_is_won():
    solver = Solver(SECRET_WORD, OLARS, [])
    assert solver.candidates([Row("polar", "-----")]) == ((), False)
    assert solver.suggest([Row("polar", "-----")]) == []
    assert solver.best_guess([Row("polar", "ggggg")]) is None


@both_games
def test_in_hard_mode_every_guess_fits_the_clues(rules):
    solver, options = english_solver(rules), Options(hard=True)
    rows = rules.rows("watch", ["cloth", "ratio"])
    assert any(rules.misfits(each.word, rows) for each in solver.suggest(rows))
    assert not any(rules.misfits(each.word, rows) for each in solver.suggest(rows, options))


def test_in_hard_mode_safe_wins_every_english_game():
    solver, options = english_solver(SECRET_WORD), Options(hard=True, familiar=True)
    paths = list(
        play_all(SECRET_WORD, lambda rows: solver.best_guess(rows, options), solver.answers)
    )
    assert max(map(len, paths)) == SECRET_WORD.max_guesses
    for *earlier, secret in paths:
        rows = SECRET_WORD.rows(secret, earlier)
        assert not any(SECRET_WORD.misfits(row.word, rows[:n]) for n, row in enumerate(rows))


def test_in_hard_mode_a_guess_that_is_certain_to_win_is_judged_so():
    solver, options = english_solver(SECRET_WORD), Options(hard=True)
    played, best = solver.compare([Row("scamp", "--y--")], "tared", options)
    assert played.win_chance < best.win_chance == 1
    assert solver.compare([], "scamp", options).played.win_chance == 1


def test_the_easy_level_has_no_candidate_with_a_repeated_letter():
    solver, rows = english_solver(WORD_CODE), WORD_CODE.rows("plant", ["stare", "store"])
    usual = solver.candidates(rows).words
    easy = solver.candidates(rows, Options(easy=True)).words
    assert easy == tuple(word for word in usual if not has_repeated_letter(word)) != usual
    assert sum(solver.suggest(rows, Options(easy=True))[0].split.values()) == len(easy)


@pytest.mark.parametrize("accepted", [["volar"], []])
def test_an_extra_word_is_a_candidate_for_as_long_as_it_fits(accepted):
    solver, options = Solver(SECRET_WORD, OLARS, accepted), Options(extra="volar")
    assert solver.candidates([], options).words == (*OLARS, "volar")
    assert solver.best_guess(SECRET_WORD.rows("volar", OLARS), options) == "volar"
    assert solver.candidates([Row("volar", "-gggg")], options).words == tuple(OLARS)
    assert solver.candidates([]).words == tuple(OLARS)


@both_games
@pytest.mark.parametrize("aim", ["average", "safe"])
def test_suggestions_start_with_the_best_guess_and_include_a_candidate(rules, aim):
    solver, options = english_solver(rules), Options(aim=aim)
    for rows in positions(rules, 20):
        first, *others = solver.suggest(rows, options)
        assert any(each.is_candidate for each in (first, *others))
        assert solver.suggest(rows, options, count=1) == [first]
        assert solver.best_guess(rows, options) == first.word


def test_an_answer_does_not_depend_on_earlier_questions():
    questions = list(positions(WORD_CODE, 12))
    new_solver = english_solver.__wrapped__
    alone = [new_solver(WORD_CODE).suggest(rows) for rows in questions]
    backwards = list(map(new_solver(WORD_CODE).suggest, reversed(questions)))
    assert backwards[::-1] == alone


@both_games
def test_a_wide_open_position_is_played_out(rules):
    solver, rows = english_solver(rules), rules.rows("plant", ["fuzzy", "civic"])
    best = solver.suggest(rows)[0]
    assert sum(best.split.values()) == len(solver.candidates(rows).words) > 500
    assert not best.estimated
    assert 2 < best.expected < best.worst


def test_safe_wins_a_family_of_lookalikes_that_fitting_words_lose():
    family = [word for word in english("answers.txt") if word.endswith("ight")]
    solver = Solver(SECRET_WORD, family, english("guesses.txt"))

    def longest(options):
        paths = play_all(SECRET_WORD, lambda rows: solver.best_guess(rows, options), family)
        return max(map(len, paths))

    in_turn = play_all(SECRET_WORD, lambda rows: solver.candidates(rows).words[0], family)
    assert longest(Options(aim="safe")) <= 3 < SECRET_WORD.max_guesses < max(map(len, in_turn))


@both_games
def test_a_huge_dictionary_gets_estimates(rules):
    chance = random.Random(3)
    words = {"".join(chance.choices("abcdefghijklmnop", k=5)) for _ in range(6000)}
    best = Solver(rules, words, []).suggest([])[0]
    assert best.estimated
    assert sum(best.split.values()) == len(words)
    assert 3 < best.expected < best.worst


@pytest.mark.parametrize("word", ["STARE", "star", "étage", "st4re"])
def test_a_word_that_is_not_folded_is_refused(word):
    with pytest.raises(ValueError, match="five letters"):
        Solver(WORD_CODE, [word], [])
    with pytest.raises(ValueError, match="five letters"):
        Solver(WORD_CODE, OLARS, []).candidates([Row(word, Counts(0, 0, 5))])
