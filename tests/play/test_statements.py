"""A guess or a note takes a fixed number of SQL statements, BEGIN and COMMIT included."""

import pytest

from accounts.models import User
from tests.playing import MISSES, statements

pytestmark = pytest.mark.django_db(transaction=True)


def cost(send, *arguments, status=200):
    """How many statements a request takes. A refusal is cheap, so the status must be as meant."""
    replies = []
    count = len(statements(lambda: replies.append(send(*arguments))))
    assert replies[0].status_code == status
    return count


@pytest.fixture(params=["guest", "signed in"])
def extra(request, player):
    """Being signed in costs one statement, to read the user."""
    if request.param == "guest":
        return 0
    player.force_login(User.objects.create_user("ada@example.org"))
    return 1


@pytest.mark.parametrize(("kind", "rows"), [("word-code", 9), ("secret-word", 5)])
def test_every_guess_takes_the_same_and_a_win_one_more(player, extra, kind, rows):
    game = player.start(kind)
    for row, word in enumerate(MISSES[:rows], 1):
        assert cost(player.guess, game, word, row) == 7 + extra
    assert cost(player.guess, game, "plant", rows + 1) == 8 + extra


def test_a_note_takes_the_same_however_full_the_board(player, extra):
    game = player.play(MISSES[:9])
    whole_board = [f"{row}.{tile}.grey" for row in range(1, 10) for tile in range(1, 6)]
    for notes in (["1.1.green"], whole_board, ["9.5.yellow"], ["1.1.none"]):
        assert cost(player.note, game, *notes, status=204) == 8 + extra


def test_the_costliest_paths_stay_within_ten(player, extra):
    game = player.play(["stare"])
    chosen = {"assistant": ["darken", "check-notes"]}
    assert player.post(f"/games/{game.pk}/assistants/", chosen).status_code == 302
    assert cost(player.guess, game, "horde", 2) <= 10
    assert cost(player.guess, game, "qqqqq", 3, status=422) <= 10
    assert cost(player.guess, game, "store", 1, status=409) <= 10
    assert cost(player.note, game, "1.1.green", "2.1.none") <= 10
