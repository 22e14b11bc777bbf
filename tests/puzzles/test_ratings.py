import json
import random
import re
import statistics
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F

from accounts import removal
from accounts.models import User
from benchmarks import rating_simulation as simulation
from games.models import Deal, Game, Puzzle, Rating, RatingChange, Source
from games.play.merge_guest import merge_guest
from games.puzzles import estimates, progress
from games.puzzles.estimates import Estimate
from tests.accounts.people import member, sign_in
from tests.playing import SCRIPT, Visitor, make_foreign, statements
from tests.puzzling import WRONG, open_by, open_next, small_dictionary, stock, stock_ladder


@pytest.fixture
def solver(db):
    small_dictionary()
    stock_ladder()
    return Visitor()


def rated(visitor):
    return open_by(visitor, "/puzzles/rated/")


def rating(visitor):
    return int(re.search(r'data-rating="(\d+)"', visitor.get("/puzzles/").text)[1])


def solve(visitor, game=None):
    game = game or rated(visitor)
    visitor.post(game.get_absolute_url(), {"row": game.guesses_used + 1, "word": game.secret})
    return game


def test_a_solve_raises_the_rating_and_the_end_tells_it(solver):
    game = rated(solver)
    first = game.deal.puzzle.rating
    assert abs(first - (1000 - estimates.AIM_BELOW)) < 150
    Game.objects.update(started_at=F("started_at") - timedelta(seconds=125))
    end = solver.guess(game, game.secret).text
    now = rating(solver)
    assert now > 1000
    assert f'data-rating="{now}"' in end
    assert f">+{now - 1000}<" in end
    assert re.search("data-time>2:0[5-9]<", end)
    assert re.search('href="/learn/comparing/" data-reasoning>Comparing two rows', end)
    assert 'action="/puzzles/rated/"' in end
    assert Puzzle.objects.get(pk=game.deal.puzzle_id).rating == first
    assert rated(solver) != game


def test_results_move_a_puzzles_rating_once_the_players_is_not_provisional(solver):
    solve(solver)
    Rating.objects.update(played=10)
    solved, missed = solve(solver), rated(solver)
    solver.give_up(missed)
    moved = dict(Puzzle.objects.values_list("deals", F("rating") - F("first_rating")))
    assert moved[solved.pk] < 0 < moved[missed.pk]


def hint(visitor, game, **fields):
    return visitor.post(f"/games/{game.pk}/hint/", {"step": "fact", **fields}, headers=SCRIPT)


MISSES = {
    "giving up": lambda visitor, game: visitor.give_up(game),
    "a wrong word": lambda visitor, game: visitor.guess(game, WRONG[0]),
    "three wrong words": lambda visitor, game: [visitor.guess(game, word) for word in WRONG],
    "a hint": lambda visitor, game: hint(visitor, game, agreed="1"),
    "a checking assistant": lambda visitor, game: visitor.post(
        f"/games/{game.pk}/assistants/", {"assistant": "check-fit"}
    ),
}


@pytest.mark.parametrize("miss", MISSES)
def test_each_miss_costs_the_same_even_if_the_word_is_then_found(solver, miss):
    game = rated(solver)
    puzzle = Estimate(game.deal.puzzle.rating, game.deal.puzzle.deviation)
    MISSES[miss](solver, game)
    solve(solver, game)
    expected, _ = estimates.after(Estimate(1000.0, Rating().deviation), puzzle, is_solve=False)
    assert rating(solver) == round(expected.value) < 1000


def test_a_typing_slip_and_a_hint_that_was_not_agreed_to_cost_nothing(solver):
    game = rated(solver)
    assert solver.guess(game, "zzzzz").status_code == 422
    assert "your rating falls" in solver.get(f"/games/{game.pk}/hint/").text
    assert "your rating falls" in hint(solver, game).text
    solve(solver, game)
    assert rating(solver) > 1000


def test_the_board_says_when_it_has_become_a_miss(solver):
    game = rated(solver)
    board = solver.board(game)
    assert "Find it first time" in board
    assert "tries left" not in board
    assert "you see the word. <b>Your rating will fall." in board
    assert re.search("will fall, but.*3 tries left", hint(solver, game, agreed="1").text)


def test_leaving_brings_the_same_puzzle_back_in_any_language(solver):
    game = rated(solver)
    make_foreign("sv")
    stock()
    open_next(solver)
    again = solver.post("/puzzles/rated/", headers={"Accept-Language": "sv"})
    assert again.url == game.get_absolute_url()
    assert rating(solver) == 1000


def test_a_repeated_request_counts_once(solver):
    won = solve(solver)
    solver.guess(won, won.secret, row=won.guesses_used + 1)
    solver.give_up(won)
    lost = rated(solver)
    for _ in range(2):
        solver.give_up(lost)
    assert Rating.objects.get().played == RatingChange.objects.count() == 2


def test_nothing_gives_an_open_rated_puzzle_away(solver):
    game = rated(solver)
    puzzle = game.deal.puzzle
    kept = solver.post("/puzzles/keep/").json()
    assert game.get_absolute_url() not in kept["grades"]
    assert not Deal.objects.filter(puzzle=puzzle).exclude(pk=game.pk)
    download = solver.get("/accounts/download/").getvalue().decode()
    for text in (solver.board(game), solver.get("/puzzles/").text, download):
        assert puzzle.token not in text
        assert game.secret not in text.lower()
    assert solver.post(f"/games/{game.pk}/offline/", {"word": game.secret}).status_code == 404
    assert open_by(solver, puzzle.get_absolute_url()).deal.source == Source.RATED

    rows = {"word": [row.word.upper() for row in puzzle.rows]}
    rows |= {name: [getattr(row.clue, name) for row in puzzle.rows] for name in ("green", "yellow")}
    refused = solver.get("/solver/", rows)
    assert (refused.status_code, game.secret in refused.text.lower()) == (409, False)
    solver.give_up(game)
    assert game.secret in solver.get("/solver/", rows).text.lower()


def test_grades_kinds_links_and_kept_puzzles_are_unrated(solver):
    stock(count=2)
    [other] = stock_ladder([2000], "supposing")
    of_kind = solve(solver, open_by(solver, "/puzzles/new/", kind="supposing"))
    assert of_kind.deal.puzzle.reasoning == "supposing"
    assert 'name="kind" value="supposing"' in solver.board(of_kind)
    solve(solver, open_next(solver))
    solve(solver, open_by(solver, Puzzle.objects.first().get_absolute_url()))
    kept = next(iter(solver.post("/puzzles/keep/").json()["grades"]))
    assert "data-time" not in solver.post(f"{kept}offline/", {"gave_up": 1}, headers=SCRIPT).text
    assert not Rating.objects.exists()
    assert Puzzle.objects.get(pk=other.pk).rating == 2000
    assert solver.post("/puzzles/new/", {"kind": "luck"}).status_code == 400


def test_the_next_puzzle_takes_as_many_queries_however_many_were_played(solver):
    solve(solver)
    few = statements(lambda: solver.post("/puzzles/rated/"))
    for _ in range(3):
        solve(solver)
    assert len(statements(lambda: solver.post("/puzzles/rated/"))) == len(few)


def test_a_guests_rating_follows_them_into_an_account_and_goes_with_it(solver):
    member()
    solve(solver)
    solver.give_up(rated(solver))
    before, waiting = rating(solver), rated(solver)
    sign_in(solver)
    assert (rating(solver), rated(solver)) == (before, waiting)
    data = json.loads(solver.get("/accounts/download/").getvalue())
    assert [(round(each["value"]), each["played"]) for each in data["rating"]] == [(before, 2)]
    assert [each["is_solve"] for each in data["rating_changes"]].count(True) == 1
    removal.delete_account(user=User.objects.get())
    assert Rating.objects.count() == RatingChange.objects.count() == 0


def test_signing_in_only_after_a_solve_gains_nothing(solver):
    owner = member()
    owner.give_up(rated(owner))
    before = rating(owner)
    solve(solver)
    waiting = rated(solver)
    sign_in(solver)
    solve(solver, waiting)
    assert (rating(solver), RatingChange.objects.count()) == (before, 1)


def test_a_longer_history_as_a_guest_joins_the_accounts_and_its_misses_stay(solver):
    owner = member()
    missed = rated(owner)
    open_by(solver, missed.deal.puzzle.get_absolute_url())
    owner.give_up(missed)
    for _ in range(3):
        solve(solver)
    as_guest, low = rating(solver), rating(owner)
    sign_in(solver)
    assert low < rating(solver) < as_guest
    history = progress.history(missed.player_id)
    assert (len(history), history[:2], history[-1]) == (5, [1000, low], rating(solver))


@pytest.mark.parametrize(
    ("has_seen_it", "has_missed", "source"),
    [(False, False, "rated"), (True, False, "chosen"), (True, True, "rated")],
)
def test_signing_in_with_a_copy_of_the_open_puzzle(solver, has_seen_it, has_missed, source):
    game, guest = rated(solver), Visitor()
    copy = open_by(guest, game.deal.puzzle.get_absolute_url())
    if has_seen_it:
        guest.give_up(copy)
    if has_missed:
        solver.guess(game, WRONG[0])
    merge_guest(guest_id=copy.player_id, player_id=game.player_id)
    assert Deal.objects.get(pk=game.pk).source == source
    assert Game.objects.filter(pk=copy.pk).exists() == has_seen_it


def test_puzzles_solved_before_ratings_give_a_starting_value(solver):
    expert, quitter = solver, Visitor()
    for puzzle in stock("expert", 5):
        solve(expert, open_by(expert, puzzle.get_absolute_url()))
    quitter.give_up(open_by(quitter, puzzle.get_absolute_url()))
    Puzzle.objects.filter(grade="expert").update(reasoning="")
    migration = import_module("games.migrations.0021_starting_ratings")
    migration.rate(apps, SimpleNamespace(connection=connection))
    assert 1700 < rating(expert) < Puzzle.objects.get(pk=puzzle.pk).rating == 2050
    assert Rating.objects.get().is_provisional
    assert rated(expert).deal.puzzle.rating > 1400


def test_a_weakness_is_judged_against_what_was_expected(solver):
    player_id = solve(solver).player_id
    assert progress.weakest_kind(player_id) is None
    for _ in range(9):
        solve(solver)
    for number, change in enumerate(progress.changes(player_id).select_related("game__deal")):
        # Fewer are solved by supposing, but fewer were expected.
        kind, change.expected, solves = [("repeats", 0.8, 2), ("supposing", 0.2, 1)][number % 2]
        change.is_solve = number // 2 < solves
        change.save()
        Puzzle.objects.filter(pk=change.game.deal.puzzle_id).update(reasoning=kind)
    assert progress.weakest_kind(player_id) == ("repeats", 5, 2, pytest.approx(4))
    RatingChange.objects.update(is_solve=True)
    assert progress.weakest_kind(player_id) is None


def test_every_result_shows_and_is_worth_what_was_not_expected():
    chance = random.Random(0)
    for _ in range(300):
        player = Estimate(chance.uniform(700, 3000), chance.uniform(60, 500))
        puzzle = Estimate(chance.uniform(400, 2600), chance.uniform(40, 150))
        gain, loss = (
            estimates.after(player, puzzle, is_solve=is_solve)[0].value - player.value
            for is_solve in (True, False)
        )
        assert min(gain, -loss) >= 1 - 1e-9
        if min(gain, -loss) > 1.01:
            assert -loss / (gain - loss) == pytest.approx(
                estimates.chance(player, puzzle), abs=0.01
            )


def test_ratings_settle_within_thirty_puzzles_and_put_players_in_order(db):
    small_dictionary()
    careers = simulation.Site(random.Random(0), 220).play([700, 1500, 2300], 30)
    assert simulation.in_order(careers, 30) == 1
    assert statistics.mean(simulation.errors(careers, 30)) < 200
    assert 0.6 < simulation.solved(careers, 10, 30) < 0.9
