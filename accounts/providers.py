"""Signing in with Google or GitHub, which may list many addresses, verified or not."""

from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from django.http import HttpRequest

from accounts import addresses, wording
from games import limits

DEPARTURES = limits.Limit("provider-sign-ins", 600, 600)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | wording.PROVIDER_ERRORS

    def generate_state_param(self, state: dict[str, Any]) -> str:
        """Called as a visitor leaves for the provider, which stores a session."""
        DEPARTURES.spend(limits.address(self.request))
        return str(super().generate_state_param(state))

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if not sociallogin.is_existing:
            _keep_best_address(sociallogin)
        elif _signs_in_by_address(sociallogin):
            addresses.prove(request, user=sociallogin.user)

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> Any:
        if form:
            typed = form.cleaned_data["email"]
            listed = sociallogin.email_addresses
            sociallogin.email_addresses = [each for each in listed if each.email.lower() == typed]
        return super().save_user(request, sociallogin, form)


def _keep_best_address(sociallogin: SocialLogin) -> None:
    """allauth would store them all, and each would then open the account."""
    if sociallogin.email_addresses:
        best = max(sociallogin.email_addresses, key=lambda each: (each.verified, each.primary))
        sociallogin.email_addresses = [best]
        sociallogin.user.email = best.email.lower()


def _signs_in_by_address(sociallogin: SocialLogin) -> bool:
    """With no stored connection, the account was found by an address that the provider verified."""
    signs_in = sociallogin.state.get("process") not in {AuthProcess.CONNECT, AuthProcess.REDIRECT}
    return signs_in and sociallogin.account.pk is None
