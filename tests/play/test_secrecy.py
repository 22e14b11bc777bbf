import logging
import re

from games.models import Game
from tests.playing import rig


def all_that_is_sent(player, game):
    url = game.get_absolute_url()
    responses = [
        player.guess(game, "stare", row=1),
        player.guess(game, "qqqqq"),
        player.guess(game, "horde", row=1),
        player.note(game, "1.1.green"),
        player.get(url),
        player.get(url, headers={"X-Requested-With": "fetch"}),
        player.get("/"),
        player.post("/games/new/", {"game": "word-code"}, follow=True),
    ]
    sent = "".join(r.serialize().decode() + r.cookies.output() for r in responses)
    return re.sub(r'value="\w{64}"|expires=[^;]+', "", sent)


def test_two_secrets_that_give_the_same_clues_send_the_same_bytes(player, caplog):
    caplog.set_level(logging.INFO)
    game = player.start(secret="giant")
    all_that_is_sent(player, game)  # From here on, the same requests change nothing.
    first = all_that_is_sent(player, game)
    second = all_that_is_sent(player, rig(game.get_absolute_url(), "await"))
    assert first == second
    assert "giant" not in (first + caplog.text + str(dict(player.session))).lower()


def test_true_colours_arrive_only_with_the_end(player):
    game = player.play(["balsa"], secret="float")
    assert "data-true-colour" not in player.board(game)
    player.give_up(game)
    colours = re.findall(r'data-true-colour="(\w+)"', player.board(game))
    assert colours == ["grey", "yellow", "yellow", "grey", "grey"]


def test_a_games_name_in_a_traceback_holds_no_secret(player):
    player.start()
    assert "plant" not in repr(Game.objects.get())
