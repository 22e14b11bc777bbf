import re

import pytest

from accounts.models import User
from games import limits
from games.challenges import results
from games.models import Challenge, Game, Group, Notice, Player
from games.play.merge_guest import merge_guest
from tests.groups.people import Screen
from tests.playing import Visitor


def make(player, word="plant", **fields):
    response = player.post("/challenges/new/", {"word": word, **fields})
    assert response.status_code == 302
    return response.url


def take_up(player, link, *words, nickname=""):
    url = player.post(link, {"nickname": nickname}).url
    game = Game.objects.get(pk=url.split("/")[2])
    for word in words:
        assert player.guess(game, word).status_code == 200
    return game


def names(player, link):
    return re.findall(r"<h3>\s*<bdi[^>]*>(.*?)</bdi>", player.get(link).text)


def test_the_link_is_a_random_token_and_looking_starts_nothing(player, stranger):
    link = make(player, "Fumes")
    assert re.fullmatch(r"/c/[0-9a-f]{20}/", link)
    assert link != make(player, "fumes")
    assert f'value="http://testserver{link}" readonly data-challenge-link' in player.get(link).text
    page = stranger.get(link).text
    assert "fumes" not in page.lower()
    assert 'property="og:image" content="http://testserver/static/img/card.png"' in page
    assert (Player.objects.count(), Game.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("word", "message"),
    [("qqqqq", "not in the dictionary"), ("abc", "five letters"), ("pshaw", "may offend")],
)
def test_a_word_that_cannot_be_a_challenge_is_explained_and_kept(player, word, message):
    response = player.post("/challenges/new/", {"word": word})
    assert response.status_code == 422
    assert message in response.text
    assert f'value="{word}"' in response.text
    assert not Challenge.objects.exists()


def test_a_challenge_is_played_once_and_leaves_the_saved_game_alone(player, stranger):
    link = make(player)
    saved = stranger.play(["stare"], secret="crazy")
    game = take_up(stranger, link, "store")
    assert take_up(stranger, link) == game
    assert f'data-action="continue" href="/games/{saved.pk}/"' in stranger.get("/").text
    stranger.start(giving_up=saved.pk)
    assert stranger.guess(game, "plant").status_code == 200
    assert stranger.post(link).url == link
    assert Game.objects.filter(purpose="challenge").count() == 1
    assert stranger.records() == {}


def test_it_is_played_in_its_own_dictionary_whatever_the_interface(player, german):
    link = make(Visitor(headers={"Accept-Language": "de"}), "Käse", game="secret-word")
    game = take_up(player, link, "zebra", "käse")
    assert (game.kind, game.edition.language) == ("secret-word", "de")
    assert "KÄSE" in player.board(game)


def test_results_show_only_after_finishing_and_only_finished_games(player, stranger):
    source = player.play(["horde", "giant", "plant"])
    link = player.post(f"/games/{source.pk}/share/").url
    player.post(link, {"nickname": "Maker"})
    take_up(Visitor(), link, "crazy", nickname="Slow")
    game = take_up(stranger, link, "stare", nickname="Quick")
    assert not re.search("maker|horde|plant", stranger.get(link).text, re.IGNORECASE)
    stranger.guess(game, "plant")
    assert names(stranger, link) == names(player, link) == ["Quick", "Maker"]
    assert "HORDE: 0 green, 0 yellow, 5 grey" in stranger.get(link).text
    assert "CRAZY" not in stranger.get(link).text
    assert player.records() == {"word-code": 3}


def test_only_a_finished_game_of_ones_own_makes_a_challenge_and_only_one(player, stranger):
    game = player.play(["stare"], level="hard")
    share = f"/games/{game.pk}/share/"
    assert player.post(share).status_code == 409
    player.give_up(game)
    assert stranger.post(share).status_code == 404
    assert player.post(share).url == player.post(share).url
    assert Challenge.objects.get().level == "hard"


def test_a_crowd_is_cut_to_the_best_and_the_viewer(player, stranger, monkeypatch):
    monkeypatch.setattr(results, "MOST_RESULTS", 1)
    link = make(player)
    take_up(stranger, link, "stare", "store", "plant", nickname="Third")
    take_up(Visitor(), link, "stare", "plant", nickname="Second")
    take_up(Visitor(), link, "plant", nickname="First")
    assert names(stranger, link) == ["First", "Third"]
    assert "1 more player has finished." in stranger.get(link).text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"),
        ("  Zoë \n \u202eB ", "Zoë B"),
        ("{{ secret }} %(a)s", "{{ secret }} %(a)s"),
        ("", "Anonymous"),
    ],
)
def test_a_nickname_stays_text(player, stranger, typed, shown):
    link = make(player)
    stranger.force_login(User.objects.create_user("ada@example.org"))
    take_up(stranger, link, "plant", nickname=typed)
    assert names(player, link) == [shown]
    assert "ada@" not in player.get(link).text


@pytest.mark.parametrize("nickname", ["ada@example.org", "x" * 41, "a\0b"])
def test_a_bad_nickname_starts_nothing(player, stranger, nickname):
    assert stranger.post(make(player), {"nickname": nickname}).status_code == 422
    assert not Game.objects.exists()


def test_a_damaged_link_is_mended_or_explained(player):
    link = make(player)
    for mendable in (link[:-1], link + ".", link[:-1] + ")/"):
        assert player.get(mendable).url == link
    for lost in (link[:-5], link[:-5] + "/", "/c/", "/c", "/c/%00/", f"/c/{'0' * 20}/"):
        response = player.get(lost)
        assert (response.status_code, "may have been cut off" in response.text) == (404, True)


@pytest.mark.parametrize("guest_first", [True, False])
def test_when_a_guest_and_their_account_both_played_the_earlier_stands(player, guest_first):
    link = make(player)
    guest, account = Visitor(), Visitor()
    account.force_login(User.objects.create_user("ada@example.org"))
    order = [guest, account] if guest_first else [account, guest]
    games = {
        order[0]: take_up(order[0], link, "stare", "plant", nickname="Earlier"),
        order[1]: take_up(order[1], link, "plant", nickname="Later"),
    }
    merge_guest(guest_id=games[guest].player_id, player_id=games[account].player_id)
    assert names(account, link) == ["Earlier"]
    assert Game.objects.filter(player__user__isnull=False).count() == 2


@pytest.mark.parametrize("guest_won", [True, False])
def test_at_signing_in_a_finished_game_stands_before_an_earlier_unfinished_one(player, guest_won):
    link = make(player)
    guest, account = Visitor(), Visitor()
    account.force_login(User.objects.create_user("ada@example.org"))
    begun, winner = (account, guest) if guest_won else (guest, account)
    games = {
        begun: take_up(begun, link, "stare"),
        winner: take_up(winner, link, "plant", nickname="Won"),
    }
    merge_guest(guest_id=games[guest].player_id, player_id=games[account].player_id)
    assert names(account, link) == ["Won"]
    assert Game.objects.count() == 2


def test_a_challenge_leaves_with_its_maker_and_the_others_play_on(player, stranger):
    maker = User.objects.create_user("ada@example.org")
    player.force_login(maker)
    link = make(player)
    game = take_up(stranger, link, "stare")
    maker.delete()
    assert stranger.get(link).status_code == 404
    assert 'data-status="won"' in stranger.guess(game, "plant").text
    assert stranger.records() == {}


def test_making_challenges_is_rate_limited(player):
    for _ in range(limits.CHALLENGES.allowed):
        make(player)
    assert player.post("/challenges/new/", {"word": "plant"}).status_code == 429


@pytest.mark.parametrize(
    ("kind", "palette", "text"),
    [
        ("word-code", "standard", "Word Code 2/10\n🟩🟨⬜⬜⬜\n🟩🟩🟩🟩🟩\n"),
        ("secret-word", "colour-blind", "Secret Word 2/6\n⬜🟧🟦⬜⬜\n🟦🟦🟦🟦🟦\n"),
    ],
)
def test_the_shared_text_has_the_clues_and_the_link_but_no_letters(player, kind, palette, text):
    player.post("/settings/", {"palette": palette})
    link = player.post(f"/games/{player.play(['stare', 'plant'], kind).pk}/share/").url
    expected = f"data-share-text>{text}Can you find my word? http://testserver{link}</p>"
    assert expected in player.get(link).text


def test_a_maker_finds_their_links_again_by_word_language_and_players(player, stranger):
    link = make(player, "fumes")
    take_up(stranger, link)
    listed = player.get("/challenges/new/").text.partition(link)[2]
    assert re.search(r"FUMES</b>\s+1 player\s.*Word Code · English", listed, re.DOTALL)
    assert link not in stranger.get("/challenges/new/").text


def test_a_maker_sees_their_word_unless_they_are_playing_it(player):
    link = make(player, "fumes")
    page = player.get(link).text
    assert ("FUMES" in page, "hidden until you finish" in page) == (True, True)
    take_up(player, link, "stare")
    assert "fumes" not in (player.get(link).text + player.get("/challenges/new/").text).lower()


def test_the_last_nickname_is_offered_again(player, stranger):
    take_up(stranger, make(player), nickname="Bo")
    assert 'name="nickname" value="Bo"' in stranger.get(make(player)).text


def test_the_language_is_a_field_of_the_form(player, german):
    refused = player.post("/challenges/new/", {"word": "plant", "language": "de"}).text
    assert ('value="plant"' in refused, 'lang="de" selected' in refused) == (True, True)
    make(player, "Käse", language="de")
    assert Challenge.objects.get().edition.language == "de"


def test_a_hard_invitation_states_the_rule(player, stranger):
    link = player.post(f"/games/{player.win_in(1, level='hard').pk}/share/").url
    assert "must fit all the clues" in stranger.get(link).text
    assert "must fit all the clues" not in stranger.get(make(player)).text


def test_playing_another_together_makes_one_group_for_those_who_finished(player, stranger):
    link = make(player, game="secret-word")
    assert stranger.post(f"{link}together/").url == link
    take_up(stranger, link, "plant", nickname="Bo")
    board = stranger.post(f"{link}together/").url
    group = Group.objects.get()
    address = group.get_absolute_url()
    assert (group.name, group.kind, group.anyone_starts) == ("Bo and friends", "secret-word", True)
    boards = [board, player.post(f"{link}together/").url]
    games = Game.objects.filter(purpose="group").order_by("started_at")
    assert boards == [game.get_absolute_url() for game in games]
    assert games[0].secret == games[1].secret
    assert [each.nickname for each in group.members.order_by("pk")] == ["Bo", "Player 2"]
    stranger.post(f"{address}host/", {"do": "replace-link"})
    player.post(f"{link}together/")
    assert Group.objects.count() == 2


def test_the_makers_page_follows_a_friends_game_by_itself(player, stranger):
    link = make(player)
    screen = Screen(player.get(link).text)

    def news():
        return screen.apply(player.post(screen.url, screen.form).getvalue().decode())

    assert news() == {}
    game = take_up(stranger, link, nickname="Bo")
    before = Notice.objects.count()
    stranger.guess(game, "stare")
    assert Notice.objects.count() == before + 1
    assert "Bo</bdi> · Guesses so far: 1" in news()["playing"]
    assert stranger.post(screen.url).status_code == 404
    stranger.guess(game, "plant")
    assert "Solved in 2 guesses" in news()["finished"]


def test_a_friend_can_set_one_back_in_the_same_game(player, stranger):
    link = make(player, game="secret-word")
    take_up(stranger, link, "plant")
    assert "set-one-back" not in player.get(link).text
    form = re.search(r'"set-one-back" href="(.*?)"', stranger.get(link).text)[1]
    assert re.search(
        r'value="secret-word"[^>]* checked', stranger.get(form.replace("amp;", "")).text
    )
