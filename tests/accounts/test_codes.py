"""When an emailed code stops working, and what the pages and the mail say."""

import time
from unittest import mock

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from tests.accounts.people import (
    ADA,
    ADDRESS_CODE,
    BOB,
    SIGN_IN_CODE,
    add_app,
    an_hour_later,
    app_code,
    ask_for_code,
    ask_for_link,
    ask_to_change,
    confirm,
    last_code,
    member,
    sign_in,
    sign_up,
    type_code,
    who,
)
from tests.playing import Visitor

NEW = "new@example.org"
REAUTHENTICATION_CODE = "/accounts/reauthenticate/code/confirm/"
DEAD = "That code no longer works"


@pytest.fixture
def ada(mail_on):
    visitor = Visitor()
    sign_up(visitor)
    confirm(visitor)
    return visitor


@pytest.fixture
def laptop(ada):
    visitor = Visitor()
    sign_in(visitor)
    return visitor


def minutes_later(minutes):
    return mock.patch("time.time", return_value=time.time() + 60 * minutes)


def ask_to_reauthenticate(visitor):
    an_hour_later(visitor)
    visitor.post("/accounts/reauthenticate/code/", {"recipient": ADA})
    return last_code()


def test_a_sign_in_code_dies_with_its_address(ada, player, mailoutbox):
    code = ask_for_code(player)
    confirm(ada, ask_to_change(ada, NEW))
    mailoutbox.clear()
    assert DEAD in type_code(player, code).text
    assert (who(player), who(ada), mailoutbox) == (None, NEW, [])
    assert EmailAddress.objects.get().email == NEW


def test_so_does_a_printed_one(player):
    ada = member()
    code = ask_for_code(player)
    ada.post("/accounts/email/", {"action_add": "", "email": NEW})
    assert DEAD in type_code(player, code).text


def test_so_does_a_reset_link(ada, player):
    link = ask_for_link(player)
    confirm(ada, ask_to_change(ada, NEW))
    assert "has expired" in player.get(link).text


def test_a_reset_link_stays_dead_when_the_address_comes_back(ada, player):
    link = ask_for_link(player)
    for address in (NEW, ADA):
        confirm(ada, ask_to_change(ada, address))
    assert who(ada) == ADA
    assert "has expired" in player.get(link, follow=True).text


def test_so_does_a_printed_link(player):
    ada = member()
    link = ask_for_link(player)
    for address in (NEW, ADA):
        ada.post("/accounts/email/", {"action_add": "", "email": address})
    assert "has expired" in player.get(link, follow=True).text


def test_so_does_a_sign_in_that_waits_at_the_second_step(ada, player):
    key = add_app(ada)
    type_code(player, ask_for_code(player))
    confirm(ada, ask_to_change(ada, NEW))
    assert "has expired" in type_code(player, app_code(key), "/accounts/2fa/authenticate/").text
    assert who(player) is None


def test_so_does_a_code_that_confirms_who_one_is(ada, laptop):
    code = ask_to_reauthenticate(laptop)
    confirm(ada, ask_to_change(ada, NEW))
    assert "has expired" in type_code(laptop, code, REAUTHENTICATION_CODE).text
    assert laptop.get("/accounts/delete/").status_code == 302


def test_a_code_confirms_who_one_is(ada):
    type_code(ada, ask_to_reauthenticate(ada), REAUTHENTICATION_CODE)
    assert ada.get("/accounts/delete/").status_code == 200


def test_an_older_change_of_address_does_not_override_a_later_one(ada, laptop):
    older = ask_to_change(laptop, BOB)
    confirm(ada, ask_to_change(ada, NEW))
    assert DEAD in confirm(laptop, older).text
    assert who(ada) == NEW


def test_an_unfinished_sign_up_gives_way_to_whoever_proves_the_address(ada, player):
    sign_up(player, NEW)
    players_code = last_code()
    code = ask_to_change(ada, NEW)
    confirm(ada, "AAAA-AAAA")
    assert User.objects.count() == 2
    confirm(ada, code)
    assert "expired" in confirm(player, players_code).text
    assert (who(ada), who(player), User.objects.count()) == (NEW, None, 1)


def test_an_account_in_use_does_not_give_way(ada):
    User.objects.create_user(NEW, "never confirmed")
    assert "Another account has that address" in confirm(ada, ask_to_change(ada, NEW)).text
    assert (who(ada), User.objects.count()) == (ADA, 2)


def test_unfinished_sign_ups_block_nothing_once_mail_is_off(english):
    for address in (BOB, NEW):
        EmailAddress.objects.create(user=User.objects.create_user(address), email=address)
    ada = member()
    ada.post("/accounts/email/", {"action_add": "", "email": NEW})
    assert (who(ada), who(member(BOB)), User.objects.count()) == (NEW, BOB, 2)


def test_using_a_sign_in_code_ends_the_older_ones_only(ada):
    browsers = [Visitor() for _ in range(3)]
    codes = [ask_for_code(browser) for browser in browsers]
    for n in (1, 0, 2):
        type_code(browsers[n], codes[n])
    assert [who(browser) for browser in browsers] == [None, ADA, ADA]


@pytest.mark.parametrize("minutes", [11, 16])
def test_a_late_sign_in_code_is_called_late(ada, player, minutes):
    code = ask_for_code(player)
    with minutes_later(minutes):
        page = player.post(SIGN_IN_CODE, {"code": code, "next": "/stats/"}, follow=True)
    assert "That code has expired" in page.text
    assert page.redirect_chain == [("/accounts/login/code/?next=%2Fstats%2F", 302)]


def test_so_are_the_other_codes(ada, laptop, player):
    key = add_app(ada)
    sign_in(player)
    waiting = [
        (player, app_code(key), "/accounts/2fa/authenticate/"),
        (laptop, ask_to_reauthenticate(laptop), REAUTHENTICATION_CODE),
        (ada, ask_to_change(ada, NEW), ADDRESS_CODE),
    ]
    with minutes_later(16):
        assert ["has expired" in type_code(*each).text for each in waiting] == [True] * 3


@pytest.mark.parametrize(
    ("signed_in", "ask", "path", "first_page"),
    [
        (False, lambda visitor: sign_up(visitor, NEW), ADDRESS_CODE, "signup/"),
        (False, sign_up, ADDRESS_CODE, "signup/"),
        (False, ask_for_code, SIGN_IN_CODE, "login/code/"),
        (True, lambda visitor: ask_to_change(visitor, NEW), ADDRESS_CODE, "email/"),
        (True, ask_to_reauthenticate, REAUTHENTICATION_CODE, "reauthenticate/code/"),
    ],
    ids=["sign-up", "sign-up with a known address", "sign-in", "change", "reauthentication"],
)
def test_three_wrong_codes_lead_back_to_the_start(ada, player, signed_in, ask, path, first_page):
    visitor = ada if signed_in else player
    ask(visitor)
    *tries, last = [type_code(visitor, "AAAA-AAAA", path) for _ in range(3)]
    assert all("That code is not right" in each.text for each in tries)
    assert "wrong three times" in last.text
    assert "expired" not in last.text
    assert last.redirect_chain == [(f"/accounts/{first_page}", 302)]


def test_both_addresses_are_told_of_a_change_in_its_own_words(ada, mailoutbox):
    confirm(ada, ask_to_change(ada, NEW))
    signing_up, to_new, to_former = mailoutbox
    assert "is creating a Word Code account" in signing_up.body
    assert "make this the address of their" in to_new.body
    assert ADA not in to_new.body
    assert (to_former.to, to_former.subject) == ([ADA], "Word Code: Your address has been changed")
    assert f"The new address is {NEW}" in to_former.body
