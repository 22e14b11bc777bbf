import re

import pytest

from benchmarks import solver_words
from games.coach import chart, skill
from games.engine.solver import Solver
from games.models import Game, Word
from tests.coaching import busy_solver, hooks, prose, review, said, use_up_the_limit
from tests.playing import ANSWERS, MISSES, PLANT_GAME, Visitor, make_dictionary


def turns(response):
    return [prose(html) for html in re.findall(r"<details.*?</details>", response.text, re.S)]


def mistakes(response):
    return dict(re.findall(r'data-turn="(\d+)" data-mistake="(.*?)"', response.text))


def opening(response):
    return prose(re.search(r"data-turning-point.*?>(.*?)</section>", response.text, re.S)[1])


def replay(response):
    part = response.text.partition("data-replay>")[2].partition("</ol>")[0]
    return [prose(html.partition(">")[2]) for html in part.split("<li data-step")[1:]]


@pytest.fixture
def newcomer(db):
    """A player of the whole English dictionary."""
    answers, _, _, everyday = solver_words.shipped("en")
    guesses = {"fumes", "added", "jumpy", "chump"} - set(answers)
    make_dictionary("en", "English", answers=answers, guesses=guesses)
    Word.objects.filter(text__in=everyday).update(mark="everyday")
    return Visitor()


def challenge(visitor, secret, words):
    game = visitor.play(words, secret=secret)
    Game.objects.filter(pk=game.pk).update(purpose="challenge")
    return game


def test_every_row_of_the_rules_pages_game_is_at_least_good_and_says_why(newcomer):
    page = review(newcomer, newcomer.play(PLANT_GAME))
    first, second, third, fourth, fifth, last = turns(page)
    assert hooks(page, "mark") == ["best", "good", "good", "good", "good", "best"]
    assert hooks(page, "skill") == ["87"]
    assert "75 to 89 means sound play" in said(page)
    assert "After row 5 one answer was left, and you played it. Every guess was good" in said(page)
    assert opening(page).startswith("Your best guess: row 1")
    assert "On average STARE cuts the answers from 2," in first
    assert "STORE changes one letter of STARE" in second
    assert "HORDE tests R and E without S and T." in third
    assert "FUMES tests S without T." in fourth
    assert "AWAIT GIANT PLAIT PLANT" in fourth
    assert "Each of the 4 answers left gives PLAIN a different clue." in fifth
    assert "it would need 2.00 guesses to finish, on average, and with its own 1.75." in fifth
    assert "PLANT is the only answer that fits" in last


def test_the_card_the_review_and_the_statistics_agree(newcomer):
    game = newcomer.play(["fuzzy", "stare", "store", "horde", "rodeo", "plant"])
    card, page = newcomer.get(game.get_absolute_url()), review(newcomer, game, with_solver=False)
    found = skill.of(Game.objects.get(pk=game.pk))
    assert hooks(page, "mark") == [row.mark for row in found.marks]
    assert found.verdict.endswith("RODEO was a mistake that you could have seen.")
    assert (found.verdict in said(card), found.verdict in said(page)) == (True, True)
    assert hooks(card, "skill") == hooks(page, "skill") == [str(found.score)]
    assert f"data-scores>{found.score}<" in newcomer.get("/stats/").text


def test_the_review_opens_with_the_costliest_row_and_a_better_everyday_word(newcomer):
    page = review(newcomer, newcomer.play(["stare", "vivid", "plain", "plant"]), with_solver=False)
    better = hooks(page, "better")[0]
    assert opening(page).startswith("Your costliest guess: row 2")
    assert "VIVID repeats V and I" in opening(page)
    assert f"On average {better.upper()} cuts" in opening(page)
    assert better in solver_words.shipped("en").everyday
    again = review(newcomer, newcomer.play(["stare", better, "plant"]), with_solver=False)
    assert hooks(again, "mark")[1] == "best"


def test_guesses_after_the_word_is_pinned_are_marked_down(newcomer):
    game = newcomer.play([*PLANT_GAME[:-1], "plank", "chump", "plant"])
    page = review(newcomer, game, with_solver=False)
    assert hooks(page, "mark")[5:] == ["wasted", "mistake", "best"]
    assert "but you did not play it until row 8." in said(page)
    assert hooks(page, "better")[0] == "plant"


@pytest.mark.parametrize("words", [["plant"], ["stare", "plant"]])
def test_a_lucky_win_is_not_praised(newcomer, words):
    verdict = skill.of(Game.objects.get(pk=newcomer.play(words).pk)).verdict
    assert re.fullmatch(r"A lucky shot: the chance was 1 in [\d,]+\.", verdict)


def test_the_winning_guess_is_not_called_costly(newcomer):
    game = newcomer.play(["crane", "fuzzy"], "secret-word", "fuzzy")
    page = review(newcomer, game, with_solver=False)
    assert hooks(page, "mark") == ["best", "loose"]
    assert not re.search("costliest|Every guess", said(page))


def test_a_guess_as_good_as_the_solvers_is_said_to_be(player):
    games = [player.play(["crank", w, "solar"], "secret-word", "solar") for w in ("polar", "molar")]
    for game in games:
        assert "As good as the solver’s choice." in turns(review(player, game))[1]


def test_the_first_screen_does_not_wait_for_the_solver(player, monkeypatch):
    game = player.play(PLANT_GAME)
    monkeypatch.delattr(Solver, "_ranked")
    page = review(player, game, with_solver=False)
    assert (len(turns(page)), len(hooks(page, "skill")), hooks(page, "grade")) == (6, 1, [])
    assert "data-ask-solver" in page.text


@pytest.mark.parametrize(
    ("words", "kind", "blame"),
    [
        ("stare store horde rodeo", "idle", "already settled every letter of RODEO"),
        ("stare store horde fumes slant", "contradiction", "rows 1, 2 and 4"),
        ("stare store crumb fumes loath", "missed-fact", "Your rows had proved this: O"),
    ],
)
def test_a_mistake_is_named_with_what_could_have_been_seen(newcomer, words, kind, blame):
    guesses = words.split()
    page = review(newcomer, newcomer.play([*guesses, "plant"]), with_solver=False)
    assert mistakes(page)[str(len(guesses))] == kind
    assert blame in turns(page)[-2]
    assert hooks(page, "turning-point") == [min(mistakes(page))]


@pytest.mark.parametrize("secret", ["watch", "hatch", "latch"])
def test_a_needless_gamble_is_a_mistake_whatever_came_of_it(newcomer, secret):
    words = ["crane", "match", "batch", "patch", "latch", "watch"][: 6 - (secret == "latch")]
    page = review(newcomer, newcomer.play(words, "secret-word", secret), with_solver=False)
    assert mistakes(page)["5"] == "gamble"
    assert "With 3 answers left, LATCH could lose the game" in turns(page)[4]
    assert "was a needless gamble." in said(page)
    assert int(*hooks(page, "skill")) <= 75


def test_a_lost_games_replay_says_where_reasoning_runs_out_and_ends_at_the_word(newcomer):
    words = "house about water light money plain sugar fancy jumpy vivid".split()  # noqa: SIM905
    page = review(newcomer, newcomer.play(words, secret="brick"), with_solver=False)
    assert list(mistakes(page)) == ["10"]
    assert "After row 6 one answer was left, but you never played it." in said(page)
    steps = replay(page)
    stuck = next(step for step in steps if step.startswith("Simple reasoning runs out here."))
    assert stuck.endswith("1 answer fits every row so far: BRICK")
    assert steps[-1] == "The word is BRICK."


def test_the_replay_colours_a_tile_when_it_is_proved_and_lists_the_words_left(newcomer):
    game = newcomer.play(PLANT_GAME[:4])
    newcomer.give_up(game)
    page = review(newcomer, game, with_solver=False)
    colours = hooks(page, "colours")
    assert colours[:3] == [".....", "..... .....", "..g.. ..-.."]
    assert colours[-2] == colours[-1] == "-yg-- -y--- ----- -----"
    assert hooks(page, "known")[-2:] == ["..A..", "PLANT"]
    assert replay(page)[-2].endswith("4 answers fit every row so far: AWAIT GIANT PLAIT PLANT")


def test_missing_one_of_two_words_is_not_called_unlucky(player):
    game = player.play(["crank", "solar", "polar", "molar"], "secret-word", "molar")
    assert (
        "As expected The clue left 1; on average this guess leaves 1."
        in turns(review(player, game))[2]
    )


def test_notes_on_copies_that_the_word_does_not_have_are_wrong(newcomer):
    game = newcomer.play(["hello", "added"], secret="model")
    newcomer.note(game, "1.3.yellow", "1.4.yellow", "2.2.yellow", "2.5.yellow")
    newcomer.guess(game, "model")
    text = said(review(newcomer, game, with_solver=False))
    assert re.findall(r"Row (\d), (\w+) letter: you noted", text) == [
        ("1", "fourth"),
        ("2", "second"),
        ("2", "fifth"),
    ]
    assert "The word has only one L, and another L in this row scores for it." in text


def test_the_solvers_game_ends_on_the_secret(player):
    page = review(player, player.play(PLANT_GAME))
    path = re.findall(r'aria-label="([A-Z]{5}):', page.text.split("data-solver-path")[1])
    assert path[-1] == "PLANT"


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
        ("word-code", ["plant"], f"the chance was 1 in {len(ANSWERS)}."),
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
    assert "<li>PSHAW" not in page.text
    assert "PSHAW" not in page.text.partition("data-solver-path")[2]


def test_a_challenges_word_is_among_the_candidates(player):
    page = review(player, challenge(player, "snaky", ["slink", "snaky"]))
    assert f"answers left from {len(ANSWERS) + 1} to" in turns(page)[0]
    assert "<li>SNAKY</li>" in page.text


def test_a_never_suggested_challenge_word_is_counted_but_not_suggested(player):
    game = challenge(
        player, "pshaw", ["stare", "horde", "plain", "crawl", "admin", "fumes", "polar"]
    )
    player.give_up(game)
    page = review(player, game)
    assert hooks(page, "left")[-1] == "1"
    assert "<li>PSHAW" not in page.text
    assert "PSHAW" not in page.text.partition("data-solver-path")[2]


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
        assert "The server is busy" in said(review(player, game))
    assert review(player, game).status_code == 200
    use_up_the_limit(game)
    assert review(player, game).status_code == 429


def test_the_chart_gives_each_tenfold_drop_the_same_height():
    drawn = chart.of([1000, 100, 10, 1], [1000, 1])
    assert [point.y for point in drawn.player.points] == ["10.0%", "34.7%", "59.3%", "84.0%"]
    assert [level.value for level in drawn.levels] == [1, 10, 100, 1000]
    assert chart.of([1], [1, 1]).solver.points[-1].y == "84.0%"
