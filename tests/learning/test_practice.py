import re

import pytest

from games.learning.practice import MOST_UNFINISHED
from games.models import Game, Purpose
from tests.coaching import hooks, review, said
from tests.learning.lessons import WITH_AN_IDLE_GUESS, accept_rodeo
from tests.playing import MISSES, PLANT_GAME, rig, stored


def ask(visitor, game, rows=None):
    return visitor.post(f"/games/{game.pk}/practice/", {} if rows is None else {"rows": rows})


def practise(visitor, game, rows=None):
    return Game.objects.get(pk=ask(visitor, game, rows).url.split("/")[2])


def offers(visitor, game):
    """For each row of the review, how many rows each of its buttons keeps."""
    turns = re.findall(
        r"<details.*?</details>", review(visitor, game, with_solver=False).text, re.S
    )
    return [[int(n) for n in re.findall(r'name="rows" value="(\d+)"', turn)] for turn in turns]


@pytest.mark.parametrize("kind", ["word-code", "secret-word"])
def test_practice_keeps_the_rows_and_sets_no_record_and_leaves_the_saved_game(player, kind):
    source = player.play(["horde", "fumes", "crank", "plant"], kind)
    saved = player.play(["stare"], kind)
    game = practise(player, source, 2)
    assert (game.purpose, game.kind, game.rows) == (Purpose.PRACTICE, kind, source.rows[:2])
    assert game.secret not in player.board(game).lower()
    assert hooks(player.guess(game, game.secret), "action") == ["practice", "review", "report"]
    assert player.records() == {kind: 4}
    assert re.findall(r'href="/games/([\w-]+)/"', player.get("/").text) == [str(saved.pk)]
    again = practise(player, game)
    assert (again.pk != game.pk, again.rows) == (True, source.rows[:2])


def test_the_secret_is_drawn_from_all_the_answers_that_fitted(player, monkeypatch):
    source, drawn_from = player.play(PLANT_GAME), []
    monkeypatch.setattr("secrets.choice", lambda words: drawn_from.extend(words) or words[0])
    assert practise(player, source, 4).secret == "await"
    assert drawn_from == ["await", "giant", "plait", "plant"]


def test_every_row_of_a_review_offers_practice(player, english):
    accept_rodeo(english)
    with_a_mistake = player.play(WITH_AN_IDLE_GUESS)
    assert offers(player, with_a_mistake) == [[1, 0], [2], [3, 2], [4, 3], [4]]
    assert offers(player, player.play(MISSES[:6], "secret-word"))[-1] == [5]
    given_up = player.play(["stare"])
    player.give_up(given_up)
    assert offers(player, given_up) == [[1, 0]]
    assert practise(player, player.win_in(1), 0).rows == []


def test_only_notes_that_hold_for_every_word_left_are_kept(player):
    source = player.play(PLANT_GAME[:2])
    player.note(source, "1.3.green", "1.1.green", "2.3.grey", "1.2.yellow")
    player.guess(source, "plant")
    first, second = stored(practise(player, source, 2))
    assert (first[1][0], first[1][2], second[1][2]) == ("", "green", "grey")


def test_a_double_click_starts_one_game_and_unfinished_ones_do_not_pile_up(player):
    source, saved = player.win_in(9), player.play(["stare"])
    first = practise(player, source, 1)
    assert practise(player, source, 1) == first
    player.give_up(first)
    begun = [practise(player, source, rows) for rows in range(1, 9)]
    assert set(Game.objects.all()) == {source, saved, first, *begun[-MOST_UNFINISHED:]}


def test_the_level_is_kept(player):
    game = practise(player, player.play(["giant", "plant"], level="hard"), 1)
    assert "Hard level" in player.guess(game, "horde").text


@pytest.mark.parametrize("secret", ["xyzzy", "pshaw"])
def test_a_word_that_is_no_answer_is_never_drawn(player, secret):
    source = player.play(["crazy", "fumes", "snaky", "horde", "slink", "await"], secret=secret)
    player.give_up(source)
    refused = ask(player, source, 6)
    assert (refused.status_code, "No word of the dictionary" in said(refused)) == (409, True)
    assert practise(player, source, 0).secret != secret


def test_where_no_answer_fits_a_rarer_word_is_drawn(player):
    source = player.play(["beats", "seats"], secret="seats")
    assert practise(player, source, 1).secret == "seats"


def test_what_cannot_be_practised_is_refused(player, stranger):
    won, under_way = player.win_in(2), player.play(["stare"])
    longer = player.play(["planet"], "secret-word", secret="planet")
    stranger.start()
    assert ask(stranger, won, 1).status_code == 404
    assert ask(player, under_way, 1).status_code == 409
    assert ask(player, longer, 0).status_code == 400
    assert [ask(player, won, rows).status_code for rows in (2, 3, -1, "x")] == [409, 400, 400, 400]
    assert not Game.objects.filter(purpose=Purpose.PRACTICE).exists()


def test_only_the_rows_played_in_practice_are_scored_and_blamed(player, english):
    accept_rodeo(english)
    source = player.play(["stare", "store", "horde", "rodeo", "fumes", "plain", "plant"])
    before = review(player, source, with_solver=False)
    assert (hooks(before, "mistake"), int(*hooks(before, "skill")) < 90) == (["idle"], True)
    game = rig(ask(player, source, 6).url, "plant")
    assert hooks(player.guess(game, "plant"), "skill") == ["100"]
    after = review(player, game)
    assert (hooks(after, "mistake"), hooks(after, "skill")) == ([], ["100"])
    assert said(after).count("From your earlier game") == 6

    at_once = practise(player, game)
    player.give_up(at_once)
    assert "data-skill" not in player.board(at_once) + review(player, at_once).text
