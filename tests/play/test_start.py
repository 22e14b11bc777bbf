import pytest

from games import play
from games.challenges import actions
from games.dictionaries import editions
from games.models import Dictionary, Game, Player
from games.refusals import Conflict
from tests.playing import Visitor, make_dictionary


def test_a_page_view_stores_nothing_and_the_first_game_makes_a_guest(player):
    for url in ("/", "/rules/", "/credits/", "/settings/"):
        assert player.get(url).status_code == 200
    assert not Player.objects.exists()
    assert "sessionid" not in player.cookies
    player.start()
    player.start("secret-word")
    assert Player.objects.get().games.count() == 2


def test_continue_shows_the_guesses_used_to_their_player_alone(player, stranger):
    game = player.play(["stare", "store"])
    page = player.get("/").text
    assert f'data-action="continue" href="/games/{game.pk}/"' in page
    assert "2 of 10 guesses used" in page
    assert 'data-action="continue"' not in stranger.get("/").text


def test_starting_anew_asks_first_and_then_gives_the_saved_game_up(player):
    saved = player.play(["stare"])
    question = player.post("/games/new/", {"game": "word-code"}, follow=True)
    assert "Starting anew gives it up" in question.text
    assert Game.objects.get().status == "playing"

    new = player.start(giving_up=saved.pk)
    saved.refresh_from_db()
    assert (saved.status, new.status) == ("given-up", "playing")


def test_agreeing_to_give_up_one_game_does_not_give_up_another(player):
    first = player.play(["stare"])
    second = player.play(["store"], giving_up=first.pk)
    stale = player.post("/games/new/", {"game": "word-code", "giving_up": first.pk})
    assert stale.url == f"/games/{second.pk}/start-anew/?level=standard"
    assert Game.objects.get(pk=second.pk).status == "playing"


def test_a_double_click_starts_one_game(player):
    assert player.start().pk == player.start().pk


def test_an_untouched_game_makes_way_for_another_level_without_being_a_loss(player):
    player.start()
    player.start(level="hard")
    assert list(Game.objects.values_list("level", "status")) == [("hard", "playing")]


def test_each_game_has_its_own_record_which_is_its_shortest_win(player):
    player.win_in(6)
    assert "data-new-record" in player.board(player.win_in(4))
    assert "data-new-record" not in player.board(player.win_in(4))
    player.win_in(5)
    player.win_in(3, "secret-word")
    player.give_up(player.play(["stare"]))
    assert player.records() == {"word-code": 4, "secret-word": 3}


@pytest.mark.parametrize(("size", "window"), [(401, 200), (20, 10), (5, 1)])
def test_no_secret_comes_back_within_the_window(db, size, window):
    answers = [f"aa{a}{b}z" for a in "abcdefghijklmnopqrstu" for b in "abcdefghijklmnopqrst"]
    lexicon = editions.latest(make_dictionary("xx", "Test", answers=answers[:size]))
    player_id = Player.objects.create().pk
    drawn = []
    for _ in range(window + 60):
        game = play.start(player_id=player_id, kind="word-code", lexicon=lexicon)
        assert game.secret not in drawn[-window:]
        drawn.append(play.give_up(player_id=player_id, game_id=game.pk).secret)


def test_a_dictionary_of_one_answer_gives_it_every_time(db):
    lexicon = editions.latest(make_dictionary("xx", "Test", answers=["aaaaa"]))
    player_id = Player.objects.create().pk
    for _ in range(3):
        game = play.start(player_id=player_id, kind="word-code", lexicon=lexicon)
        assert play.give_up(player_id=player_id, game_id=game.pk).secret == "aaaaa"


@pytest.mark.parametrize("size", [2, 3, 4])
def test_in_a_tiny_dictionary_the_last_secrets_rule_nothing_out(db, monkeypatch, size):
    answers = [letter * 5 for letter in "abcd"[:size]]
    lexicon = editions.latest(make_dictionary("xx", "Test", answers=answers))
    player_id, offered = Player.objects.create().pk, []
    monkeypatch.setattr("secrets.choice", lambda words: offered.append(words) or words[0])
    for _ in range(4):
        game = play.start(player_id=player_id, kind="word-code", lexicon=lexicon)
        play.give_up(player_id=player_id, game_id=game.pk)
    assert offered == [answers] * 4


@pytest.mark.parametrize(
    "data", [{}, {"game": "chess"}, {"game": "word-code", "level": "x"}, {"giving_up": "1"}]
)
def test_a_malformed_start_is_refused_and_stores_nothing(player, data):
    response = player.post("/games/new/", data)
    assert response.status_code == 400
    assert "The field" in response.text
    assert not Player.objects.exists()


def test_with_no_dictionary_the_start_screen_says_so(english):
    Dictionary.objects.update(is_active=False)
    response = Visitor().get("/")
    assert response.status_code == 503
    assert "No dictionary is switched on" in response.text


def test_a_guest_who_has_just_signed_in_elsewhere_starts_nothing(english):
    gone = {"player_id": 404, "kind": "word-code", "lexicon": editions.latest(english)}
    with pytest.raises(Conflict):
        play.start(**gone)
    with pytest.raises(Conflict):
        actions.challenge_with_word(**gone, word="plant")
