"""The fast clue codes, against the plain rule."""

import random
from itertools import product

import numpy as np
import pytest

from games.engine.rules import RULES, SECRET_WORD, WORD_CODE, Counts
from games.engine.solver.clues import ClueTable, WordList, encode, winning_code
from tests.engine.alphabets import rewritten, several_alphabets

both_games = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def sample():
    """Few letters, so that repeats are the rule; then words of the whole alphabet."""
    chance = random.Random(1)
    crowded = ["".join(chance.choices("abez", k=5)) for _ in range(130)]
    spread = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=5)) for _ in range(60)]
    return sorted({*crowded, *spread, "aaaaa", "geese", "those", "balsa", "float"})


def plain_table(rules, secrets, guesses):
    return [[encode(rules.clue(secret, guess)) for guess in guesses] for secret in secrets]


@both_games
@several_alphabets
def test_the_table_matches_the_plain_rule_on_all_pairs(rules, alphabet):
    words = rewritten(sample(), alphabet)
    table = ClueTable(WordList(rules, words, alphabet), range(len(words)))
    assert table.codes(np.arange(len(words))).tolist() == plain_table(rules, words, words)


@both_games
@pytest.mark.parametrize(("rows", "columns"), [(3, 4), (3, 100), (150, 4)])
@pytest.mark.parametrize("held", [slice(0), slice(2), slice(None, None, -1)], ids=str)
def test_any_part_of_the_table_matches_the_plain_rule(rules, rows, columns, held):
    words, chance = sample(), random.Random(2)
    secrets = chance.sample(range(len(words)), rows)
    guesses = chance.sample(range(len(words)), columns)
    table = ClueTable(WordList(rules, words), secrets)
    table.hold(secrets[held])
    codes = table.codes(np.array(secrets), np.array(guesses))
    expected = plain_table(rules, [words[s] for s in secrets], [words[g] for g in guesses])
    assert codes.tolist() == expected


@both_games
def test_the_most_groups_that_a_candidate_makes_follow_the_plain_rule(rules):
    words, chance = sample(), random.Random(3)
    table = ClueTable(WordList(rules, words), range(len(words)))
    for size in range(2, 17):
        secrets = chance.sample(range(len(words)), size)
        few = [words[secret] for secret in secrets]
        most = max(len({rules.clue(secret, guess) for secret in few}) for guess in few)
        assert table.most_groups(secrets) == most


@both_games
@pytest.mark.parametrize("guess", ["eerie", "zzzzz", "abbae", "qjxkv"])
@several_alphabets
def test_a_guess_from_outside_the_list_is_scored_by_the_plain_rule(rules, guess, alphabet):
    guess, *words = rewritten([guess, *sample()], alphabet)
    expected = [encode(rules.clue(word, guess)) for word in words]
    listed = WordList(rules, words, alphabet)
    assert listed.codes_for(guess).tolist() == expected
    assert listed.codes_for(guess, [5, 9]).tolist() == [expected[5], expected[9]]
    assert listed.codes_for(guess, range(20, 70)).tolist() == expected[20:70]


def test_each_clue_has_a_code_of_its_own_and_a_win_has_the_highest():
    colours = ["".join(each) for each in product("gy-", repeat=5)]
    counts = [Counts(g, y, 5 - g - y) for g in range(6) for y in range(6 - g)]
    for rules, clues in ((SECRET_WORD, colours), (WORD_CODE, counts)):
        codes = {encode(clue) for clue in clues}
        assert len(codes) == len(clues)
        assert max(codes) == winning_code(rules) < 256
