"""Google and GitHub on loopback, and a certificate for the stand-ins that speak TLS."""

import importlib
import ipaddress
import json
import ssl
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock
from urllib.parse import parse_qsl, urlencode, urlsplit

import allauth.urls
import jwt
import requests
from allauth.socialaccount import providers
from allauth.socialaccount.providers.github.views import GitHubOAuth2Adapter
from allauth.socialaccount.providers.google.views import GoogleOAuth2Adapter
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.urls import clear_url_caches

import accounts.urls
import wordcode_site.urls
from tests.accounts.people import ADA, configure

CLIENT, SECRET = "the client", "the secret"


@dataclass
class Profile:
    """An account at a provider. The first address is its primary one, and Google's only one."""

    id: int
    addresses: dict[str, bool]


ADAS = Profile(7, {ADA: True})


@contextmanager
def serving(server):
    thread = threading.Thread(target=server.serve_forever, args=[0.01])
    thread.start()
    try:
        yield server
    finally:
        server.shutdown()
        thread.join()
        server.server_close()


class _Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path == "/authorize":
            query = dict(parse_qsl(url.query))
            answer = (
                {"code": self.server.grant()} if self.server.profile else {"error": "access_denied"}
            )
            back = f"{query['redirect_uri']}?{urlencode(answer | {'state': query['state']})}"
            return self.reply({}, 302, Location=back)
        profile = self.server.granted[self.headers["Authorization"].split()[1]]
        if url.path == "/user":
            return self.reply({"id": profile.id, "login": f"user{profile.id}"})
        listed = enumerate(profile.addresses.items())
        return self.reply([{"email": a, "verified": v, "primary": n == 0} for n, (a, v) in listed])

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        profile = self.server.granted.get(form["code"])
        if not profile or (form["client_id"], form["client_secret"]) != (CLIENT, SECRET):
            return self.reply({"error": "invalid_grant"}, 400)
        if self.path == "/github/token":
            return self.reply({"access_token": form["code"]})
        address, verified = next(iter(profile.addresses.items()))
        claims = {"iss": "https://accounts.google.com", "aud": CLIENT, "exp": time.time() + 600}
        claims |= {"sub": str(profile.id), "email": address, "email_verified": verified}
        return self.reply({"access_token": form["code"], "id_token": jwt.encode(claims, "k" * 32)})

    def reply(self, data, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())

    def log_message(self, *arguments):
        pass


class Providers(ThreadingHTTPServer):
    """`profile` is who is signed in there. With None, the visitor refuses consent."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Provider)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.profile, self.granted = ADAS, {}

    def grant(self):
        code = f"code{len(self.granted)}"
        self.granted[code] = self.profile
        return code

    def visit(self, visitor, name="github", profile=ADAS, process="login"):
        """There and back, to the page that the visitor ends on."""
        self.profile = profile
        there = visitor.post(f"/accounts/{name}/login/", {"process": process}).url
        assert there.startswith(self.url)
        back = requests.get(there, allow_redirects=False, timeout=10).headers["Location"]
        return visitor.get(back, follow=True)


def _reload_urls():
    for module in (allauth.urls, accounts.urls, wordcode_site.urls):
        importlib.reload(module)
    clear_url_caches()


@contextmanager
def both_providers(settings):
    """The site with keys for both, and with their addresses changed to the stand-in's."""
    keys = {"CLIENT_ID": CLIENT, "CLIENT_SECRET": SECRET}
    configure(settings, **{f"{p}_{k}": v for p in ("GOOGLE", "GITHUB") for k, v in keys.items()})
    github = {"access_token": "github/token", "profile": "user", "emails": "user/emails"}
    google = {"access_token": "google/token"}
    with ExitStack() as stack:
        stack.callback(_reload_urls)
        server = stack.enter_context(serving(Providers()))
        for adapter, paths in [(GitHubOAuth2Adapter, github), (GoogleOAuth2Adapter, google)]:
            paths = paths | {"authorize": "authorize"}
            urls = {f"{name}_url": f"{server.url}/{path}" for name, path in paths.items()}
            stack.enter_context(mock.patch.multiple(adapter, **urls))
        stack.enter_context(mock.patch.multiple(providers.registry, provider_map={}, loaded=False))
        _reload_urls()
        yield server


class Certificate:
    """Self-signed, for 127.0.0.1 and one host name."""

    HOST = "words.test"

    def __init__(self, folder):
        key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
        name = x509.Name.from_rfc4514_string(f"CN={self.HOST}")
        hosts = [x509.DNSName(self.HOST), x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]
        day = timedelta(days=1)
        builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        builder = builder.add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        pem = serialization.Encoding.PEM
        self.file = folder / "certificate.pem"
        self.file.write_bytes(
            builder.sign(key, hashes.SHA256()).public_bytes(pem)
            + key.private_bytes(
                pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
            )
        )
        self.public_key = key.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(self.file)
