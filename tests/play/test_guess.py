import re
import uuid

import pytest

from games.models import Game, RefusedWord
from tests.playing import MISSES, PLANT_GAME, Visitor, stored


def counts(html):
    return [int(number) for number in re.findall(r'data-count="\w+">(\d)<', html)]


def colours(html, hook):
    return re.findall(rf'data-{hook}(?:="(\w+)")? data-colour="(\w+)"', html)


def test_word_code_answers_with_counts_and_colours_nothing(player):
    response = player.guess(player.start(), "stare")
    assert counts(response.text) == [1, 1, 3]
    assert "colour" not in response.text


def test_secret_word_colours_the_tiles_and_each_key_with_its_best(player):
    game = player.play(["taste"], "secret-word")
    html = player.guess(game, "stare").text
    assert [c for _, c in colours(html, "tile")] == ["grey", "yellow", "green", "grey", "grey"]
    expected = {"a": "green", "t": "yellow", "s": "grey", "r": "grey", "e": "grey"}
    assert dict(colours(html, "key")) == expected


def test_five_greens_win(player):
    game = player.play(PLANT_GAME)
    assert (game.status, game.guesses_used) == ("won", 6)
    assert "Solved in 6 guesses" in player.board(game)


@pytest.mark.parametrize(("kind", "allowed"), [("word-code", 10), ("secret-word", 6)])
def test_the_last_guess_can_win_or_lose(player, kind, allowed):
    assert player.win_in(allowed, kind).status == "won"
    lost = player.play(MISSES[:allowed], kind)
    assert lost.status == "lost"
    assert 'data-secret="plant"' in player.board(lost)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("qqqqq", "QQQQQ is not in the dictionary."),
        ("sta", "A word has five letters."),
        ("", "A word has five letters."),
        ("stares", "A word has five letters."),
        ("STARE", "You have already played STARE."),
        ("<b>ab", "Use only the letters A to Z."),
        ("__a_t", "Use only the letters A to Z."),
    ],
)
def test_a_refused_word_is_explained_and_costs_nothing(player, word, message):
    game = player.play(["stare"])
    response = player.guess(game, word)
    assert response.status_code == 422
    assert message in response.text
    assert len(stored(game)) == 1


def test_only_unknown_words_are_counted_for_the_editors(player):
    game = player.play(["stare"])
    for word in ("qqqqq", "QQQQQ", "sta", "stare"):
        player.guess(game, word)
    counted = RefusedWord.objects.values_list("language", "text", "times")
    assert list(counted) == [("en", "qqqqq", 2)]


def test_any_accepted_word_may_be_played_in_any_case(player):
    game = player.play([" FUMES ", "pshaw", "Éerie"])
    assert [word for word, _ in stored(game)] == ["fumes", "pshaw", "eerie"]


def test_an_identical_retry_succeeds_and_changes_nothing(player):
    game = player.play(["stare", "plant"])
    for row, word in [(1, "stare"), (2, "plant")]:
        assert player.guess(game, word, row).status_code == 200
    assert Game.objects.get().played_at == game.played_at


@pytest.mark.parametrize("row", [1, 3])
def test_a_guess_out_of_turn_gets_the_current_board(player, row):
    game = player.play(["stare"])
    response = player.guess(game, "store", row)
    assert response.status_code == 409
    assert 'data-word="stare"' in response.text
    assert len(stored(game)) == 1


def test_a_finished_game_takes_no_guess(player):
    game = player.play(MISSES)
    response = player.guess(game, "plant")
    assert response.status_code == 409
    assert "This game is over." in response.text
    assert Game.objects.get().status == "lost"


@pytest.mark.parametrize(
    "data",
    [
        {"word": "stare"},
        {"word": "stare", "row": "one"},
        {"word": "stare", "row": "-1"},
        {"word": "stare", "row": "9" * 5000},
        {"word": "s\0are", "row": "1"},
        {"word": "a" * 101, "row": "1"},
    ],
)
def test_a_malformed_guess_names_its_field(player, data):
    game = player.start()
    response = player.post(game.get_absolute_url(), data)
    assert response.status_code == 400
    assert re.search("The field “(row|word)” is wrong", response.text)
    assert stored(game) == []


def test_an_oversized_guess_is_refused_with_the_limit(player):
    game = player.start()
    response = player.guess(game, "a" * 70_000)
    assert response.status_code == 413
    assert "64 KB" in response.text


def test_a_guess_is_an_ordinary_form(player):
    url = player.start().get_absolute_url()
    assert player.post(url, {"row": 1, "word": "stare"}).url == url
    refused = player.post(url, {"row": 2, "word": '"><i>'})
    assert refused.status_code == 422
    assert 'value="&quot;&gt;&lt;i&gt;"' in refused.text
    assert 'name="row" value="2"' in refused.text


def test_another_players_game_looks_like_no_game(player, stranger):
    game = player.start()
    stranger.start()
    nothing = stranger.get(f"/games/{uuid.uuid4()}/")
    for outsider in (stranger, Visitor()):
        assert outsider.guess(game, "stare").status_code == 404
        assert outsider.give_up(game).status_code == 404
        assert outsider.board(game) == nothing.text
    assert stored(game) == []


def test_giving_up_shows_the_word_and_cannot_undo_a_win(player):
    game = player.play(["stare"])
    assert player.give_up(game).status_code == player.give_up(game).status_code == 302
    assert 'data-status="given-up"' in player.board(game)
    assert 'data-secret="plant"' in player.board(game)
    won = player.win_in(2)
    assert player.give_up(won).status_code == 409
    assert Game.objects.get(pk=won.pk).status == "won"
