"""The account pages as someone who has not been let into a closed site sees them."""

import re

import pytest

from accounts.models import User
from tests.accounts.people import ADA, BOB, PASSWORD, add_app, member, sign_in, switch_mail_on
from tests.playing import Visitor

LINK = re.compile(r'(?:<a [^>]*href|name="next" value)="(/[^"]*)"')


@pytest.fixture
def close(settings, english):
    return lambda: setattr(settings, "ACCESS", "invite")


def refused_links(visitor, page):
    assert "<h1>" in page.text
    assert "By invitation only" not in page.text
    return {link for link in LINK.findall(page.text) if visitor.get(link).status_code == 403}


@pytest.mark.parametrize(
    "path",
    [
        "login/",
        "login/code/",
        "inactive/",
        "password/reset/",
        "password/reset/done/",
        "password/reset/key/1-dead/",
        "password/reset/key/done/",
        "3rdparty/login/cancelled/",
        "3rdparty/login/error/",
    ],
)
def test_no_link_is_refused(close, stranger, path):
    close()
    assert refused_links(stranger, stranger.get(f"/accounts/{path}")) == set()


def test_nor_on_the_way_through_a_sign_in(close, settings):
    add_app(member())
    User.objects.create_user(BOB, PASSWORD)
    close()
    for address, heading in [(ADA, "One more step"), (BOB, "Check your email")]:
        visitor = Visitor()
        page = visitor.get(sign_in(visitor, address).url)
        assert heading in page.text
        assert refused_links(visitor, page) == set()
        switch_mail_on(settings)


def test_a_guest_who_is_shut_out_is_still_led_to_their_data(close, player):
    player.win_in(2)
    close()
    assert 'href="/accounts/"' in player.get("/accounts/login/").text
    for path in ("/accounts/login/", "/accounts/"):
        assert refused_links(player, player.get(path)) == set()


@pytest.mark.parametrize("is_closed", [False, True])
def test_signing_up_is_suggested_only_to_those_who_may(close, mail_on, mailoutbox, is_closed):
    if is_closed:
        close()
    page = sign_in(Visitor()).text
    Visitor().post("/accounts/password/reset/", {"email": ADA})
    said = [
        "/signup/" in page,
        "Create the account again" in page,
        "/signup/" in mailoutbox[0].body,
    ]
    assert said == [not is_closed] * 3
