"""Talking to the mail server, Google and GitHub, which may be slow or silent, while others play."""

import os
import sys
import urllib.request
from collections.abc import Sequence
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from accounts import providers
from wordcode_site import threads


class MailBackend(smtp.EmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        with threads.aside():
            return super().send_messages(email_messages)


class ProviderAdapter(providers.Adapter):
    def get_requests_session(self) -> Any:
        session = super().get_requests_session()
        session.request = threads.aside()(session.request)
        return session


def settle_proxies() -> None:
    """Call this before the fork: on macOS, asking the system for its proxies crashes a child.

    Python asks only if the environment has no proxy variable at all, so the answer is put there.
    """
    if sys.platform == "darwin" and not urllib.request.getproxies_environment():
        proxies = urllib.request.getproxies() | {"no": "localhost,127.0.0.1,::1"}
        os.environ.update({f"{scheme}_proxy": address for scheme, address in proxies.items()})
