"""Talking to the mail server, Google and GitHub, which may be slow or silent, while others play."""

import os
import sys
import urllib.request
from collections.abc import Sequence
from email.utils import make_msgid, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from accounts import providers
from games import waiting


class MailBackend(smtp.EmailBackend):
    """Names itself by the sender's domain. Strict servers refuse a container's own name."""

    @property
    def connection_class(self) -> Any:
        connect = super().connection_class  # type: ignore[misc]
        return lambda *where, **how: connect(*where, **how | {"local_hostname": _domain()})

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            message.extra_headers.setdefault("Message-ID", make_msgid(domain=_domain()))
        with waiting.away_from_database():
            return super().send_messages(email_messages)


def _domain() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]


class ProviderAdapter(providers.Adapter):
    def get_requests_session(self) -> Any:
        session = super().get_requests_session()
        session.request = waiting.away_from_database()(session.request)
        return session


def settle_proxies() -> None:
    """Call this before the fork: on macOS, asking the system for its proxies crashes a child.

    Python asks only if the environment has no proxy variable at all, so the answer is put there.
    """
    if sys.platform == "darwin" and not urllib.request.getproxies_environment():
        proxies = urllib.request.getproxies() | {"no": "localhost,127.0.0.1,::1"}
        os.environ.update({f"{scheme}_proxy": address for scheme, address in proxies.items()})
