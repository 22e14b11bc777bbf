"""The lighter search of hints, and the search of a huge dictionary."""

from dataclasses import replace

import pytest

from benchmarks import solver_words
from games.engine.rules import RULES, SECRET_WORD, WORD_CODE
from games.engine.solver import Options, sampling, solver
from games.engine.solver.lookahead import Lookahead

HINT = Options(effort="quick", familiar=True)


@pytest.fixture(scope="module")
def english():
    return solver_words.shipped("en")


def test_a_quick_hint_is_far_less_work_and_nearly_as_good(english, monkeypatch):
    plays, play = [], Lookahead.play
    monkeypatch.setattr(Lookahead, "play", lambda *args: plays.append(1) or play(*args))
    coach, rows = english.solver(WORD_CODE), WORD_CODE.rows("plant", ["fuzzy"])
    [quick], quick_plays = coach.suggest(rows, HINT, 1), len(plays)
    [live] = coach.suggest(rows, replace(HINT, effort="live"), 1)
    assert quick_plays < (len(plays) - quick_plays) / 2
    assert quick.expected < live.expected + 0.1


def test_the_hard_level_is_never_searched_lightly(english):
    coach, rows = english.solver(SECRET_WORD), SECRET_WORD.rows("watch", ["fuzzy"])
    hard = replace(HINT, hard=True)
    assert coach.suggest(rows, hard, 1) == coach.suggest(rows, replace(hard, effort="live"), 1)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@pytest.mark.parametrize("hard", [False, True])
def test_a_sample_of_a_huge_dictionary_still_finds_the_word(english, monkeypatch, rules, hard):
    for name, value in {"MOST_WORDS": 1000, "_SECRETS": 100, "_PROBES": 300}.items():
        monkeypatch.setattr(sampling, name, value)
    monkeypatch.setattr(solver, "_MOST_GROUPED", 1000)
    coach, played = english.solver(rules), ["fuzzy"]
    while played[-1] != "plant":
        rows = rules.rows("plant", played)
        [best] = coach.suggest(rows, replace(HINT, hard=hard), 1)
        assert sum(best.split.values()) == len(coach.candidates(rows).words)
        assert 1 <= best.expected < 6
        assert not (hard and rules.misfits(best.word, rows))
        played.append(best.word)
        assert len(played) <= rules.max_guesses
