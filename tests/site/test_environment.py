import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.accounts.people import settings_with


@pytest.mark.parametrize(
    ("url", "port", "from_the_start", "starttls"),
    [
        ("smtps://mail.example:465", 465, True, False),
        ("smtp+tls://mail.example:465", 465, True, False),
        ("smtp+ssl://mail.example", 465, True, False),
        ("smtps://mail.example", 587, False, True),
        ("smtp://mail.example", 25, False, False),
    ],
)
def test_port_465_gets_tls_from_the_first_byte(url, port, from_the_start, starttls):
    made = settings_with(EMAIL_URL=url)
    chosen = [made[name] for name in ("EMAIL_PORT", "EMAIL_USE_SSL", "EMAIL_USE_TLS")]
    assert chosen == [port, from_the_start, starttls]


def test_names_in_any_script_are_written_as_browsers_send_them():
    made = settings_with(SITE_URL="https://Straße.example:8443/", ALLOWED_HOSTS=".wörter.example")
    assert made["SITE_URL"] == "https://xn--strae-oqa.example:8443"
    assert made["ALLOWED_HOSTS"][:2] == [".xn--wrter-jua.example", "xn--strae-oqa.example"]
    assert made["DEFAULT_FROM_EMAIL"] == "Word Code <noreply@xn--strae-oqa.example>"
    sender = settings_with(DEFAULT_FROM_EMAIL="play@wörter.example")["DEFAULT_FROM_EMAIL"]
    assert sender == "Word Code <play@xn--wrter-jua.example>"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SITE_URL", "https://wör..ter"),
        ("SITE_URL", "https://two words"),
        ("SITE_URL", "https://example.org:99999"),
        ("ALLOWED_HOSTS", "ö_ö.example"),
        ("DEFAULT_FROM_EMAIL", "play@ö_ö"),
        ("WORDCODE_STATIC_DIR", "~nouser/x"),
        ("WORDCODE_KEEP_ALIVE", "9" * 5000),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_value_is_refused_by_its_own_name(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must"):
        settings_with(**{name: value})


def test_hsts_preload_can_be_chosen():
    made = settings_with(SITE_URL="https://a.example", WORDCODE_HSTS_PRELOAD="true")
    assert made["SECURE_HSTS_PRELOAD"]
    assert made["SECURE_HSTS_INCLUDE_SUBDOMAINS"]  # Browsers preload nothing less.


def test_hsts_can_be_extended_to_subdomains():
    made = settings_with(SITE_URL="https://a.example", WORDCODE_HSTS_SUBDOMAINS="true")
    assert (made["SECURE_HSTS_INCLUDE_SUBDOMAINS"], made["SECURE_HSTS_PRELOAD"]) == (True, False)


AS_IF_ON_MACOS = """
import importlib, sys, types, urllib.request
import django
django.setup()
from wordcode_site.serving import other_servers

system = sys.modules["_scproxy"] = types.ModuleType("_scproxy")
system._get_proxies = lambda: {proxies}
system._get_proxy_settings = None
sys.platform = "darwin"
importlib.reload(urllib.request)

other_servers.settle_proxies()
urllib.request._get_proxies = None  # From here on, asking the system would crash.
assert not urllib.request.proxy_bypass("provider.example")
print(urllib.request.getproxies().get("https"))
"""


@pytest.mark.parametrize("proxies", [{}, {"https": "http://proxy.example:3128"}])
def test_macos_is_asked_for_its_proxies_only_before_the_fork(proxies, tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", AS_IF_ON_MACOS.format(proxies=proxies)],
        cwd=Path(__file__).parents[2],
        env={"DJANGO_SETTINGS_MODULE": "wordcode_site.settings", "WORDCODE_DATA_DIR": tmp_path},
        capture_output=True,
        text=True,
    )
    assert done.stdout == f"{proxies.get('https')}\n", done.stderr
