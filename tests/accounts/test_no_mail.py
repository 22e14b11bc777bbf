"""Under https with no mail server: nothing goes to the log, and an admin makes reset links."""

import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.models import User
from tests.accounts.people import (
    ADA,
    BOB,
    PASSWORD,
    SIGN_IN_CODE,
    ask_for_code,
    ask_for_link,
    configure,
    member,
    settings_with,
    sign_in,
    switch_mail_on,
    use_link,
    who,
)
from tests.playing import Visitor

ROOT = "root@example.org"
USERS = "/admin/accounts/user/"
ASK = "ask whoever runs it for a link"


@pytest.fixture
def go_public(settings, english):
    def change():
        site = {"SITE_URL": "https://testserver", "TRUSTED_PROXY_COUNT": "0"}
        site["SECRET_KEY"] = settings.SECRET_KEY
        configure(settings, **site)
        settings.EMAIL_BACKEND = settings_with(**site)["EMAIL_BACKEND"]
        settings.SECURE_SSL_REDIRECT = False

    return change


@pytest.fixture
def root(go_public):
    go_public()
    User.objects.create_superuser(ROOT, PASSWORD)
    visitor = Visitor()
    sign_in(visitor, ROOT)
    return visitor


def make_links(visitor, *addresses):
    chosen = User.objects.filter(email__in=addresses).values_list("pk", flat=True)
    page = visitor.post(USERS, {"action": "make_reset_links", "_selected_action": list(chosen)})
    return re.findall(r"https://testserver/accounts/password/reset/key/[\w-]+/", page.text)


def test_no_page_offers_a_code_or_a_link(go_public, player):
    go_public()
    ada = member()
    for page in [
        player.get("/accounts/login/"),
        player.get("/accounts/password/reset/key/1-dead/"),
        ada.get("/accounts/password/change/"),
        ada.get("/accounts/reauthenticate/"),
    ]:
        assert ASK in page.text
        assert not re.search(r'href="/accounts/(login/code|password/reset)/', page.text)


@pytest.mark.parametrize(
    "path", ["login/code/", "login/code/confirm/", "password/reset/", "password/reset/done/"]
)
def test_nor_does_any_route(go_public, player, capsys, path):
    go_public()
    member()
    for page in [player.get(f"/accounts/{path}"), player.post(f"/accounts/{path}", {"email": ADA})]:
        assert (page.status_code, ASK in page.text) == (404, True)
    assert capsys.readouterr().out == ""


def test_no_other_mail_is_printed(go_public, capsys):
    go_public()
    member().post("/accounts/email/", {"action_send": "", "email": ADA})
    assert capsys.readouterr().out == ""


def test_what_the_log_already_holds_stops_working(go_public, player, stranger):
    member()
    code, link = ask_for_code(player), ask_for_link(stranger)
    go_public()
    player.post(SIGN_IN_CODE, {"code": code})
    use_link(stranger, link)
    assert (who(player), who(stranger)) == (None, None)


def test_an_admins_link_sets_a_password_once_and_is_recorded(root, player, stranger):
    member().win_in(3)
    [link] = make_links(root, ADA)
    use_link(player, link)
    assert (who(player), player.records()) == (ADA, {"word-code": 3})
    assert "has expired" in use_link(stranger, link).text
    assert not User.objects.get(email=ADA).emailaddress_set.get().verified
    entry = LogEntry.objects.get()
    assert (entry.object_repr, entry.change_message) == (ADA, "Made a password reset link.")


def test_staff_get_no_link_whatever_their_permissions(root, player):
    bob = User.objects.create_user(BOB, PASSWORD, is_staff=True)
    bob.user_permissions.set(Permission.objects.all())
    sign_in(player, BOB)
    assert make_links(player, ROOT) == []
    assert len(make_links(root, BOB)) == 1


def test_none_is_made_for_oneself_or_an_account_that_is_switched_off(root):
    User.objects.create_user(BOB, PASSWORD, is_active=False)
    assert make_links(root, ROOT, BOB) == []
    assert not LogEntry.objects.exists()


def test_once_mail_is_sent_links_come_only_by_mail(root, settings, player):
    member()
    [link] = make_links(root, ADA)
    switch_mail_on(settings)
    assert "has expired" in use_link(player, link).text
    assert make_links(root, ADA) == []
