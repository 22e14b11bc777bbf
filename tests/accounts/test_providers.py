"""Google and GitHub, with only the provider's own answers made up."""

import importlib
from unittest import mock
from urllib.parse import parse_qs, urlsplit

import allauth.urls
import pytest
import requests
from allauth.socialaccount import providers
from allauth.socialaccount.models import SocialAccount
from django.urls import clear_url_caches

import accounts.urls
import wordcode_site.urls
from accounts.models import User
from tests.accounts.people import ADA, an_hour_later, code_in, configure, sign_up, who
from tests.playing import Visitor

KEYS = {f"{p}_CLIENT_{key}": "test" for p in ("GOOGLE", "GITHUB") for key in ("ID", "SECRET")}
GITHUB = {
    "/login/oauth/access_token": b'{"access_token": "token"}',
    "/user": b'{"id": 7, "login": "ada"}',
    "/user/emails": b'[{"email": "Ada@example.org", "verified": true, "primary": true}]',
}


def answer_as_github(adapter, request, **options):
    response = requests.Response()
    response.status_code, response.request = 200, request
    response.headers["Content-Type"] = "application/json"
    response._content = GITHUB[urlsplit(request.url).path]
    return response


def reload_urls():
    for module in (allauth.urls, accounts.urls, wordcode_site.urls):
        importlib.reload(module)
    clear_url_caches()


@pytest.fixture
def keys(settings, english):
    configure(settings, **KEYS)
    with (
        mock.patch.multiple(providers.registry, provider_map={}, loaded=False),
        mock.patch("requests.adapters.HTTPAdapter.send", answer_as_github),
    ):
        reload_urls()
        yield
    reload_urls()


def by_github(visitor):
    sent_to = visitor.post("/accounts/github/login/").url
    state = parse_qs(urlsplit(sent_to).query)["state"][0]
    return visitor.get("/accounts/github/login/callback/", {"code": "code", "state": state})


def test_without_keys_no_provider_is_offered(player):
    assert "Continue with" not in player.get("/accounts/login/").text
    assert player.post("/accounts/github/login/").status_code == 404


@pytest.mark.parametrize("page", ["/accounts/login/", "/accounts/signup/"])
def test_with_keys_both_are_offered(keys, player, page):
    text = player.get(page).text
    assert "Continue with Google" in text
    assert "Continue with GitHub" in text
    assert player.post("/accounts/google/login/").url.startswith("https://accounts.google.com/")


def test_a_guests_games_move_at_sign_up_and_sign_in_by_github(keys, player, stranger):
    player.win_in(6)
    by_github(player)
    stranger.win_in(4)
    by_github(stranger)
    assert (who(player), player.records()) == (ADA, {"word-code": 4})
    assert "GitHub" in player.get("/accounts/3rdparty/").text


def test_a_verified_address_at_github_opens_the_account_that_confirmed_it(keys, smtp, player):
    ada = Visitor()
    sign_up(ada)
    ada.post("/accounts/confirm-email/", {"code": code_in(smtp.latest())})
    by_github(player)
    assert who(player) == ADA
    assert User.objects.get().has_usable_password()


def test_an_account_without_a_password_can_still_be_deleted(keys, player):
    by_github(player)
    an_hour_later(player)
    page = player.get("/accounts/delete/", follow=True).text
    assert 'value="/accounts/login/?next=/accounts/delete/"' in page
    player.post("/accounts/logout/")
    by_github(player)
    player.post("/accounts/delete/", {"confirm": "on"})
    assert not User.objects.exists()


def test_the_only_way_in_cannot_be_removed_until_a_password_is_set(keys, player):
    by_github(player)
    connection = {"account": SocialAccount.objects.get().pk}
    assert "no password set up" in player.post("/accounts/3rdparty/", connection).text
    assert "Back to your account" in player.get("/accounts/password/change/", follow=True).text
    player.post("/accounts/password/set/", {"password1": "a phrase of mine"})
    player.post("/accounts/3rdparty/", connection)
    assert not SocialAccount.objects.exists()
