import time
from unittest import mock

import pytest
from allauth.mfa.models import Authenticator

from tests.accounts.people import PASSWORD, add_app, add_passkey, an_hour_later, app_code, member

pytestmark = pytest.mark.usefixtures("english")

ACTIVATE = "/accounts/2fa/totp/activate/"


def offered_key(visitor):
    return visitor.get(ACTIVATE).context["form"].secret


def test_recovery_codes_end_with_the_app_though_a_passkey_stays():
    ada = member()
    add_app(ada)
    add_passkey(ada)
    code = ada.get("/accounts/2fa/recovery-codes/").context["unused_codes"][0]
    ada.post("/accounts/2fa/totp/deactivate/")
    an_hour_later(ada)
    ada.post("/accounts/2fa/reauthenticate/", {"code": code})
    assert ada.get("/accounts/delete/").status_code == 302
    assert Authenticator.objects.get().type == "webauthn"


def test_recovery_codes_cannot_be_made_for_a_passkey_alone():
    ada = member()
    add_passkey(ada)
    assert "authenticator app first" in ada.post("/accounts/2fa/recovery-codes/generate/").text
    assert Authenticator.objects.get().type == "webauthn"


def test_the_key_outlasts_a_reload_and_a_wrong_code_and_is_used_once():
    ada = member()
    key = offered_key(ada)
    ada.post(ACTIVATE, {"code": "wrong"})
    assert offered_key(ada) == key
    ada.post(ACTIVATE, {"code": app_code(key)})
    assert Authenticator.objects.get(type="totp").data["secret"] == key
    ada.post("/accounts/2fa/totp/deactivate/")
    assert offered_key(ada) != key


def test_a_key_that_was_never_used_is_not_offered_the_next_day():
    ada = member()
    key = offered_key(ada)
    with mock.patch("time.time", return_value=time.time() + 24 * 3600):
        ada.post("/accounts/reauthenticate/", {"password": PASSWORD})
        assert offered_key(ada) != key
