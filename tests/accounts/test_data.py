"""Downloading, deleting and pruning."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.management import call_command
from django.utils import timezone

from accounts import removal
from accounts.models import CacheEntry, User
from games.models import Challenge, Game, Guess, Note, Player, Puzzle, Usage
from tests.accounts.people import ADA, BOB, PASSWORD, an_hour_later, member, sign_in, sign_up, who
from tests.playing import Visitor, statements

pytestmark = pytest.mark.usefixtures("english")


def download(visitor):
    return visitor.get("/accounts/download/")


def challenge_by(game, secret):
    """A challenge made by the player of `game`."""
    return Challenge.objects.create(
        maker_id=game.player_id, kind=game.kind, edition_id=game.edition_id, secret=secret
    )


def enter(game, challenge):
    Game.objects.filter(pk=game.pk).update(challenge=challenge, purpose="challenge")


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_a_guest_downloads_games_and_notes_but_no_unfinished_secret(player, stranger):
    stranger.play(["eerie"], secret="eerie")
    player.win_in(1, "secret-word")
    player.note(player.play(["stare"], secret="giant"), "1.3.green")
    response = download(player)
    won, saved = response.json()["games"]
    assert response["Content-Disposition"].startswith("attachment")
    assert (won["secret"], won["guesses"][0]["clue"]) == ("plant", "ggggg")
    assert saved["guesses"] == [
        {
            "word": "stare",
            "clue": {"green": 1, "yellow": 1, "grey": 3},
            "notes": [None, None, "green", None, None],
        }
    ]
    assert "giant" not in response.text
    assert "eerie" not in response.text


def test_puzzles_that_were_never_opened_are_neither_counted_nor_downloaded():
    ada = member()
    ada.win_in(2)
    puzzles = [
        Puzzle(edition=Game.objects.get().edition, grade="easy", secret="plant", words="stare")
        for _ in range(5)
    ]
    Puzzle.objects.bulk_create(puzzles)
    ada.post("/puzzles/keep/")
    opened = ada.post("/puzzles/new/", {"grade": "easy"}).url.split("/")[2]
    noted = Game.objects.filter(deal__is_opened=False).first()
    ada.note(noted, "1.1.grey")
    data = download(ada).json()
    assert (Game.objects.count(), len(data["games"])) == (6, 3)
    assert {each["id"] for each in data["puzzles"]} == {opened, str(noted.pk)}
    assert "its 3 games" in ada.get("/accounts/delete/").text


def test_a_visitor_with_no_games_downloads_an_empty_file(player):
    assert download(player).json()["games"] == []
    assert not Player.objects.exists()


def test_an_accounts_download_holds_no_credential():
    ada = member()
    user = User.objects.get()
    TOTP.activate(user, "JBSWY3DPEHPK3PXP")
    response = download(ada)
    account = response.json()["account"]
    assert (account["email"], account["authenticators"][0]["type"]) == (ADA, "totp")
    assert "JBSWY3DPEHPK3PXP" not in response.text
    assert user.password not in response.text


def test_a_download_takes_a_fixed_number_of_queries(player):
    player.win_in(2)
    one = statements(lambda: download(player))
    for _ in range(3):
        challenge_by(player.win_in(2), "giant")
    assert len(statements(lambda: download(player))) == len(one)


@pytest.mark.parametrize("unlinked_by_the_merge", [False, True])
def test_a_challenges_word_is_left_out_while_its_maker_plays_it(player, unlinked_by_the_merge):
    ada = member()
    earlier = ada.win_in(1)
    challenge = challenge_by(earlier, "giant")
    if unlinked_by_the_merge:
        enter(earlier, challenge)
    assert download(ada).json()["challenges"][0]["secret"] == "giant"
    game = player.play(["stare"], secret="giant")
    enter(game, challenge)
    sign_in(player)
    assert "giant" not in download(ada).text
    player.give_up(game)
    assert download(ada).json()["challenges"][0]["secret"] == "giant"


def test_making_challenges_cannot_test_words_against_a_game_under_way(player):
    game = player.start(secret="giant")
    for word in ("giant", "plant"):
        challenge_by(game, word)
    assert [each["secret"] for each in download(player).json()["challenges"]] == ["giant", "plant"]


def test_deleting_asks_for_confirmation_and_later_for_the_password():
    ada = member()
    assert "Nothing has been deleted" in ada.post("/accounts/delete/").text
    an_hour_later(ada)
    asked = ada.post("/accounts/delete/", {"confirm": "on"}).url
    ada.post(asked, {"password": "wrong"})
    assert who(ada) == ADA
    ada.get("/accounts/delete/")
    ada.post(asked, {"password": PASSWORD})
    ada.post("/accounts/delete/", {"confirm": "on"})
    assert not User.objects.exists()


def test_deleting_removes_everything_but_a_friends_game_of_a_challenge(player):
    ada = member()
    own = ada.play(["stare"])
    ada.note(own, "1.1.green")
    TOTP.activate(User.objects.get(), "JBSWY3DPEHPK3PXP")
    friends = player.start(secret="giant")
    enter(friends, challenge_by(own, "giant"))
    assert ada.post("/accounts/delete/", {"confirm": "on"})["Clear-Site-Data"] == '"storage"'
    for model in (User, EmailAddress, Authenticator, Challenge, Guess, Note):
        assert not model.objects.exists()
    assert Game.objects.get() == friends
    assert 'data-secret="giant"' in player.guess(friends, "giant").text


def test_another_device_of_a_deleted_account_is_a_guest_who_loses_nothing(player):
    ada = member()
    sign_in(player)
    ada.post("/accounts/delete/", {"confirm": "on"})
    assert ADA not in str([session.get_decoded() for session in Session.objects.all()])
    player.win_in(3)
    sign_up(player, BOB)
    assert (who(player), player.records()) == (BOB, {"word-code": 3})


def test_prune_deletes_long_absent_guests_and_never_an_accounts_games(monkeypatch):
    monkeypatch.setattr(removal, "BATCH", 2)
    absent = [Visitor() for _ in range(3)]
    gone = [guest.play(["stare"]) for guest in absent]
    accounts, recent = member().start(), Visitor().start()
    enter(accounts, challenge_by(gone[0], "plant"))
    Player.objects.update(last_seen=days_ago(367))
    Player.objects.filter(games=recent).update(last_seen=days_ago(365))
    assert removal.prune()["guests not seen for over a year"] == 3
    assert set(Game.objects.all()) == {accounts, recent}
    assert absent[0].win_in(2).status == "won"


def test_prune_clears_what_has_expired(smtp, player, settings, tmp_path, capsys):
    settings.WORDS_DIR = tmp_path
    sign_up(Visitor(), BOB)
    User.objects.create_user(ADA, PASSWORD)
    User.objects.update(date_joined=days_ago(8))
    Session.objects.update(expire_date=days_ago(1))
    CacheEntry.objects.update(expires=days_ago(1))
    Usage.objects.create(key="old", resets_at=1, spent=1)
    cache.set("current", 1)
    player.start()
    call_command("prune")
    assert "Deleted sign-ups never confirmed: 1" in capsys.readouterr().out
    assert User.objects.get().email == ADA
    assert Session.objects.get().pk == player.session.session_key
    assert (CacheEntry.objects.count(), cache.get("current")) == (1, 1)
    assert not Usage.objects.filter(key="old").exists()
