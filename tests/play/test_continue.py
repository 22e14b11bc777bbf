"""Which unfinished games the start screen offers, and what signing in and out does to the tabs."""

import re

from tests.accounts.people import member, sign_in
from tests.playing import MISSES, SCRIPT, Visitor


def offered(visitor):
    """The game to continue, then the others that are listed."""
    page = visitor.get("/").text
    main = re.search(r'data-action="continue" href="(.*?)"', page)[1]
    return [main, *re.findall(r'<a href="(/games/.*?)"', page)]


def take_up_a_challenge(visitor, words):
    link = Visitor().post("/challenges/new/", {"word": "plant"}).url
    url = visitor.post(link).url
    for row, word in enumerate(words, 1):
        assert visitor.post(url, {"row": row, "word": word}, headers=SCRIPT).status_code == 200
    return url


def test_a_guests_untouched_game_does_not_hide_the_accounts_played_one(player):
    laptop = member()
    played = laptop.play(MISSES[:5])
    player.start()
    sign_in(player)
    for device in (player, laptop):
        assert offered(device) == [played.get_absolute_url()]
        assert "5 of 10 guesses used" in device.get("/").text
    question = player.post("/games/new/", {"game": "word-code"})
    assert question.url.startswith(f"/games/{played.pk}/start-anew/")


def test_both_played_games_are_offered_after_sign_in(player):
    older = member().play(MISSES[:5])
    newer = player.play(MISSES[:1])
    sign_in(player)
    assert offered(player) == [newer.get_absolute_url(), older.get_absolute_url()]


def test_a_half_played_challenge_hides_behind_no_game(player):
    challenge = take_up_a_challenge(player, MISSES[:2])
    own = player.start()
    assert offered(player) == [challenge]
    player.guess(own, "stare")
    assert offered(player) == [own.get_absolute_url(), challenge]


def test_a_long_list_leads_on_to_the_history(player):
    for _ in range(4):
        take_up_a_challenge(player, MISSES[:1])
    assert (len(offered(player)), "#history" in player.get("/").text) == (4, False)
    take_up_a_challenge(player, MISSES[:1])
    assert (len(offered(player)), "#history" in player.get("/").text) == (4, True)


def test_only_signing_out_deletes_the_session_cookie(player):
    game = player.start()
    earlier_tab = Visitor()
    earlier_tab.cookies["sessionid"] = player.cookies["sessionid"].value
    member()
    sign_in(player)
    late = earlier_tab.guess(game, "stare")
    assert (late.status_code, "sessionid" in late.cookies) == (404, False)
    assert player.post("/accounts/logout/").cookies["sessionid"].value == ""
