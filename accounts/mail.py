"""Sending mail, and what happens when it cannot be sent."""

import logging
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import allauth_private
from games.refusals import Unavailable

logger = logging.getLogger(__name__)

_MAIL_LIMITS = ("confirm_email", "request_login_code", "reset_password")


class NotSent(Unavailable):
    """Every form sends one mail, account or no account, so this gives nothing away."""


def origin(request: HttpRequest) -> str:
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"


def branded(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    """A mail's context with the product's name, and with its links on SITE_URL if that is set."""
    start = origin(request)
    links = {
        name: start + urlsplit(url).path for name, url in context.items() if name.endswith("_url")
    }
    site = {"name": "Word Code", "domain": urlsplit(start).netloc}
    return context | links | {"current_site": site}


def failed(request: HttpRequest, recipient: str, error: Exception) -> NotSent:
    logger.error("Mail was not sent. Check EMAIL_URL and the mail server. %r", error)
    _refund(request, recipient)
    return NotSent(_("We could not send the email. Check the address, then try again in a moment."))


def _refund(request: HttpRequest, recipient: str) -> None:
    """The recipient's limits start again. The sender's stay, or a bad address would reset them."""
    for action in _MAIL_LIMITS:
        allauth_private.clear_limit_of_key(request, action, recipient.lower())


def tell_former_address(former: str, *, new: str | None) -> None:
    """The change stands even if this cannot be sent: the former mailbox may be gone."""
    with suppress(NotSent):
        get_adapter().send_mail("account/email/address_changed", former, {"new_address": new})
