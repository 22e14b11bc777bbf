"""Addresses and recovery codes as release 1.0.0 could store them."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from tests.accounts.people import PASSWORD, confirm, sign_in, who
from tests.playing import Visitor

# By the name that the account's page showed: its addresses, and whether each was verified.
STORED = {
    "plain": {"plain": True},
    "older": {"older": False},
    "github": {"github": True, "spare": True, "older": False, "rowless": True},
    "shown": {"shown": False, "proved": True, "second": True},
    "rowless": {},
    "clash": {"clash": False, "older": True},
}
KEPT = {"plain": True, "older": False, "github": True, "proved": True, "clash": False}
KEYS = {"plain": ["totp", "recovery_codes"], "github": ["webauthn", "recovery_codes"]}


def at(name):
    return f"{name}@example.org"


def test_each_account_keeps_one_address_and_its_way_in(transactional_db, mail_on):
    users = {name: User.objects.create_user(at(name), PASSWORD) for name in STORED}
    MigrationExecutor(connection).migrate([("accounts", "0001_initial")])
    try:
        for name, user in users.items():
            for other, verified in STORED[name].items():
                EmailAddress.objects.create(
                    user=user, email=at(other), verified=verified, primary=other == name
                )
            for kind in KEYS.get(name, []):
                Authenticator.objects.create(user=user, type=kind, data={})
    finally:
        call_command("migrate", verbosity=0)

    rows = EmailAddress.objects.values_list("user__email", "email", "verified", "primary")
    assert set(rows) == {(at(name), at(name), proved, True) for name, proved in KEPT.items()}
    assert sorted(Authenticator.objects.values_list("user__email", "type")) == [
        (at("github"), "webauthn"),
        (at("plain"), "recovery_codes"),
        (at("plain"), "totp"),
    ]
    for name in ("older", "github", "proved", "rowless", "clash"):
        visitor = Visitor()
        if sign_in(visitor, at(name)).url != "/":
            confirm(visitor)
        assert who(visitor) == at(name)
    assert sign_in(Visitor(), at("spare")).status_code == 200
