"""An account made while mail was off, and whoever first proves its address."""

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from accounts.models import User
from tests.accounts.people import (
    ADA,
    BOB,
    PASSWORD,
    add_app,
    add_passkey,
    app_code,
    ask_for_code,
    ask_for_link,
    ask_to_change,
    confirm,
    member,
    sign_in,
    sign_up,
    switch_mail_on,
    type_code,
    use_link,
    who,
)
from tests.accounts.stand_ins import Profile
from tests.playing import Visitor

SAYS_SO = "We have removed its earlier password"
MAKERS = Profile(8, {BOB: True})


@pytest.fixture
def maker(providers):
    """Signed in under Ada's address, with every kind of credential. Mail is still off."""
    visitor = member()
    visitor.win_in(5)
    providers.visit(visitor, profile=MAKERS, process="connect")
    visitor.key = add_app(visitor)
    add_passkey(visitor)
    return visitor


def credentials():
    return (
        User.objects.get(email=ADA).check_password(PASSWORD),
        SocialAccount.objects.filter(uid=MAKERS.id, user__email=ADA).exists(),
        sorted(Authenticator.objects.values_list("type", flat=True)),
    )


ALL, NONE = (True, True, ["recovery_codes", "totp", "webauthn"]), (False, False, [])


PROOFS = {
    "code": lambda visitor, providers: type_code(visitor, ask_for_code(visitor)),
    "reset link": lambda visitor, providers: use_link(visitor, ask_for_link(visitor)),
    "github": lambda visitor, providers: providers.visit(visitor, "github"),
    "google": lambda visitor, providers: providers.visit(visitor, "google"),
}


@pytest.mark.parametrize("proof", PROOFS)
def test_proof_alone_ends_every_earlier_way_in_and_says_so(
    maker, providers, settings, player, proof
):
    at_second_step = Visitor()
    sign_in(at_second_step)
    switch_mail_on(settings)
    assert SAYS_SO in PROOFS[proof](player, providers).text
    assert (who(player), player.records(), credentials()) == (ADA, {"word-code": 5}, NONE)
    type_code(at_second_step, app_code(maker.key), "/accounts/2fa/authenticate/")
    assert (who(maker), who(at_second_step)) == (None, None)

    assert SAYS_SO not in PROOFS[proof](Visitor(), providers).text


@pytest.mark.parametrize("ask", [ask_for_code, ask_for_link])
def test_the_mail_warns_first_and_asking_ends_nothing(maker, settings, mailoutbox, ask):
    ask(Visitor())
    switch_mail_on(settings)
    ask(Visitor())
    assert ["To keep them" in mail.body for mail in mailoutbox] == [False, True]
    assert (who(maker), credentials()) == (ADA, ALL)


@pytest.mark.parametrize("credential", ["password", "connection"])
def test_signing_in_and_confirming_keeps_everything(maker, providers, settings, player, credential):
    switch_mail_on(settings)
    sign_in(player) if credential == "password" else providers.visit(player, profile=MAKERS)
    assert SAYS_SO not in confirm(player).text
    type_code(player, app_code(maker.key), "/accounts/2fa/authenticate/")
    assert (who(player), who(maker)) == (ADA, ADA)
    providers.visit(Visitor())
    assert credentials() == ALL


def test_someone_still_signed_in_confirms_from_the_account_page(maker, settings):
    assert "Not confirmed yet" not in maker.get("/accounts/").text
    switch_mail_on(settings)
    assert "Not confirmed yet" in maker.get("/accounts/").text
    maker.post("/accounts/email/", {"action_send": "", "email": ADA})
    assert "Not confirmed yet" not in confirm(maker).text
    assert (who(maker), credentials()) == (ADA, ALL)


def test_connecting_a_provider_to_another_account_ends_nothing(maker, providers, settings):
    bob = member(BOB)
    switch_mail_on(settings)
    providers.visit(bob, process="connect")
    assert (who(maker), credentials()) == (ADA, ALL)


def test_a_former_address_that_was_never_proved_does_not_learn_the_new_one(
    maker, settings, mailoutbox
):
    switch_mail_on(settings)
    confirm(maker, ask_to_change(maker, BOB))
    assert (mailoutbox[-1].to, BOB in mailoutbox[-1].body) == ([ADA], False)


def test_a_printed_code_signs_in_and_proves_nothing(maker, player):
    assert "confirmed" not in type_code(player, ask_for_code(player)).text
    type_code(player, app_code(maker.key), "/accounts/2fa/authenticate/")
    assert (who(player), credentials()) == (ADA, ALL)
    assert not EmailAddress.objects.get().verified


def test_what_was_printed_stops_working_once_mail_is_on(maker, settings, player, stranger):
    code, link = ask_for_code(player), ask_for_link(stranger)
    switch_mail_on(settings)
    assert "no longer works" in type_code(player, code).text
    assert "has expired" in use_link(stranger, link).text
    assert not EmailAddress.objects.get().verified


LOSES_ADMIN = "access to the admin"


def promote(**flags):
    User.objects.update(**flags)
    user = User.objects.get()
    user.groups.add(Group.objects.get_or_create(name="Dictionary editors")[0])
    user.user_permissions.set(Permission.objects.all()[:1])


def rights():
    user = User.objects.get()
    return [user.is_staff, user.is_superuser, user.groups.exists(), user.user_permissions.exists()]


@pytest.mark.parametrize("proof", PROOFS)
def test_proof_alone_inherits_no_rights(maker, providers, settings, player, mailoutbox, proof):
    promote(is_staff=True, is_superuser=True)
    switch_mail_on(settings)
    assert LOSES_ADMIN in PROOFS[proof](player, providers).text
    assert (who(player), rights()) == (ADA, [False] * 4)
    assert player.get("/admin/", follow=True).status_code == 403
    assert all(LOSES_ADMIN in mail.body for mail in mailoutbox)
    assert "Removed staff status" in LogEntry.objects.get().change_message


def test_nor_does_taking_over_a_sign_up_that_was_given_rights(mail_on, player):
    sign_up(Visitor())
    promote(is_superuser=True)
    sign_up(player)
    confirm(player)
    assert (who(player), rights()) == (ADA, [False] * 4)


def test_a_player_is_told_nothing_of_the_admin(maker, settings, player, mailoutbox):
    switch_mail_on(settings)
    page = type_code(player, ask_for_code(player))
    assert LOSES_ADMIN not in page.text + mailoutbox[-1].body
    assert not LogEntry.objects.exists()


def test_staff_who_also_know_the_password_keep_their_rights(english, settings, player):
    member()
    promote(is_staff=True, is_superuser=True)
    switch_mail_on(settings)
    sign_in(player)
    confirm(player)
    assert (who(player), rights()) == (ADA, [True] * 4)


@pytest.mark.parametrize("proof", PROOFS)
def test_the_first_admin_gets_in_by_address_alone(providers, mail_on, player, proof):
    User.objects.create_superuser(ADA, PASSWORD)
    PROOFS[proof](player, providers)
    assert player.get("/admin/accounts/user/").status_code == 200
