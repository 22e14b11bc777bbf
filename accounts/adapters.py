"""Where allauth's behaviour is fitted to the game."""

import time
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import AUTHENTICATION_METHODS_SESSION_KEY
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import codes, mail, unconfirmed, wording
from accounts.models import User
from games import limits, preferences
from games.forms import is_local
from games.play import players

SIGNED_IN_AT = "signed_in_at"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | wording.ACCOUNT_ERRORS

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Google and GitHub ask this too. `wordcode_site.operating.access` sets `admitted`."""
        return bool(getattr(request, "admitted", False))

    def login(self, request: HttpRequest, user: User) -> None:
        """Every route in ends here: password, code, reset link, passkey, Google or GitHub."""
        unconfirmed.release_password(request, user)
        with players.signing_in(request, user):
            super().login(request, user)
        preferences.adopt(request, user)
        request.session[SIGNED_IN_AT] = time.time()
        # Sessions on other devices outlive a deleted account, so they must not name it.
        for record in request.session.get(AUTHENTICATION_METHODS_SESSION_KEY, []):
            record.pop("email", None)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, mail.branded(self.request, context))
        except (OSError, UnicodeError) as error:  # Every SMTP and TLS error is an OSError.
            raise mail.failed(self.request, email, error) from error

    def generate_login_code(self) -> str:
        self.request.session[codes.PRINTED] = not settings.SENDS_MAIL
        return str(super().generate_login_code())

    def clean_email(self, email: str) -> str:
        # Forms allow more than the tables hold, and lower case can be longer.
        MaxLengthValidator(254)(email.lower())
        return str(super().clean_email(email))

    def is_safe_url(self, url: str) -> bool:
        # allauth would also accept any port of any allowed host, localhost among them.
        return is_local(url)

    def get_client_ip(self, request: HttpRequest) -> str:
        """Only rate limits ask, so they get the same hash as the game's own limits."""
        return limits.address(request)

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.mfa.stages.AuthenticateStage": "accounts.second_step.Stage"}
        stages = [ours.get(stage, stage) for stage in super().get_login_stages()]
        return [*stages, "accounts.codes.AddressUnchanged"]

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Whoever has only just signed in is not asked again."""
        since = time.time() - self.request.session.get(SIGNED_IN_AT, 0)
        return bool(since > app_settings.REAUTHENTICATION_TIMEOUT)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, str]]:
        methods: list[dict[str, str]] = super().get_reauthentication_methods(user)
        for method in methods:
            method["description"] = str(wording.WAYS[method["id"]])
        if not user.has_usable_password():
            url = reverse("account_sign_in_again")
            methods.append({"id": "again", "description": _("Sign in again"), "url": url})
        return methods

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_email_verification_redirect_url(self, email_address: object) -> str:
        return reverse("account")


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | wording.MFA_ERRORS

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": "Word Code"}

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return _("My passkey")
