import re

import pytest

from games.coach import chart
from games.models import Game
from tests.coaching import busy_solver, hooks, prose, review, said, use_up_the_limit
from tests.playing import ANSWERS, MISSES, PLANT_GAME, Visitor


def turns(response):
    return [prose(html) for html in re.findall(r"<section.*?</section>", response.text, re.S)]


def challenge(visitor, secret, words):
    game = visitor.play(words, secret=secret)
    Game.objects.filter(pk=game.pk).update(is_challenge=True)
    return game


def test_each_row_has_its_candidates_skill_luck_and_facts(player):
    page = review(player, player.play(PLANT_GAME))
    first, second, _, fourth, fifth, last = turns(page)
    assert "You found it in 6 guesses." in said(page)
    assert f"Answers left: {len(ANSWERS)} →" in first
    assert "A is third. O is not in the word." in second
    assert "AWAIT GIANT PLAIT PLANT" in fourth
    assert "2.00 guesses to finish, on average. The solver needs 1.75." in fifth
    assert "The clue left 1; on average this guess leaves 1." in fifth
    assert "Its choice would have left 1." in fifth
    assert "Best Only one answer was left." in last


def test_the_solvers_game_ends_on_the_secret(player):
    page = review(player, player.play(PLANT_GAME))
    path = re.findall(r'aria-label="([A-Z]{5}):', page.text.split("data-solver-path")[1])
    assert path[-1] == "PLANT"
    assert f"The solver needed {len(path)} guess" in said(page)


def test_equally_good_guesses_get_the_same_grade(player):
    games = [player.play(["crank", w, "solar"], "secret-word", "solar") for w in ("polar", "molar")]
    first, second = (hooks(review(player, game), "grade") for game in games)
    assert first == second
    assert len(first) == 3


def test_wrong_notes_are_named_and_right_ones_are_not(player):
    game = player.play(["stare"])
    player.note(game, "1.1.green", "1.3.green")
    player.guess(game, "plant")
    text = said(review(player, game))
    assert "Row 1, first letter: you noted S as green, but it was grey." in text
    assert "you noted A" not in text


def test_right_notes_are_praised(player):
    game = player.play(["stare"])
    player.note(game, "1.1.grey", "1.3.green")
    player.give_up(game)
    assert "All 2 of your notes were right." in said(review(player, game))


def test_a_game_under_way_gives_nothing_away(player):
    game = player.play(["stare"])
    reply = review(player, game)
    assert (reply.status_code, reply.url, reply.text) == (302, game.get_absolute_url(), "")


def test_another_players_review_is_not_found(player, stranger):
    game = player.win_in(2)
    assert review(stranger, game).status_code == 404
    stranger.start()
    assert review(stranger, game).status_code == 404


@pytest.mark.parametrize(
    ("kind", "words", "verdict"),
    [
        ("word-code", [], "You gave up before your first guess."),
        ("word-code", ["stare"], "You gave up after 1 guess."),
        ("word-code", ["plant"], f"The chance of a win was 1 in {len(ANSWERS)}."),
        ("word-code", MISSES, "It held out against all 10 of your guesses."),
        ("secret-word", MISSES[:6], "It held out against all 6 of your guesses."),
    ],
)
def test_every_ending_has_its_review(player, kind, words, verdict):
    game = player.play(words, kind)
    player.give_up(game)
    page = review(player, game)
    assert verdict in said(page)
    assert len(turns(page)) == len(words)


def test_a_never_suggested_guess_is_graded_but_never_listed(player):
    page = review(player, player.play(["pshaw", "plant"]))
    assert len(hooks(page, "grade")) == 2
    assert page.text.count("PSHAW") == 1  # The player's own row.


def test_a_challenges_word_is_among_the_candidates(player):
    page = review(player, challenge(player, "snaky", ["slink", "snaky"]))
    assert f"Answers left: {len(ANSWERS) + 1} →" in turns(page)[0]
    assert "<li>SNAKY</li>" in page.text


def test_a_never_suggested_challenge_word_is_counted_but_not_suggested(player):
    game = challenge(
        player, "pshaw", ["stare", "horde", "plain", "crawl", "admin", "fumes", "polar"]
    )
    player.give_up(game)
    page = review(player, game)
    assert hooks(page, "left")[-1] == "1"
    assert page.text.count("PSHAW") == 1  # The secret, in the heading.


def test_an_easy_game_is_reviewed_on_the_easy_answers(player):
    page = review(player, player.play(PLANT_GAME, level="easy"))
    assert hooks(page, "left")[3] == "3"


def test_on_the_hard_level_the_solver_plays_only_words_that_fit(player):
    game = player.play(["trace", "cramp", "crazy"], "secret-word", "crazy", level="hard")
    page = review(player, game)
    path = re.findall(r'aria-label="([A-Z]{5}):', page.text.split("data-solver-path")[1])
    rows = game.rules.rows("crazy", map(str.lower, path))
    assert len(rows) > 1
    assert not any(game.rules.misfits(row.word, rows[:n]) for n, row in enumerate(rows))


def test_candidates_have_their_true_spelling(german):
    visitor = Visitor()
    assert "<li>GROẞ</li>" in review(visitor, visitor.play(["apfel", "gross"], secret="gross")).text


def test_reviews_are_rationed(player):
    game = player.win_in(2)
    with busy_solver():
        assert "The solver is busy" in said(review(player, game))
    assert review(player, game).status_code == 200
    use_up_the_limit(game)
    assert review(player, game).status_code == 429


def test_the_chart_gives_each_tenfold_drop_the_same_height():
    drawn = chart.of([1000, 100, 10, 1], [1000, 1])
    assert [point.y for point in drawn.player.points] == ["10.0%", "34.7%", "59.3%", "84.0%"]
    assert [level.value for level in drawn.levels] == [1, 10, 100, 1000]
    assert chart.of([1], [1, 1]).solver.points[-1].y == "84.0%"
