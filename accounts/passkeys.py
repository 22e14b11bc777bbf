"""A passkey is another way in. Only an authenticator app adds a second step.

By itself allauth asks for the passkey after every password, which would shut a player out of
any device or address where that passkey does not work.
"""

import ipaddress

from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from allauth.mfa.stages import AuthenticateStage
from allauth.mfa.webauthn import forms
from allauth.mfa.webauthn.views import AddWebAuthnView
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from accounts.models import User


def work_at(request: HttpRequest) -> bool:
    """Browsers offer passkeys on localhost and under an https name, never at an IP address."""
    host, _ = split_domain_port(request.get_host())
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return request.is_secure() or host.rpartition(".")[2] == "localhost"
    return False


def localhost_address(request: HttpRequest) -> str:
    """This page on localhost, for a browser that is on the server's own machine."""
    host, port = split_domain_port(request.get_host())
    if host not in {"127.0.0.1", "[::1]"}:
        return ""
    return f"{request.scheme}://localhost{port and ':'}{port}{request.get_full_path()}"


def has_app(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user, type=Authenticator.Type.TOTP).exists())


class SecondStep(AuthenticateStage):  # type: ignore[misc]
    def _should_handle(self, request: HttpRequest) -> bool:
        return bool(super()._should_handle(request)) and has_app(self.login.user)


class RefusesMalformed:
    """allauth lets a credential that lacks a field through as a KeyError."""

    def full_clean(self) -> None:
        try:
            super().full_clean()  # type: ignore[misc]
        except KeyError:
            self.add_error(None, get_adapter().validation_error("incorrect_code"))  # type: ignore[attr-defined]


def _careful(form: type) -> type:
    return type(form.__name__, (RefusesMalformed, form), {})


AddForm = _careful(forms.AddWebAuthnForm)
LoginForm = _careful(forms.LoginWebAuthnForm)
ReauthenticateForm = _careful(forms.ReauthenticateWebAuthnForm)


class AddView(AddWebAuthnView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        user = self.request.user
        if not has_app(user):
            # Recovery codes stand in for the app. They are made, and shown, when it is set up.
            Authenticator.objects.filter(user=user, type=Authenticator.Type.RECOVERY_CODES).delete()
        return reverse("mfa_list_webauthn")
