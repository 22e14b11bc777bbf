import json
import re

import pytest

from accounts import removal
from accounts.models import User
from games.dictionaries import editions, pruning
from games.models import Course, Dictionary, Edition, Game, Rating, Run, Word
from games.play.merge_guest import merge_guest
from games.puzzles import supply
from tests.accounts.people import member, sign_in
from tests.playing import Visitor
from tests.puzzles.test_ratings import hint, rated, solve
from tests.puzzling import WRONG, open_by, small_dictionary, stock_ladder


@pytest.fixture
def runner(db):
    small_dictionary()
    stock_ladder()
    return Visitor()


def current(visitor, **fields):
    return open_by(visitor, "/puzzles/run/", **fields)


def best(visitor):
    return int(re.search(r'data-best-run="(\d+)"', visitor.get("/puzzles/").text)[1])


def play(visitor, solves, link="/puzzles/run/"):
    """So many solves and a failure. Returns the puzzles, and the run's link."""
    games = [solve(visitor, open_by(visitor, link)) for _ in range(solves)]
    games.append(open_by(visitor, link))
    visitor.give_up(games[-1])
    link = re.search(r'data-link="(/puzzles/run/\w+/)"', visitor.board(games[-1]))[1]
    return [game.deal.puzzle for game in games], link


def test_it_gets_harder_until_a_failure_and_keeps_the_best(runner):
    puzzles, _ = play(runner, 5)
    ratings = [puzzle.rating for puzzle in puzzles]
    assert ratings == sorted(set(ratings))
    assert ratings[0] < 700 < 900 < ratings[-1]
    shorter, _ = play(runner, 1)
    assert not set(shorter) & set(puzzles)
    assert best(runner) == 5
    assert not Rating.objects.exists()


def test_a_run_that_starts_high_has_harder_puzzles_made(db, monkeypatch):
    small_dictionary()
    stock_ladder([1200])
    wanted = []
    monkeypatch.setattr(supply, "restock", lambda *_, rating, reasoning: wanted.append(rating))
    current(Visitor())
    assert wanted == [1200]


def test_it_waits_and_a_stale_button_starts_nothing(runner):
    first = solve(runner, current(runner))
    assert "This run" in runner.board(first)
    second = current(runner, run=first.deal.run_id)
    assert current(runner) == second != first
    assert "you see the word. <b>Your run will end." in runner.board(second)
    runner.give_up(second)
    assert "data-new-best" in runner.board(second)
    assert current(runner, run=first.deal.run_id) == second
    stranger = Visitor()
    current(stranger)
    assert stranger.post("/puzzles/run/", {"run": first.deal.run_id}).status_code == 404


def test_two_wrong_words_are_allowed_and_the_third_ends_it(runner):
    game = current(runner)
    for word in (*WRONG[:2], game.secret):
        end = runner.guess(game, word)
    assert "Your run is over" not in end.text
    game = current(runner)
    for word in WRONG:
        end = runner.guess(game, word)
    assert ("Your run is over" in end.text, best(runner)) == (True, 1)


def test_a_hint_ends_it_and_no_skip_undoes_that(runner):
    game = current(runner)
    assert "your run ends" in hint(runner, game).text
    hint(runner, game, agreed="1")
    assert runner.post(f"/games/{game.pk}/skip/").status_code == 409
    assert "Your run is over" in runner.guess(game, game.secret).text
    assert best(runner) == 0


def test_there_is_one_skip_however_often_it_is_sent(runner):
    first = current(runner)
    assert 'data-action="skip"' in runner.board(first)
    second, again = (open_by(runner, f"/games/{first.pk}/skip/") for _ in range(2))
    runner.give_up(first)
    assert second == again == current(runner) != first
    assert 'data-action="skip"' not in runner.board(second)
    assert runner.post(f"/games/{second.pk}/skip/").status_code == 409
    assert runner.post(f"/games/{rated(runner).pk}/skip/").status_code == 404
    solve(runner, second)
    assert best(runner) == 1


def test_no_link_is_out_before_the_end(runner):
    done = solve(runner, current(runner))
    game = current(runner)
    download = runner.get("/accounts/download/").getvalue().decode()
    kept = runner.post("/puzzles/keep/").text
    for text in (runner.board(done), runner.board(game), runner.get("/puzzles/").text, download):
        assert Course.objects.get().token not in text
        assert game.deal.puzzle.token not in text
    assert str(game.pk) not in kept


def test_a_link_gives_the_same_run_past_its_makers_end_and_sets_no_best(runner):
    puzzles, link = play(runner, 1)
    friend, third = Visitor(), Visitor()
    assert 'data-furthest="1"' in friend.get(link).text
    assert Run.objects.count() == 1
    further, same_link = play(friend, 3, link)
    assert (further[:2], same_link) == (puzzles, link)
    assert play(third, 3, link)[0] == play(runner, 3, link)[0] == further
    assert (best(runner), best(friend)) == (1, 0)
    assert friend.get("/puzzles/run/nothing/").status_code == 404


def test_a_link_outlasts_an_edit_the_makers_games_and_pruning(runner, monkeypatch):
    monkeypatch.setattr(pruning, "GRACE_SECONDS", 0)
    puzzles, link = play(runner, 1)
    with editions.editing(Dictionary.objects.get()):
        Word.objects.filter(text="wench").update(spelling="Wench")
    stock_ladder(range(700, 1200, 100))
    Game.objects.all().delete()
    pruning.prune_editions()
    assert Edition.objects.count() == 2
    theirs, _ = play(Visitor(), 2, link)
    assert theirs[:2] == puzzles
    assert theirs[2].edition_id == editions.current("en").digest != puzzles[0].edition_id


def test_a_link_cannot_show_the_word_of_an_open_rated_puzzle(runner):
    _, link = play(runner, 0)
    friend = Visitor()
    game = rated(friend)
    Course.objects.get().stages.update(puzzle=game.deal.puzzle)
    assert open_by(friend, link) == game


def test_signing_in_replaces_a_puzzle_whose_solution_the_guest_has_seen(runner):
    solve(runner, current(runner))
    game, guest = current(runner), Visitor()
    copy = open_by(guest, game.deal.puzzle.get_absolute_url())
    guest.give_up(copy)
    merge_guest(guest_id=copy.player_id, player_id=game.player_id)
    other = current(runner).deal
    assert (other.stage, other.run.solved) == (2, 1)
    assert other.puzzle != game.deal.puzzle


def test_runs_follow_the_account_into_its_download_and_go_with_it(runner):
    play(member(), 1)
    _, link = play(runner, 2)
    waiting = current(runner).deal.run
    sign_in(runner)
    assert (best(runner), current(runner).deal.run) == (2, waiting)
    runs = json.loads(runner.get("/accounts/download/").getvalue())["runs"]
    assert [(each["solved"], each["link"]) for each in runs][1:] == [(2, link), (0, None)]
    removal.delete_account(user=User.objects.get())
    assert not Run.objects.exists()
    assert removal.prune()["runs that nobody has"] == 3
