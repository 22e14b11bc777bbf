"""Google and GitHub, against a stand-in that speaks OAuth on loopback."""

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount

from accounts.models import User
from tests.accounts.people import (
    ADA,
    BOB,
    PASSWORD,
    an_hour_later,
    confirm,
    member,
    sign_in,
    sign_up,
    who,
)
from tests.accounts.stand_ins import Profile
from tests.playing import Visitor

each_provider = pytest.mark.parametrize("name", ["github", "google"])


def stored_addresses():
    return list(EmailAddress.objects.values_list("email", "verified"))


def test_without_keys_no_provider_is_offered(player):
    assert "Continue with" not in player.get("/accounts/login/").text
    assert player.post("/accounts/github/login/").status_code == 404


@pytest.mark.parametrize("page", ["/accounts/login/", "/accounts/signup/"])
def test_with_keys_both_are_offered(providers, player, page):
    text = player.get(page).text
    assert "Continue with Google" in text
    assert "Continue with GitHub" in text


def test_an_account_without_a_password_can_still_be_deleted(providers, player):
    providers.visit(player)
    an_hour_later(player)
    page = player.get("/accounts/delete/", follow=True).text
    assert 'value="/accounts/login/?next=/accounts/delete/"' in page
    player.post("/accounts/logout/")
    providers.visit(player)
    player.post("/accounts/delete/", {"confirm": "on"})
    assert not User.objects.exists()


def test_the_only_way_in_cannot_be_removed_until_a_password_is_set(providers, player):
    providers.visit(player)
    connection = {"account": SocialAccount.objects.get().pk}
    assert "Choose a password first" in player.post("/accounts/3rdparty/", connection).text
    assert "Back to your account" in player.get("/accounts/password/change/", follow=True).text
    player.post("/accounts/password/set/", {"password1": "a phrase of mine"})
    player.post("/accounts/3rdparty/", connection)
    assert not SocialAccount.objects.exists()


@each_provider
def test_a_guests_games_move_at_sign_up_and_sign_in(providers, player, stranger, name):
    player.win_in(6)
    providers.visit(player, name, Profile(7, {"Ada@example.org": True}))
    stranger.win_in(4)
    providers.visit(stranger, name)
    assert (who(player), player.records()) == (ADA, {"word-code": 4})
    assert stored_addresses() == [(ADA, True)]


@each_provider
def test_a_verified_address_opens_the_account_that_confirmed_it(providers, mail_on, player, name):
    ada = Visitor()
    sign_up(ada)
    confirm(ada)
    providers.visit(player, name, Profile(8, {ADA: False}))
    assert who(player) is None
    providers.visit(player, name)
    assert (who(player), who(ada)) == (ADA, ADA)
    assert User.objects.get().check_password(PASSWORD)


@each_provider
def test_refusing_consent_signs_nobody_in(providers, player, name):
    assert "Nothing has changed" in providers.visit(player, name, None).text
    assert not User.objects.exists()


@each_provider
def test_a_connection_signs_in_until_it_is_removed(providers, player, stranger, name):
    ada, elsewhere = member(), Profile(9, {"work@example.org": True})
    assert "connection has been added" in providers.visit(ada, name, elsewhere, "connect").text
    assert stored_addresses() == [(ADA, False)]
    assert (
        "another Word Code account" in providers.visit(member(BOB), name, elsewhere, "connect").text
    )
    providers.visit(player, name, elsewhere)
    assert who(player) == ADA
    ada.post("/accounts/3rdparty/", {"account": SocialAccount.objects.get().pk})
    providers.visit(stranger, name, elsewhere)
    assert who(stranger) == "work@example.org"


@pytest.mark.parametrize(
    "listed", [{BOB: True, ADA: False}, {ADA: False, BOB: True}, {BOB: True, ADA: True}]
)
def test_only_one_verified_address_of_a_profile_is_kept(providers, mail_on, player, listed):
    providers.visit(Visitor(), profile=Profile(8, listed))
    assert stored_addresses() == [(BOB, True)]
    sign_up(player)
    confirm(player)
    assert (who(player), User.objects.count()) == (ADA, 2)


def test_an_address_typed_after_the_provider_is_the_only_one(providers, player):
    ada = member()
    providers.visit(player)
    ada.post("/accounts/delete/", {"confirm": "on"})
    player.post("/accounts/3rdparty/signup/", {"email": BOB})
    assert (who(player), stored_addresses()) == (BOB, [(BOB, False)])


@each_provider
def test_an_unverified_address_neither_blocks_nor_opens_its_owners_account(
    providers, mail_on, player, stranger, name
):
    claim = Profile(8, {ADA: False})
    providers.visit(Visitor(), name, claim)
    sign_up(player)
    assert "never been confirmed" not in confirm(player).text
    providers.visit(stranger, name, claim)
    assert (who(player), who(stranger)) == (ADA, None)
    assert sign_in(Visitor()).url == "/"


@each_provider
def test_the_owner_of_an_unverified_address_confirms_it_by_code(providers, mail_on, player, name):
    providers.visit(player, name, Profile(7, {ADA: False}))
    confirm(player)
    assert (who(player), SocialAccount.objects.count()) == (ADA, 1)
