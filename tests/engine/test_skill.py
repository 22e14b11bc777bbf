import random
from collections import Counter
from itertools import product

import pytest

from benchmarks import solver_words
from games.engine import marks, skill
from games.engine.alphabets import A_TO_Z
from games.engine.endgame import Endgame
from games.engine.hindsight import Hindsight
from games.engine.rules import RULES, WORD_CODE
from games.engine.word_sets import WordSets
from tests.engine.alphabets import rewritten, several_alphabets
from tests.engine.test_solver_clues import sample


@pytest.fixture(scope="module")
def judge():
    words = solver_words.shipped("en")
    return skill.Judge(WORD_CODE, words.answers, words.everyday, words.accepted)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@several_alphabets
def test_word_sets_split_as_the_plain_rule_does(rules, alphabet):
    words = rewritten(sample(), alphabet)
    sets = WordSets(words)
    for guess in words[::9]:
        groups = map(sets.members, sets.split(rules, guess, sets.everything))
        found = {rules.clue(group[0], guess): len(group) for group in groups}
        assert found == Counter(rules.clue(word, guess) for word in words)


def marked(judge, secret, words):
    rows = judge.rules.rows(secret, words)
    hindsight = Hindsight(secret, rows, A_TO_Z, no_repeats=False)
    return [play.guess.mark for play in marks.plays(judge, secret, hindsight, hard=False)]


def test_a_guess_has_the_same_mark_whatever_clue_it_got(judge):
    for secret in ("stare", "plant", "fuzzy"):
        assert marked(judge, secret, ["stare"]) + marked(judge, secret, ["fuzzy"]) == [
            "best",
            "loose",
        ]


def test_changing_one_letter_of_a_good_opener_is_at_least_good(judge):
    for secret in random.Random(1).sample(judge.sets.words, 15):
        first = WORD_CODE.clue(secret, "crane")
        assert marked(judge, secret, ["crane", "crate"])[1] in ("best", "good"), first


@pytest.mark.parametrize(
    ("given", "won", "score"),
    [
        ("best good loose wasted", True, 63),
        ("best best best best mistake", True, 70),
        ("best best", False, 70),
        ("loose mistake", False, 25),
    ],
)
def test_the_score_is_the_average_mark_with_a_cap(given, won, score):
    assert marks.score(list(map(marks.Mark, given.split())), won=won) == score


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_endgame_tells_apart_as_the_plain_rule_does(rules):
    words, chance = ["".join(each) for each in product("abc", repeat=5)], random.Random(3)
    for size in (2, 3, 4, 5) * 5:
        answers = chance.sample(words, size)
        plain = [w for w in words if len({rules.clue(each, w) for each in answers}) == size]
        assert Endgame(rules, words).telling_apart(answers) == plain
