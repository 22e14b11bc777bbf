import re

import pytest

from tests.playing import stored


def dark_keys(html):
    return re.findall(r'data-key="(\w)" data-colour="(\w+)"', html)


def test_a_note_belongs_to_one_tile_and_is_never_checked(player):
    game = player.play(["stare", "store"])
    assert player.note(game, "1.1.green", "2.5.yellow").status_code == 204
    assert stored(game) == [
        ("stare", ["green", "", "", "", ""]),
        ("store", ["", "", "", "", "yellow"]),
    ]


def test_a_note_is_replaced_repeated_and_removed(player):
    game = player.play(["stare"])
    for colour, expected in [("green",) * 2, ("grey",) * 2, ("grey",) * 2, ("none", "")]:
        player.note(game, f"1.3.{colour}")
        assert stored(game)[0][1][2] == expected


def test_a_key_is_dark_until_its_last_dark_note_is_gone(player):
    game = player.play(["stare", "store"])
    player.note(game, "1.1.grey", "2.1.grey", "1.2.green", "1.3.yellow")
    assert dark_keys(player.board(game)) == [("s", "grey")]
    player.note(game, "1.1.none")
    assert dark_keys(player.board(game)) == [("s", "grey")]
    player.note(game, "2.1.green")
    assert dark_keys(player.board(game)) == []


@pytest.mark.parametrize(
    "bad", ["2.1.green", "0.1.green", "1.0.green", "1.6.green", "1.1.pink", "1.1", "", "١.1.grey"]
)
def test_one_bad_note_refuses_the_whole_request(player, bad):
    game = player.play(["stare"])
    response = player.note(game, "1.1.green", bad)
    assert response.status_code == 400
    assert re.search("has not been played|has no tile 6|The field “note”", response.text)
    assert stored(game) == [("stare", [""] * 5)]


def test_notes_need_a_word_code_game_of_ones_own_that_is_under_way(player, stranger):
    stranger.start()
    for who, game, status in [
        (player, player.play(["stare"], "secret-word"), 400),
        (player, player.play(["plant"]), 409),
        (stranger, player.play(["stare"]), 404),
    ]:
        assert who.note(game, "1.1.green").status_code == status
        assert stored(game)[0][1] == [""] * 5


def test_an_overtaken_request_is_dropped_but_another_browsers_is_not(player):
    game = player.play(["stare"])
    for stamp, colour, expected in [
        ("7.10", "grey", "grey"),
        ("7.9", "green", "grey"),
        ("77.1", "yellow", "yellow"),
        ("nonsense", "green", "green"),
    ]:
        player.post(f"/games/{game.pk}/notes/", {"note": f"1.1.{colour}", "stamp": stamp})
        assert stored(game)[0][1][0] == expected
