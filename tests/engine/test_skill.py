import random
from collections import Counter
from statistics import fmean

import pytest

from games.engine import skill
from games.engine.rules import RULES, WORD_CODE
from games.engine.word_sets import WordSets
from tests.engine.alphabets import rewritten, several_alphabets
from tests.engine.test_solver import english_solver
from tests.engine.test_solver_clues import sample


@pytest.fixture(scope="module")
def judge():
    return skill.Judge(WORD_CODE, english_solver(WORD_CODE).answers)


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@several_alphabets
def test_word_sets_split_as_the_plain_rule_does(rules, alphabet):
    words = rewritten(sample(), alphabet)
    sets = WordSets(words)
    for guess in words[::9]:
        groups = map(sets.members, sets.split(rules, guess, sets.everything))
        found = {rules.clue(group[0], guess): len(group) for group in groups}
        assert found == Counter(rules.clue(word, guess) for word in words)


def test_a_guess_is_judged_the_same_whatever_clue_it_got(judge):
    shares = {judge.choices(secret, ["stare"])[0].share for secret in ("stare", "plant", "jumpy")}
    assert len(shares) == 1
    assert shares.pop() > 0.9 > 0.6 > judge.choices("plant", ["fuzzy"])[0].share


def test_a_guess_that_cannot_help_scores_nothing_and_so_does_giving_up(judge):
    choices = judge.choices("plant", ["horde", "rodeo"])
    assert choices[1].share == 0
    assert skill.score(choices) == skill.score(choices[:1], gave_up=True)


def test_words_that_fit_score_far_above_words_at_random(judge):
    chance, answers = random.Random(2), judge.sets.words

    def mean(fits):
        scores = []
        for secret in chance.sample(answers, 10):
            guesses, left = [], answers
            while len(guesses) < 10 and secret not in guesses:
                guesses.append(chance.choice(left if fits else answers))
                left = judge.sets.members(judge.choices(secret, guesses)[-1].after)
            scores.append(skill.score(judge.choices(secret, guesses)))
        return fmean(scores)

    assert 0 < mean(fits=False) + 30 < mean(fits=True) < 100
