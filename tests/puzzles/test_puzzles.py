import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import limits
from games.dictionaries import editions
from games.engine.rules import WORD_CODE
from games.models import Deal, Game, Grade
from games.play.merge_guest import merge_guest
from games.puzzles import deals, grades
from tests.playing import SCRIPT, Visitor, statements, stored
from tests.puzzling import ROWS, WRONG, open_next, small_dictionary, stock, strings_that_fit


@pytest.fixture
def solver(db):
    small_dictionary()
    return Visitor()


@pytest.fixture
def game(solver):
    stock()
    return open_next(solver)


def message(response):
    return re.search(r"data-message>([^<]*)", response.text)[1]


def solve(visitor, grade="easy", wrong=()):
    stock(grade)
    game = open_next(visitor, grade)
    for word in (*wrong, "labor"):
        response = visitor.guess(game, word)
    return response


def test_a_puzzle_opens_with_its_rows_played_and_its_word_unsaid(solver, game):
    page = solver.board(game)
    assert re.findall(r'data-word="(\w+)"', page) == ROWS
    assert page.count("data-row=") == 5
    assert "labor" not in page.lower()
    assert solver.note(game, "1.4.green").status_code == 204
    assert stored(game)[0] == ("elbow", ["", "", "", "green", ""])


def test_a_wrong_word_is_told_its_row_and_the_third_brings_the_solution(solver, game):
    refused = solver.guess(game, "beach")
    assert refused.status_code == 422
    assert message(refused) == "BEACH does not fit row 1. 2 tries left."
    assert "labor" not in refused.text.lower()
    assert message(solver.guess(game, "beach")).endswith("2 tries left.")
    assert message(solver.guess(game, "zzzzz")) == "ZZZZZ is not in the dictionary."
    assert message(solver.guess(game, "bloom")) == "BLOOM does not fit row 2. 1 try left."
    end = solver.guess(game, "wench")
    assert (end.status_code, message(end)) == (200, "WENCH does not fit row 1.")
    assert 'data-status="lost"' in end.text
    assert re.findall(r'data-known="([^"]*)"', end.text)[-1] == "labor"
    assert [word for word, _ in stored(game)] == ROWS
    assert solver.guess(game, "labor").status_code == 409


def test_giving_up_walks_through_it_without_script_too(solver, game):
    typed = solver.post(game.get_absolute_url(), {"row": 5, "word": "beach"})
    assert (typed.status_code, message(typed)) == (422, "BEACH does not fit row 1. 2 tries left.")
    solver.give_up(game)
    assert re.search(r"<details[^>]* open", solver.board(game))


def test_puzzles_leave_the_saved_game_the_record_and_the_figures_alone(solver):
    saved = solver.play(["beach"], secret="bloom")
    assert "data-clean" in solve(solver).text
    stock("hard")
    open_next(solver, "hard")
    assert solver.records() == {}
    assert re.findall(r'href="/games/([0-9a-f-]{36})/', solver.get("/").text) == [str(saved.pk)]
    assert set(re.findall(r"/games/([0-9a-f-]{36})/", solver.get("/stats/").text)) == {
        str(saved.pk)
    }
    assert grades.solved(saved.player_id) == {"easy": 1, "medium": 0, "hard": 0, "expert": 0}


def test_a_puzzle_is_neither_reviewed_nor_made_a_challenge(solver, game):
    solver.guess(game, "labor")
    assert solver.post(f"/games/{game.pk}/share/").status_code == 409
    assert solver.get(f"/games/{game.pk}/review/").url == game.get_absolute_url()


@pytest.mark.parametrize("step", ["fact", "guess", "dictionary", "count"])
def test_hints_are_the_ladder_whatever_is_asked_for(solver, game, step):
    reply = solver.post(f"/games/{game.pk}/hint/", {"step": step, "agreed": "1"}, headers=SCRIPT)
    assert "data-fact" in reply.text
    assert "labor" not in reply.text.lower()
    assert "data-clean" not in solver.guess(game, "labor").text


def test_the_ladder_ends_by_saying_so(solver, game):
    for _ in range(20):
        reply = solver.post(f"/games/{game.pk}/hint/", {"step": "fact", "agreed": "1"})
    assert "You know every letter and its place." in reply.text


def test_three_clean_solves_suggest_the_next_grade(solver):
    solve(solver, wrong=WRONG[:1])
    assert ["data-suggested" in solve(solver).text for _ in range(3)] == [False, False, True]
    assert 'data-suggested="medium"' in solver.get("/puzzles/").text
    solve(solver, "medium")
    assert "data-suggested" not in solver.get("/puzzles/").text


def test_a_link_gives_a_friend_the_same_puzzle_once(solver, game):
    link, friend = game.deal.puzzle.get_absolute_url(), Visitor()
    assert link in solver.board(game)
    assert "labor" not in friend.get(link).text.lower()
    assert Game.objects.count() == 1
    theirs = friend.post(link).url
    assert theirs != game.get_absolute_url()
    assert friend.post(link).url == theirs
    assert re.findall(r'data-word="(\w+)"', friend.get(theirs).text) == ROWS
    assert friend.get("/puzzles/nothing/").status_code == 404


def test_nobody_is_dealt_a_puzzle_twice_and_one_is_made_when_they_run_out(solver):
    stock("easy", 2)
    dealt = [open_next(solver, "easy").deal.puzzle for _ in range(3)]
    assert len(set(dealt)) == 3
    assert strings_that_fit(dealt[2].rows) == 1
    assert open_next(Visitor(), "easy").deal.puzzle in dealt


def test_a_small_dictionary_says_that_it_has_no_puzzles(player):
    assert "too few words" in player.get("/puzzles/").text
    refused = player.post("/puzzles/new/", {"grade": "easy"})
    assert (refused.status_code, "too few words" in refused.text) == (503, True)
    assert player.post("/puzzles/new/", {"grade": "fiendish"}).status_code == 400


def test_the_page_takes_as_many_queries_however_many_are_solved(solver):
    solve(solver)
    few = statements(lambda: solver.get("/puzzles/"))
    for _ in range(4):
        solve(solver, "hard")
    assert len(statements(lambda: solver.get("/puzzles/"))) == len(few)


def test_signing_in_merges_solves_and_deals_no_puzzle_again(solver, game):
    other = Visitor()
    again = open_next(other)
    for visitor, played in ((solver, game), (other, again)):
        visitor.guess(played, "labor")
    stock("easy")
    lexicon = editions.current("en")
    deals.keep_puzzles(player_id=again.player_id, lexicon=lexicon, wanted={Grade.EASY: 1}, pay=int)
    open_next(solver, "easy")
    merge_guest(guest_id=again.player_id, player_id=game.player_id)
    assert grades.solved(game.player_id)[Grade.MEDIUM] == 1
    assert Deal.objects.of(game.player_id).count() == 4
    assert deals.next_puzzle(player_id=game.player_id, lexicon=lexicon, grade=Grade.EASY) is None


def test_after_signing_in_a_solved_copy_beats_one_under_way(game):
    guest = Visitor()
    solved = open_next(guest)
    guest.guess(solved, "labor")
    merge_guest(guest_id=solved.player_id, player_id=game.player_id)
    assert deals.take_puzzle(player_id=game.player_id, puzzle=game.deal.puzzle) == solved
    assert grades.under_way(game.player_id) == []


def command(*arguments):
    call_command("puzzle", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_command_prints_the_same_puzzles_for_the_same_seed(solver):
    printed = command("--seed=3", "--count=2", "--json")
    assert printed == command("--seed=3", "--count=2", "--json") != command("--seed=4", "--json")
    first, _second = map(json.loads, printed.splitlines())
    rows = WORD_CODE.rows(first["secret"], [row["word"] for row in first["rows"]])
    assert [(row["green"], row["yellow"]) for row in first["rows"]] == [r.clue[:2] for r in rows]
    assert all(step["reason"] and step["text"].endswith(".") for step in first["steps"])
    assert f"The word is {first['secret'].upper()}." in command("--seed=3")


@pytest.mark.parametrize(
    ("argument", "problem"),
    [("--count=0", "1 or more"), ("--language=xx", "no dictionary"), ("--json", "need 150")],
)
def test_the_command_names_what_is_wrong(english, argument, problem):
    with pytest.raises(CommandError, match=problem):
        command(argument)


def test_only_kept_puzzles_come_with_their_word_and_five_at_a_time(solver):
    saved = solver.play(["beach"], secret="wench")
    stock("easy", 9), stock("hard", 2)
    first = solver.post("/puzzles/keep/")
    kept = first.json()
    assert sorted(kept["grades"].values()) == ["easy"] * 8 + ["hard"] * 2
    assert [page.count('data-secret="labor"') for page in kept["pages"].values()] == [2] * 5
    assert "wench" not in first.text.lower()
    rest = solver.post("/puzzles/keep/", {"have": list(kept["pages"])}).json()
    assert {*kept["pages"], *rest["pages"]} == {*kept["grades"]} == {*rest["grades"]}
    assert not rest["is_complete"]
    assert open_next(solver, "hard").get_absolute_url() in kept["grades"]
    assert solver.post(f"/games/{saved.pk}/offline/", {"word": "wench"}).status_code == 404


def test_a_request_with_no_cookie_keeps_no_puzzle_and_an_address_only_so_many(solver, monkeypatch):
    stock("easy", 8)
    monkeypatch.setattr(limits, "PUZZLES_SET_ASIDE", limits.Limit("set-aside", 12, 600))
    first, second = Visitor(), Visitor()
    assert all(each.post("/puzzles/keep/").json()["owner"] for each in (first, second))
    assert not Game.objects.exists()
    assert [each.post("/puzzles/keep/").status_code for each in (first, second)] == [200, 429]
    assert (first.post("/puzzles/keep/").status_code, Game.objects.count()) == (200, 8)


def test_the_download_has_each_puzzle_and_no_word_before_its_end(solver, game):
    solver.guess(game, WRONG[0])
    data = solver.get("/accounts/download/").getvalue().decode()
    [puzzle] = json.loads(data)["puzzles"]
    assert (puzzle["grade"], puzzle["wrong_words"]) == ("medium", [WRONG[0]])
    assert "labor" not in data


def test_offline_play_may_be_sent_twice_and_gets_no_extra_try(solver, game):
    path = f"/games/{game.pk}/offline/"
    assert solver.post(path, {"word": ["beach", "no"]}).status_code == 422
    for words in (["beach"], ["beach", "zzzzz"], ["beach", "zzzzz", "wench", "labor"], ["labor"]):
        assert solver.post(path, {"word": words}, headers=SCRIPT).status_code == 200
    deal = Deal.objects.get()
    assert (deal.game.status, deal.wrong_words) == ("lost", ["beach", "zzzzz", "wench"])
