"""The authenticator app, which alone adds a second step, and the recovery codes that stand in."""

import time
from typing import Any

from allauth.core import context
from allauth.mfa.adapter import get_adapter
from allauth.mfa.base import views
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.forms import GenerateRecoveryCodesForm
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.views import DeactivateTOTPView
from django.db import transaction
from django.utils.translation import gettext_lazy

from accounts.codes import SaysWhenLate
from accounts.models import User

OFFERED_KEY = "offered_app_key"
OFFERED_FOR = 3600


def has_app(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


def drop_codes_without_app(user: User) -> None:
    """allauth makes and keeps recovery codes for a passkey too, where no page shows them."""
    if not has_app(user):
        Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).delete()


class Stage(AuthenticateStage):  # type: ignore[misc]
    """allauth would also ask for a passkey, and shut a player out of any device without it."""

    def handle(self) -> Any:
        return super().handle() if has_app(self.login.user) else (None, True)


class AuthenticateView(SaysWhenLate, views.AuthenticateView):  # type: ignore[misc]
    first_page = "account_login"
    too_late = gettext_lazy("This step has expired. Please start again.")


class ActivateForm(ActivateTOTPForm):  # type: ignore[misc]
    """The key outlasts a reload, which a phone may do on coming back from the app."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        session = context.request.session
        offered = session.get(OFFERED_KEY)
        if not offered or (not self.is_bound and time.time() - offered["at"] > OFFERED_FOR):
            offered = session[OFFERED_KEY] = {"key": self.secret, "at": time.time()}
        self.secret: str = offered["key"]

    def clean_code(self) -> str:
        code = str(super().clean_code())
        del context.request.session[OFFERED_KEY]
        return code


class DeactivateView(DeactivateTOTPView):  # type: ignore[misc]
    @transaction.atomic
    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        drop_codes_without_app(self.request.user)
        return response


class RecoveryCodesForm(GenerateRecoveryCodesForm):  # type: ignore[misc]
    def clean(self) -> Any:
        if not has_app(self.user):
            raise get_adapter().validation_error("cannot_generate_recovery_codes")
        return super().clean()
