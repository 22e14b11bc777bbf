import pytest

from games.models import Game
from tests.playing import Visitor, make_dictionary, stored


def test_an_easy_secret_has_no_repeated_letter(db):
    make_dictionary("en", "English", answers=["geese", "eerie", "taste", "plant", "await"])
    player = Visitor()
    for _ in range(6):
        player.give_up(player.start(level="easy", secret=None))
    assert set(Game.objects.values_list("secret", flat=True)) == {"plant"}


def test_a_dictionary_with_no_easy_answer_says_so(db):
    make_dictionary("en", "English", answers=["geese"])
    response = Visitor().post("/games/new/", {"game": "word-code", "level": "easy"})
    assert "no secret words for that level" in response.text
    assert not Game.objects.exists()


def test_hard_games_set_records_and_easy_ones_do_not(player):
    assert "data-new-record" not in player.board(player.win_in(1, level="easy"))
    player.play(["stare", "plant"], level="hard")
    assert player.records() == {"word-code": 2}


@pytest.mark.parametrize("kind", ["word-code", "secret-word"])
def test_a_hard_guess_must_fit_every_row_and_a_refusal_names_the_row(player, kind):
    game = player.play(["horde", "slink"], kind, level="hard")
    response = player.guess(game, "await")
    assert response.status_code == 422
    assert "AWAIT does not fit row 2, SLINK." in response.text
    assert len(stored(game)) == 2
    assert player.guess(game, "plant").status_code == 200


def test_play_again_keeps_the_level(player):
    assert 'name="level" value="hard"' in player.board(player.win_in(1, level="hard"))
