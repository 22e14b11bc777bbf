from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, OperationalError, connection

from accounts.models import User
from games.models import Game, Player
from tests.accounts.people import (
    ADA,
    BOB,
    PASSWORD,
    add_app,
    an_hour_later,
    app_code,
    code_in,
    link_in,
    member,
    sign_in,
    sign_up,
    who,
)
from tests.playing import Visitor, statements, stored

pytestmark = pytest.mark.usefixtures("english")


def by_password(visitor, outbox):
    sign_in(visitor)


def by_code(visitor, outbox):
    visitor.post("/accounts/login/code/", {"email": ADA})
    visitor.post("/accounts/login/code/confirm/", {"code": code_in(outbox[-1].body)})


def by_reset_link(visitor, outbox):
    visitor.post("/accounts/password/reset/", {"email": ADA})
    visitor.post(visitor.get(link_in(outbox[-1].body)).url, {"password1": "a brand new phrase"})


@pytest.mark.parametrize("route", [by_password, by_code, by_reset_link])
@pytest.mark.parametrize(("as_guest", "in_account"), [(4, 6), (6, 4)])
def test_the_better_record_survives_every_route_in(player, mailoutbox, route, as_guest, in_account):
    member().win_in(in_account)
    player.win_in(as_guest)
    route(player, mailoutbox)
    assert Game.objects.filter(player__user__email=ADA).count() == 2
    assert Player.objects.count() == 1
    assert player.records() == {"word-code": 4}


def test_signing_up_works_at_once_and_keeps_the_saved_game_with_its_notes(player, mailoutbox):
    game = player.play(["stare"])
    player.note(game, "1.3.green")
    sign_up(player)
    laptop = Visitor()
    sign_in(laptop)
    assert game.get_absolute_url() in laptop.get("/").text
    assert stored(game) == [("stare", ["", "", "green", "", ""])]
    assert mailoutbox == []


def test_two_saved_games_both_survive(player):
    games = [member().play(["stare"]), player.play(["horde"])]
    sign_in(player)
    assert [player.guess(game, "fumes").status_code for game in games] == [200, 200]


def test_two_tabs_signing_in_at_once_count_nothing_twice(transactional_db, player):
    member().win_in(6)
    player.win_in(4)
    tabs, together = [Visitor(), Visitor()], Barrier(2)

    def enter(tab):
        tab.cookies["sessionid"] = player.cookies["sessionid"].value
        together.wait()
        try:
            return sign_in(tab).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(enter, tabs)) == [302, 302]
    assert Game.objects.filter(player__user__email=ADA).count() == Game.objects.count() == 2


def test_the_next_person_at_a_browser_gains_nothing(player):
    member(BOB)
    game = player.win_in(4)
    player.post("/settings/", {"theme": "dark"})
    sign_up(player)
    assert player.post("/accounts/logout/")["Clear-Site-Data"] == '"storage"'
    assert player.records() == {}
    assert ADA not in player.get("/accounts/download/").text
    sign_in(player, BOB)
    assert player.records() == {}
    assert player.get(game.get_absolute_url()).status_code == 404
    assert User.objects.get(email=BOB).theme == ""


def test_a_guests_choices_fill_only_the_accounts_blanks(player, german):
    laptop = member()
    laptop.post("/settings/", {"theme": "light"})
    player.post("/settings/", {"theme": "dark", "palette": "colour-blind", "language": "de"})
    sign_in(player)
    assert laptop.get("/").context["preferences"][:3] == ("de", "light", "colour-blind")


def test_a_session_outlasts_the_browser(player):
    member()
    assert sign_in(player).cookies["sessionid"]["max-age"] > 365 * 24 * 3600


def test_addresses_that_differ_in_case_are_one_account(player):
    sign_up(Visitor(), "Ada@Example.org")
    assert "Another account has that address" in sign_up(player, "ADA@example.org").text
    sign_in(player, "aDa@example.ORG")
    assert who(player) == ADA
    with pytest.raises(IntegrityError):
        User.objects.create(email="ADA@example.org")


def test_a_weak_password_is_refused_and_the_address_kept(player):
    page = sign_up(player, password="password").text
    assert "too common" in page
    assert f'value="{ADA}"' in page


@pytest.mark.parametrize(
    "away",
    [
        "https://a.example/",
        "//a.example",
        "/\\a.example",
        "http://localhost:9/",
        "javascript:1",
        "x",
    ],
)
def test_next_cannot_leave_the_site(player, away):
    assert sign_up(player, next=away).url == "/"
    assert player.post("/accounts/logout/", {"next": away}).url == "/"
    assert sign_in(player, next=away).url == "/"


def test_next_returns_to_a_page_of_the_site(player):
    member()
    assert sign_in(player, next="/stats/?page=2").url == "/stats/?page=2"


def test_without_a_mail_server_a_new_address_holds_at_once_after_reauthentication():
    member(BOB)
    ada = member()
    change = {"action_add": "", "email": "new@example.org"}
    assert (
        "Another account has that address"
        in ada.post("/accounts/email/", change | {"email": BOB}).text
    )
    an_hour_later(ada)
    asked = ada.post("/accounts/email/", change).url
    assert who(ada) == ADA
    ada.post(asked, {"password": PASSWORD})
    assert who(ada) == "new@example.org"
    assert sign_in(Visitor(), "new@example.org").status_code == 302
    assert sign_in(Visitor(), ADA).status_code == 200


def test_changing_the_password_signs_out_other_devices(player):
    ada = member()
    sign_in(player)
    ada.post("/accounts/password/change/", {"oldpassword": PASSWORD, "password1": "another one!"})
    assert (who(ada), who(player)) == (ADA, None)


@pytest.mark.parametrize("route", [by_password, by_code, by_reset_link])
def test_with_an_authenticator_app_games_move_only_after_its_code(player, mailoutbox, route):
    key = add_app(member())
    game = player.win_in(3)
    route(player, mailoutbox)
    player.post("/accounts/2fa/authenticate/", {"code": "wrong"})
    assert who(player) is None
    assert Player.objects.get(games=game).user is None
    player.post("/accounts/2fa/authenticate/", {"code": app_code(key)})
    assert Player.objects.get(games=game).user.email == ADA


def test_a_signed_in_guess_or_note_takes_at_most_ten_statements(transactional_db):
    ada = member()
    game = ada.play(["stare"])
    assert len(statements(lambda: ada.guess(game, "horde", row=2))) <= 10
    assert len(statements(lambda: ada.note(game, "1.1.green"))) <= 10
    assert stored(game) == [("stare", ["green", "", "", "", ""]), ("horde", [""] * 5)]


def test_an_authenticator_app_can_be_switched_off(player):
    ada = member()
    add_app(ada)
    for page in ("recovery-codes/generate", "totp/deactivate"):
        assert "Back to your account" in ada.get(f"/accounts/2fa/{page}/").text
    ada.post("/accounts/2fa/totp/deactivate/")
    sign_in(player)
    assert who(player) == ADA


def test_an_account_that_is_switched_off_takes_no_games(player):
    User.objects.create_user(ADA, PASSWORD, is_active=False)
    player.win_in(2)
    assert "switched off" in player.get(sign_in(player).url).text
    assert Player.objects.get().user is None


def test_a_database_fault_during_sign_in_loses_no_game(player, monkeypatch):
    def fail(**arguments):
        raise OperationalError

    member()
    player.win_in(4)
    player.raise_request_exception = False
    with monkeypatch.context() as faulty:
        faulty.setattr("games.play.players.merge_guest", fail)
        assert sign_in(player).status_code == 503
    assert player.records() == {"word-code": 4}
    sign_in(player)
    assert (who(player), player.records()) == (ADA, {"word-code": 4})


@pytest.mark.parametrize("address", ["b" * 250 + "@example.org", "a@" + "İ" * 60 + ".b" * 90 + "c"])
def test_an_address_too_long_to_store_is_refused(player, address):
    assert sign_up(player, address).status_code == 200
    member().post("/accounts/email/", {"email": address, "action_add": ""})
    assert [user.email for user in User.objects.all()] == [ADA]


def test_a_malformed_passkey_is_refused(player):
    credential = {"credential": '{"id": 1}'}
    assert player.post("/accounts/2fa/webauthn/login/", credential).url == "/accounts/login/"
    assert member().post("/accounts/2fa/webauthn/add/", credential).status_code == 200
