"""Openers are saved for other processes, and the files can only ever save time."""

import json
from itertools import product

import pytest

from games.engine.rules import SECRET_WORD, WORD_CODE, Row
from games.engine.solver import Options, Solver, openers

OLARS = ["molar", "polar", "solar"]


def opener(folder, accepted=("lymph",), rules=SECRET_WORD, **options):
    return Solver(rules, OLARS, accepted, folder).best_guess([], Options(**options))


def test_another_solver_reads_the_saved_opener(tmp_path):
    assert opener(tmp_path) == "lymph"
    [saved] = tmp_path.iterdir()
    saved.write_text(json.dumps([["solar", [6, 0, 3]]]))
    assert opener(tmp_path) == "solar"


def test_a_saved_opener_serves_only_its_own_words_game_and_aim(tmp_path):
    assert opener(tmp_path) == "lymph"
    assert opener(tmp_path, accepted=["stamp"]) == "stamp"
    assert opener(tmp_path, aim="average") == "molar"
    assert opener(tmp_path, rules=WORD_CODE) == "molar"


def test_the_guess_after_the_solvers_own_opener_is_saved_for_each_clue(tmp_path):
    words = ["".join(letters) for letters in product("abcd", repeat=5)]
    solver, unsaved = Solver(WORD_CODE, words, [], tmp_path), Solver(WORD_CODE, words, [])
    first = solver.suggest([])[0]
    solver.best_guess(WORD_CODE.rows("abcda", ["aaaaa"]))
    assert len(list(tmp_path.iterdir())) == 1
    for clue in list(first.split)[:2]:
        rows = [Row(first.word, clue)]
        searched = unsaved.suggest(rows, count=1)
        assert solver.suggest(rows, count=1) == searched
        assert Solver(WORD_CODE, words, [], tmp_path).suggest(rows, count=1) == searched
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    "damage",
    [
        *["", "[[", "null", "[]", '[["zzzzz", [6, 0, 2]]]', '[["solar", [6]]]', "[1]"],
        *(f'[["solar", [{total}, 0, 2]]]' for total in ("1e999", "NaN", "-6", "6.5", "9" * 400)),
        pytest.param("[" * 100_000, id="nested"),
    ],
)
def test_a_damaged_file_is_computed_again(tmp_path, damage):
    opener(tmp_path)
    [saved] = tmp_path.iterdir()
    whole = saved.read_text()
    saved.write_text(damage)
    assert opener(tmp_path) == "lymph"
    assert saved.read_text() == whole


def test_a_folder_that_cannot_be_made_is_harmless(tmp_path):
    (tmp_path / "file").touch()
    assert opener(tmp_path / "file" / "openers") == "lymph"


def test_the_folder_keeps_a_bounded_number_of_openers(tmp_path, monkeypatch):
    monkeypatch.setattr(openers, "MOST_FILES", 3)
    for letter in "abcde":
        opener(tmp_path, accepted=[letter * 5])
    assert len(list(tmp_path.iterdir())) == 3


def test_memory_keeps_recent_openers_and_lets_the_oldest_go():
    cache, computed = openers.Openers(None, OLARS), []

    def ask(name):
        cache.get(name, lambda: computed.append(name) or [("molar", (6, 0, 3))])

    names = [str(number) for number in range(openers.MOST_IN_MEMORY + 1)]
    for name in [*names, names[-1], names[0]]:
        ask(name)
    assert computed == [*names, names[0]]
