"""A passkey is another way in, not a second step."""

import ipaddress
from typing import Any

from allauth.account.adapter import get_adapter as get_account_adapter
from allauth.mfa.webauthn import forms
from allauth.mfa.webauthn.views import AddWebAuthnView, LoginWebAuthnView
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from accounts import second_step, wording
from games import limits

CHALLENGES = limits.Limit("passkey-challenges", 600, 600)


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


class SaysWhyRefused:
    """allauth calls any passkey that it refuses an incorrect code."""

    def full_clean(self) -> None:
        try:
            super().full_clean()  # type: ignore[misc]
        except KeyError:  # allauth lets this through when a credential lacks a field.
            self.add_error("credential", wording.PASSKEY_REFUSED)

    def add_error(self, field: str | None, error: object) -> None:
        if field != "name" and getattr(error, "code", "") != "too_many_login_attempts":
            field, error = "credential", wording.PASSKEY_REFUSED
        super().add_error(field, error)  # type: ignore[misc]


def _careful(form: type) -> type:
    return type(form.__name__, (SaysWhyRefused, form), {})


AddForm = _careful(forms.AddWebAuthnForm)
LoginForm = _careful(forms.LoginWebAuthnForm)
ReauthenticateForm = _careful(forms.ReauthenticateWebAuthnForm)


class AddView(AddWebAuthnView):  # type: ignore[misc]
    def get_success_url(self) -> str:
        second_step.drop_codes_without_app(self.request.user)
        return reverse("mfa_list_webauthn")


class LoginView(LoginWebAuthnView):  # type: ignore[misc]
    def get(self, request: HttpRequest) -> Any:
        """A script's GET stores a challenge in the session, and allauth limits only POSTs."""
        if get_account_adapter().is_ajax(request):
            # The sign-in page sets this cookie, and the answer would be refused without it.
            if settings.CSRF_COOKIE_NAME not in request.COOKIES:
                raise PermissionDenied
            CHALLENGES.spend(limits.address(request))
        return super().get(request)
