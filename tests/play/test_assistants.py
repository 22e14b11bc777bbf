import re

import pytest

from accounts.models import User
from games import preferences
from games.models import Game
from tests.playing import SCRIPT, Visitor, rig, stored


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


@pytest.mark.parametrize(
    ("notes", "said"),
    [
        (["1.1.green", "1.2.green"], "STARE has 1 green, but you have noted 2."),
        ([f"1.{n}.yellow" for n in "123"], "STARE has 1 yellow, but you have noted 3."),
        (
            ["1.1.green", *(f"1.{n}.grey" for n in "2345")],
            "STARE has 3 grey, but you have noted 4 dark.",
        ),
    ],
)
def test_the_checker_says_which_notes_are_too_many(player, notes, said):
    game = player.play(["stare"])
    switch_on(player, game, "check-notes")
    assert re.findall(r'data-disagrees="(.*?)"', player.note(game, *notes).text) == [said]


def switched_on(player, game):
    return re.search(r'data-assistants="(.*?)"', player.board(game))[1]


def levels(player):
    return re.findall(r'name="level" value="(\w+)"[^>]* checked', player.get("/").text)


@pytest.mark.parametrize("has_account", [False, True])
def test_the_level_and_the_free_assistants_are_remembered(player, stranger, has_account):
    later = player
    if has_account:
        user, later = User.objects.create_user("ada@example.org"), Visitor()
        for device in (player, later):
            device.force_login(user)
    game = player.start(level="hard")
    switch_on(player, game, "darken", "mark-tried", "check-notes")
    player.give_up(game)

    assert (levels(later), levels(stranger)) == (["hard"], ["standard"])
    game = later.start(level="standard")
    assert switched_on(later, game) == "darken mark-tried"
    later.guess(game, "horde")
    assert stored(game) == [("horde", ["grey"] * 5)]
    switch_on(later, game)
    later.guess(game, "plant")
    assert later.records() == {"word-code": 2}
    assert levels(player) == ["standard"]
    assert switched_on(player, player.start()) == ""


def test_a_guests_choices_move_to_a_new_account(player, rf):
    switch_on(player, player.start(level="easy"), "mark-tried")
    user = User.objects.create_user("ada@example.org")
    rf.cookies = player.cookies
    preferences.adopt(rf.get("/"), user)
    assert User.objects.values_list("level", "assistants").get() == ("easy", "mark-tried")


def test_a_cookie_switches_on_nothing_but_free_assistants(player):
    player.cookies.load({"assistants": "check-fit.darken.oracle", "level": "impossible"})
    assert levels(player) == ["standard"]
    assert switched_on(player, player.start("secret-word")) == ""
    assert switched_on(player, player.start()) == "darken"
    assert not Game.objects.filter(assisted=True).exists()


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
