"""Signing up and in, a mail server to do it with, and the settings of other environments."""

import email
import email.policy
import json
import os
import re
import runpy
import socket
import time
from unittest import mock

from aiosmtpd.controller import Controller
from allauth.mfa.totp.internal import auth as totp
from cryptography.hazmat.primitives.asymmetric import ec
from django.core import mail
from fido2 import webauthn
from fido2.cose import ES256
from fido2.utils import sha256

import wordcode_site.settings
from accounts.adapters import SIGNED_IN_AT
from tests.playing import Visitor

ADA, BOB = "ada@example.org", "bob@example.org"
PASSWORD = "correct horse battery"
SIGN_IN_CODE, ADDRESS_CODE = "/accounts/login/code/confirm/", "/accounts/confirm-email/"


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


def add_app(visitor):
    key = visitor.get("/accounts/2fa/totp/activate/").context["form"].secret
    visitor.post("/accounts/2fa/totp/activate/", {"code": app_code(key)})
    return key


def add_passkey(visitor):
    """Answers the page's challenge as a device would. Signing in with one is a browser test."""
    page = "/accounts/2fa/webauthn/add/"
    challenge = visitor.get(page).context["js_data"]["creation_options"]["publicKey"]["challenge"]
    key = ES256.from_cryptography_key(ec.generate_private_key(ec.SECP256R1()).public_key())
    made = webauthn.AttestedCredentialData.create(bytes(16), b"phone", key)
    present_and_attested = 0x41
    data = webauthn.AuthenticatorData.create(sha256(b"testserver"), present_and_attested, 0, made)
    answer = webauthn.AuthenticatorAttestationResponse(
        client_data=webauthn.CollectedClientData.create(
            "webauthn.create", challenge, "https://testserver"
        ),
        attestation_object=webauthn.AttestationObject.create("none", data, {}),
    )
    credential = webauthn.RegistrationResponse(raw_id=b"phone", response=answer)
    assert visitor.post(page, {"credential": json.dumps(dict(credential))}).status_code == 302


def switch_mail_on(settings):
    """As with EMAIL_URL, but into Django's outbox."""
    backend = settings.EMAIL_BACKEND
    configure(settings, EMAIL_URL="smtp://127.0.0.1")
    settings.EMAIL_BACKEND = backend


def last_code():
    return code_in(mail.outbox[-1].body)


def ask_for_code(visitor, address=ADA):
    visitor.post("/accounts/login/code/", {"email": address})
    return last_code()


def ask_for_link(visitor, address=ADA):
    visitor.post("/accounts/password/reset/", {"email": address})
    return link_in(mail.outbox[-1].body)


def use_link(visitor, link):
    page = visitor.get(link).get("Location", link)
    return visitor.post(page, {"password1": "a brand new phrase"}, follow=True)


def ask_to_change(visitor, address):
    visitor.post("/accounts/email/", {"action_add": "", "email": address})
    return last_code()


def type_code(visitor, code, page=SIGN_IN_CODE):
    return visitor.post(page, {"code": code}, follow=True)


def confirm(visitor, code=None):
    return type_code(visitor, code or last_code(), ADDRESS_CODE)


def settings_with(**environment):
    """What the real settings file makes of these variables."""
    with mock.patch.dict(os.environ, {"DATABASE_URL": "", **environment}):
        return runpy.run_path(wordcode_site.settings.__file__)


def configure(settings, **environment):
    before, after = settings_with(), settings_with(**environment)
    for name, value in after.items():
        if name.isupper() and not name.startswith("_") and value != before.get(name):
            setattr(settings, name, value)


class MailServer:
    def __init__(self, **options):
        self.options = options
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
            self,
            "127.0.0.1",
            self.port,
            server_hostname="localhost",
            ready_timeout=30,
            **self.options,
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def latest(self):
        return self.inbox[-1].get_content()
