"""Signing up and in, a mail server to do it with, and the settings of other environments."""

import email
import email.policy
import os
import re
import runpy
import socket
import time
from unittest import mock

from aiosmtpd.controller import Controller
from allauth.mfa.totp.internal import auth as totp

import wordcode_site.settings
from accounts.adapters import SIGNED_IN_AT
from tests.playing import Visitor

ADA, BOB = "ada@example.org", "bob@example.org"
PASSWORD = "correct horse battery"


def sign_up(visitor, address=ADA, password=PASSWORD, **fields):
    return visitor.post("/accounts/signup/", {"email": address, "password1": password, **fields})


def sign_in(visitor, address=ADA, password=PASSWORD, **fields):
    return visitor.post("/accounts/login/", {"login": address, "password": password, **fields})


def member(address=ADA):
    visitor = Visitor()
    sign_up(visitor, address)
    assert who(visitor) == address
    return visitor


def who(visitor):
    user = visitor.get("/accounts/").wsgi_request.user
    return user.email if user.is_authenticated else None


def an_hour_later(visitor):
    session = visitor.session
    session[SIGNED_IN_AT] -= 3600
    session.save()


def code_in(text):
    return re.search(r"^[A-Z0-9]{4}-?[A-Z0-9]{2,4}(?=\s*$)", text, re.MULTILINE)[0]


def link_in(text):
    return re.search(r"https?://\S+", text)[0]


def app_code(key):
    return totp.format_hotp_value(totp.hotp_value(key, int(time.time()) // 30))


def settings_with(**environment):
    """What the real settings file makes of these variables."""
    with mock.patch.dict(os.environ, environment):
        return runpy.run_path(wordcode_site.settings.__file__)


def configure(settings, **environment):
    before, after = settings_with(), settings_with(**environment)
    for name, value in after.items():
        if name.isupper() and not name.startswith("_") and value != before[name]:
            setattr(settings, name, value)


class MailServer:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.inbox = []
        self.controller = None

    async def handle_DATA(self, server, session, envelope):
        self.inbox.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def start(self):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=30
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def latest(self):
        return self.inbox[-1].get_content()
