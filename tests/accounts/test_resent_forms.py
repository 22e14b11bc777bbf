"""A second tap on a slow line: the server has acted, and the browser has dropped its reply."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import replace
from threading import Event
from urllib.parse import urlencode

import pytest
from django.db import connection

from accounts.models import CacheEntry, User
from games.models import Player
from tests.accounts.people import (
    ADA,
    ADDRESS_CODE,
    BOB,
    PASSWORD,
    SIGN_IN_CODE,
    app_code,
    ask_for_code,
    ask_for_link,
    ask_to_change,
    confirm,
    last_code,
    sign_up,
    who,
)
from tests.playing import Visitor
from wordcode_site.serving import resent_forms

SIGN_UP = {"email": ADA, "password1": PASSWORD}
NEW_PASSWORD = {"password1": "a brand new phrase"}


def filled_in(visitor, path, **fields):
    """A function that sends the page's first form from a browser."""
    form = re.search(r"(?s)<form.*?</form>", visitor.get(path).text)[0]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)"(?: value="([^"]*)")?', form))
    body = urlencode(hidden | fields)
    return lambda browser: browser.post(path, body, "application/x-www-form-urlencoded")


def twin(visitor):
    other = Visitor(enforce_csrf_checks=True)
    other.cookies = deepcopy(visitor.cookies)
    return other


def tap_twice(visitor, path, **fields):
    """The page that the visitor ends on."""
    send = filled_in(visitor, path, **fields)
    first, second = send(twin(visitor)), send(visitor)
    assert (second.status_code, second.get("Location")) == (302, first.url)
    page = visitor.get(second.url, follow=True).text
    assert "notice error" not in page
    return page


@pytest.fixture
def guest(player):
    player.win_in(3)
    return player


@pytest.fixture
def ada(mail_on, guest):
    sign_up(guest)
    confirm(guest)
    return guest


def assert_is_ada(visitor):
    assert (who(visitor), visitor.records(), Player.objects.count()) == (ADA, {"word-code": 3}, 1)


def test_signing_up(guest):
    tap_twice(guest, "/accounts/signup/", **SIGN_UP)
    assert_is_ada(guest)


def test_signing_up_with_a_code(mail_on, guest, mailoutbox):
    tap_twice(guest, "/accounts/signup/", **SIGN_UP)
    assert "You have confirmed" in tap_twice(guest, ADDRESS_CODE, code=last_code())
    assert_is_ada(guest)
    assert len(mailoutbox) == 1


def test_signing_in_with_a_code(ada, stranger):
    tap_twice(stranger, SIGN_IN_CODE, code=ask_for_code(stranger))
    assert_is_ada(stranger)


def test_changing_a_password(ada):
    page = tap_twice(ada, "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    assert "password is saved" in page
    assert_is_ada(ada)


def test_choosing_a_first_password(providers, player):
    providers.visit(player)
    assert "password is saved" in tap_twice(player, "/accounts/password/set/", **NEW_PASSWORD)
    assert who(player) == ADA


def test_resetting_a_password(ada, stranger):
    tap_twice(stranger, stranger.get(ask_for_link(stranger)).url, **NEW_PASSWORD)
    assert_is_ada(stranger)


def test_changing_an_address(ada):
    tap_twice(ada, ADDRESS_CODE, code=ask_to_change(ada, BOB))
    assert who(ada) == BOB


def test_switching_an_app_on_and_off(ada):
    key = ada.get("/accounts/2fa/totp/activate/").context["form"].secret
    assert "Keep these" in tap_twice(ada, "/accounts/2fa/totp/activate/", code=app_code(key))
    assert "switched off" in tap_twice(ada, "/accounts/2fa/totp/deactivate/")


def test_deleting_an_account(ada):
    assert "have been deleted" in tap_twice(ada, "/accounts/delete/", confirm="on")


def test_a_tap_after_the_cookies_came_but_before_the_next_page(guest):
    send = filled_in(guest, "/accounts/signup/", **SIGN_UP)
    browser = twin(guest)
    assert [send(browser).status_code for _ in range(2)] == [302, 302]
    assert_is_ada(browser)


def test_a_tap_while_the_first_is_under_way_waits_for_it(transactional_db, guest, monkeypatch):
    send = filled_in(guest, "/accounts/signup/", **SIGN_UP)
    begun, waiting, done = Event(), Event(), Event()
    set_password = User.set_password

    def slowly(user, password):
        begun.set()
        assert waiting.wait(30)
        set_password(user, password)

    def first_tap(browser):
        send(browser)
        connection.close()
        done.set()

    monkeypatch.setattr(User, "set_password", slowly)
    monkeypatch.setattr(resent_forms, "sleep", lambda _: (waiting.set(), done.wait(30)))
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(first_tap, twin(guest))
        assert begun.wait(30)
        send(guest)
        first.result()
    assert_is_ada(guest)


def test_the_reply_goes_to_no_other_browser_and_not_after_signing_out(guest):
    send = filled_in(guest, "/accounts/signup/", **SIGN_UP)
    send(guest)
    other = Visitor(enforce_csrf_checks=True)
    other.get("/accounts/login/")
    assert (send(other).status_code, who(other)) == (403, None)
    guest.post("/accounts/logout/")
    assert send(twin(guest)).status_code == 403


def test_a_form_that_is_opened_again_acts_again(ada, stranger, mailoutbox):
    mailoutbox.clear()
    for _ in range(2):
        filled_in(stranger, "/accounts/password/reset/", email=ADA)(stranger)
    assert len(mailoutbox) == 2


def test_a_form_that_failed_is_tried_again(smtp, player):
    send = filled_in(player, "/accounts/password/reset/", email=ADA)
    smtp.stop()
    assert "could not send" in send(player).text
    smtp.start()
    assert (send(player).status_code, len(smtp.inbox)) == (302, 1)


def test_one_visitor_cannot_crowd_the_rate_limits_out_of_the_cache(player, monkeypatch):
    monkeypatch.setattr(resent_forms, "REPLIES", replace(resent_forms.REPLIES, allowed=2))
    player.get("/accounts/login/")
    for n in range(5):
        sent = player.post("/accounts/delete/", f"form_id={n}", "application/x-www-form-urlencoded")
        assert sent.status_code == 302
    assert CacheEntry.objects.count() == 2
