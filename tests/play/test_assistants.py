import re

from games.models import Game
from tests.playing import SCRIPT, rig, stored


def switch_on(player, game, *assistants):
    return player.post(f"/games/{game.pk}/assistants/", {"assistant": assistants}, headers=SCRIPT)


def flagged(html):
    return re.findall(r'data-word="(\w+)" data-disagrees', html)


def test_all_are_off_by_default(player):
    game = player.play(["horde"])
    player.note(game, "1.1.green")
    assert stored(game) == [("horde", ["green", "", "", "", ""])]
    assert flagged(player.board(game)) == []
    assert player.get(f"/games/{game.pk}/fit/?word=stare").status_code == 400
    assert not Game.objects.get().assisted


def test_a_game_stays_assisted_after_its_assistants_are_switched_off(player):
    game = player.start()
    assert "Assisted" in switch_on(player, game, "check-fit").text
    switch_on(player, game)
    player.guess(game, "plant")
    assert Game.objects.get().assistants == []
    assert player.records() == {}


def test_darkening_costs_nothing_and_each_assistant_that_checks_costs_the_record(player):
    for assistants, records in [
        (["darken", "check-notes"], {}),
        (["darken", "check-fit"], {}),
        (["darken"], {"word-code": 1}),
    ]:
        game = player.start()
        switch_on(player, game, *assistants)
        player.guess(game, "plant")
        assert player.records() == records


def test_a_form_darkens_a_played_row(player):
    game = player.play(["stare", "horde"])
    url = f"/games/{game.pk}/notes/"
    assert re.findall(r'name="darken" value="(\d)"', player.board(game)) == ["2"]
    statuses = [player.post(url, {"darken": row}).status_code for row in ("3", "x", "", "2")]
    assert statuses == [400, 400, 400, 302]
    assert stored(game) == [("stare", [""] * 5), ("horde", ["grey"] * 5)]


def test_rows_with_no_hits_go_dark_once_and_stay_the_players_to_change(player):
    game = player.play(["horde", "stare"])
    switch_on(player, game, "darken")
    player.note(game, "1.1.none")
    switch_on(player, game, "darken", "check-notes")
    player.guess(game, "fumes")
    assert [notes for _, notes in stored(game)] == [["", *["grey"] * 4], [""] * 5, ["grey"] * 5]


def test_notes_are_checked_against_the_counts_and_not_the_secret(player):
    game = player.play(["stare", "store"])
    switch_on(player, game, "check-notes")
    # S is not green in PLANT, but nothing in the row says so.
    assert flagged(player.note(game, "1.1.green").text) == []
    assert flagged(player.note(game, "1.2.green").text) == ["stare"]
    assert flagged(player.note(game, "1.2.none", *(f"2.{n}.grey" for n in "12345")).text) == [
        "store"
    ]


def test_a_typed_word_is_tried_against_the_rows_alone_and_never_blocked(player):
    game = player.play(["stare", "horde"])
    switch_on(player, game, "check-fit")
    url = f"/games/{game.pk}/fit/"
    assert 'data-misfits="1 2"' in player.get(url, {"word": "store"}).text
    as_secret = player.get(url, {"word": "plant"}).text
    rig(url, "giant")
    assert as_secret == player.get(url, {"word": "plant"}).text
    assert "PLANT fits every row." in as_secret
    assert player.get(url, {"word": "abc"}).status_code == 422
    assert player.guess(game, "store").status_code == 200


def test_assistants_need_a_word_code_game_of_ones_own(player, stranger):
    stranger.start()
    assert switch_on(player, player.start("secret-word"), "darken").status_code == 400
    assert switch_on(player, player.start(), "oracle").status_code == 400
    assert switch_on(stranger, player.start(), "darken").status_code == 404
    assert not Game.objects.filter(assisted=True).exists()
