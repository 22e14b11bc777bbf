import random
import re
from statistics import fmean

import pytest

from benchmarks import solver_words
from games.engine.rules import RULES, WORD_CODE
from games.matches.computer import Thinker
from games.models import Bout
from games.models.matches import Strength
from tests.matches.rivals import Rival
from tests.playing import ANSWERS, GUESSES, MISSES, make_foreign


def test_the_strengths_are_as_the_manual_says_and_play_everyday_words():
    words, chance = solver_words.shipped("en"), random.Random(1)
    everyday = set(words.everyday).intersection(words.answers)
    thinker = Thinker(WORD_CODE, sorted(everyday), words.answers, words.accepted)
    for strength, mean, games in zip(Strength, (8, 6.5, 4.8), (150, 150, 15), strict=True):
        secrets = chance.sample(words.answers, games)
        played = {secret: thinker.play(secret, strength, chance) for secret in secrets}
        scores = [len(moves) + 2 * (moves[-1].word != secret) for secret, moves in played.items()]
        assert fmean(scores) == pytest.approx(mean, abs=0.4)
        plain = everyday.intersection(secrets)
        assert {move.word for secret in plain for move in played[secret]} <= everyday


@pytest.mark.parametrize("rules", RULES.values())
@pytest.mark.parametrize("strength", Strength)
def test_each_move_follows_from_its_own_clues_and_its_reasons_are_true(rules, strength):
    thinker = Thinker(rules, ANSWERS[:15], ANSWERS, GUESSES)
    for secret in ANSWERS + GUESSES:
        moves = thinker.play(secret, strength, random.Random(secret))
        rows, chance = rules.rows(secret, (move.word for move in moves)), random.Random(secret)
        assert len({move.word for move in moves}) == len(moves)
        for at, move in enumerate(moves):
            assert move == thinker.choose(rows[:at], strength, chance)
            answers, others = (
                sum(not rules.misfits(word, rows[:at]) for word in words)
                for words in (ANSWERS, GUESSES)
            )
            assert move.fitting == (answers or others)


def test_it_moves_when_the_player_does_and_explains_itself_afterwards(english):
    ann = Rival().make(opponent="novice")
    bout = Bout.objects.get()
    secret = ann.game.secret
    assert bout.computer_secret == secret
    own, *others = [word for word in MISSES if word != secret]
    bout.computer_moves = [[word, 9, [1], False] for word in (*others[:2], secret)]
    bout.save()
    review = f"/matches/{bout.match_id}/1/0/"
    assert ann.rivals() == {"Computer": 0}
    ann.say(own)
    assert ann.rivals() == {"Computer": 1}
    assert not re.search(rf"\b({others[0]}|{secret})\b", ann.everything(), re.IGNORECASE)
    assert ann.get(review).status_code == 404
    ann.say(others[-1], secret)
    assert (ann.winner(), ann.rivals()) == ("Ann", {"Computer": 3})
    assert "It overlooked row 1" in ann.get(review).text
    assert ann.offers() == ["rematch"]
    assert ann.press("rematch").url == ann.game.get_absolute_url()
    ann.give_up(ann.game)
    assert ann.score()["Ann"] == 1


def test_it_is_one_tap_away_and_plays_word_for_word_in_any_alphabet(english):
    assert Rival().make().press("computer").url.startswith("/games/")
    make_foreign("ru")
    ann = Rival().make(format="swap", language="ru", game="secret-word")
    ann.set_word("ЧАЙКА")
    ann.press("computer")
    ann.give_up(ann.game)
    bout = Bout.objects.latest("pk")
    assert bout.computer_moves[-1][0] == "чайка"
    assert ann.score() == {"Ann": 0, "Computer": 1}
