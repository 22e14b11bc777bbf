from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.module_loading import import_string

from tests.accounts.people import (
    ADA,
    BOB,
    PASSWORD,
    ask_for_link,
    member,
    sign_in,
    sign_up,
    use_link,
    who,
)
from tests.playing import Visitor

pytestmark = pytest.mark.usefixtures("english")


def test_a_classroom_behind_one_address_can_sign_up_mistype_and_sign_in():
    for address in [f"pupil{n}@example.org" for n in range(31)]:
        assert sign_up(Visitor(), address).status_code == 302
        assert "not right" in sign_in(Visitor(), address, "mistyped").text
        assert sign_in(Visitor(), address).status_code == 302


def test_five_wrong_passwords_lock_an_address_whatever_host_is_named():
    member()
    for port in range(5):
        assert "not right" in sign_in(Visitor(HTTP_HOST=f"localhost:{port}"), ADA, "wrong").text
    assert "Too many" in sign_in(Visitor(), ADA.upper(), PASSWORD).text


def test_resetting_ones_own_password_buys_no_more_tries_at_others(settings, player):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "3/10m/ip,5/5m/key"}
    member(), member(BOB)
    for _ in range(3):
        assert "not right" in sign_in(Visitor(), BOB, "a guess").text
    use_link(player, ask_for_link(player))
    assert who(player) == ADA
    assert "Too many" in sign_in(Visitor(), BOB, "a guess").text


@pytest.mark.parametrize(("proxies", "second_visitor"), [(0, 429), (1, 200)])
def test_forwarded_addresses_count_only_behind_a_trusted_proxy(settings, proxies, second_visitor):
    settings.TRUSTED_PROXY_COUNT = proxies
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}

    def attempt(forwarded):
        return sign_in(Visitor(HTTP_X_FORWARDED_FOR=forwarded)).status_code

    assert attempt("192.0.2.1") == 200
    assert attempt("192.0.2.9, 192.0.2.1") == 429
    assert attempt("192.0.2.2") == second_visitor


def ask_for_challenge(visitor):
    return visitor.get(
        "/accounts/2fa/webauthn/login/", headers={"X-Requested-With": "XMLHttpRequest"}
    )


def at_the_sign_in_page():
    visitor = Visitor()
    visitor.get("/accounts/login/")
    return visitor


BEGINNINGS = {
    "passkey": ask_for_challenge,
    "provider": lambda visitor: visitor.post("/accounts/github/login/"),
    "code": lambda visitor: visitor.post("/accounts/login/code/", {"email": ADA}),
    "sign-up": sign_up,
}


def test_a_passkey_challenge_without_a_cookie_stores_nothing():
    assert ask_for_challenge(Visitor()).status_code == 403
    assert not Session.objects.exists()


@pytest.mark.parametrize("way", BEGINNINGS)
def test_a_sign_in_that_is_only_begun_is_kept_for_an_hour(providers, mail_on, way):
    BEGINNINGS[way](at_the_sign_in_page())
    assert Session.objects.get().expire_date <= timezone.now() + timedelta(hours=1)


@pytest.mark.parametrize("way", BEGINNINGS)
def test_beginning_to_sign_in_does_not_shorten_a_guests_session(providers, mail_on, way):
    guest = at_the_sign_in_page()
    guest.start()
    BEGINNINGS[way](guest)
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=399)


@pytest.mark.parametrize(
    ("way", "limit"), [("passkey", "passkeys.CHALLENGES"), ("provider", "providers.DEPARTURES")]
)
def test_one_visitor_cannot_begin_sign_ins_without_end(providers, monkeypatch, way, limit):
    limit = f"accounts.{limit}"
    monkeypatch.setattr(limit, replace(import_string(limit), allowed=3))
    answers = [BEGINNINGS[way](at_the_sign_in_page()).status_code for _ in range(5)]
    assert (answers[3:], Session.objects.count()) == ([429, 429], 3)
