"""Nothing that allauth says reaches a player in allauth's words."""

import ast
import json
import re
from functools import cache
from html import unescape
from pathlib import Path

import allauth
import pytest
from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.core import mail
from django.urls import get_resolver, reverse
from django.utils import translation
from django.utils.translation.template import templatize

from accounts import wording
from tests.accounts import people
from tests.accounts.people import ADA, BOB
from tests.accounts.stand_ins import Profile
from tests.playing import Visitor

ROOT, LIBRARY = Path(__file__).parents[2], Path(allauth.__file__).parent / "templates"

# What the settings switch off, or what only a template that we replace would have used.
UNUSED = re.compile(
    r"phone|username|select_only_one|max_email|cannot_remove_primary|add_email_blocked"
    r"|cannot_delete_authenticator|usersessions|openid|idp/|tests/|allauth/elements|/snippets/"
    r"|password_reset_code|signup_by_passkey|signup_form|trust|login_redirect|verified_email_req"
    r"|account/email.html|verification_sent|mfa/index|mfa/\w+/base|(mfa|socialaccount)/email/"
    r"|email/(base_notification|email_(changed|confirm|deleted)_|password_(changed|set|reset)_[ms])"
)
# Names, and what the tests' players typed.
NOT_WORDS = re.compile(
    r"Word Code|GitHub|Google|\S+@\S+|https?://\S+|testserver|user7|\b[A-Z0-9-]{4,}\b"
)


@pytest.mark.parametrize(
    ("adapter", "ours"),
    [
        (DefaultAccountAdapter, wording.ACCOUNT_ERRORS),
        (DefaultMFAAdapter, wording.MFA_ERRORS),
        (DefaultSocialAccountAdapter, wording.PROVIDER_ERRORS),
    ],
)
def test_each_error_that_can_happen_is_reworded(adapter, ours):
    assert set(ours) == {code for code in adapter.error_messages if not UNUSED.search(code)}


def test_each_template_that_says_anything_is_replaced():
    speaking = [
        path.relative_to(LIBRARY).as_posix()
        for path in LIBRARY.rglob("*.*")
        if re.search(r"{% (block)?trans", path.read_text("utf-8"))
    ]
    used = [name for name in speaking if not UNUSED.search(name)]
    assert len(used) > 50
    assert [name for name in used if not (ROOT / "templates" / name).exists()] == []
    borrowed = re.compile(r'{% (?:extends|include) "([^"]+)"')
    for path in (ROOT / "templates").rglob("*.*"):
        for name in set(borrowed.findall(path.read_text("utf-8"))) & set(speaking):
            assert ROOT / "templates" / name != path, name
            assert (ROOT / "templates" / name).exists(), name


@cache
def our_source():
    templates = "".join(templatize(p.read_text("utf-8")) for p in ROOT.glob("templates/**/*.*"))
    modules = [*ROOT.glob("accounts/*.py"), *ROOT.glob("wordcode_site/*.py")]
    return templates + "".join(ast.unparse(ast.parse(p.read_text("utf-8"))) for p in modules)


@pytest.fixture
def strays(monkeypatch):
    """Gives the words of a page or mail that none of our translations would cover."""

    def bracketed(text, *_):
        return f"⟦{text}⟧" if repr(text) in our_source() else text

    translation.gettext("")  # Django finds its functions at their first use.
    for name in ("gettext", "ngettext"):
        monkeypatch.setattr(translation._trans, name, bracketed, raising=False)

    def find(text):
        text = re.sub(r"(?s)⟦.*?⟧|<(script|code).*?</\1>", "", text)
        spoken = re.findall(r'(?:placeholder|aria-label|alt|title)="([^"]*)"', text)
        shown = unescape(re.sub(r"(?s)<.*?>", " ", text))
        return re.findall(r"[A-Za-z]{3,}", NOT_WORDS.sub("", " ".join([shown, *spoken])))

    return find


def account_pages():
    names = [name for name in get_resolver().reverse_dict if isinstance(name, str)]
    plain = [name for name in names if not get_resolver().reverse_dict[name][0][0][1]]
    urls = sorted(url for url in map(reverse, plain) if url.startswith("/accounts/"))
    return [url for url in urls if not re.search("download|token", url)]


@pytest.mark.parametrize("sends_mail", [True, False])
def test_every_page_and_mail_is_in_our_words(request, sends_mail, providers, settings, strays):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    if sends_mail:
        request.getfixturevalue("mail_on")
    ada, stranger, pages = Visitor(), Visitor(), []
    pages.append(ada.get(people.sign_up(ada).url, follow=True))
    if sends_mail:
        pages += [people.confirm(ada, "WRONG"), people.confirm(ada)]
        people.sign_up(Visitor())
        people.ask_for_code(stranger)
        people.ask_for_link(Visitor())
        Visitor().post("/accounts/login/code/", {"email": BOB})
    people.add_passkey(ada)
    key = Authenticator.objects.get(type="webauthn").pk
    pages.append(ada.get("/accounts/2fa/totp/activate/"))
    people.add_app(ada)
    pages += [providers.visit(Visitor(), profile=each) for each in (None, Profile(8, {}))]
    pages.append(providers.visit(ada, process="connect"))
    more = [f"/accounts/2fa/webauthn/keys/{key}/edit/"]
    more += [] if sends_mail else ["/accounts/confirm-email/wrong/"]
    for visitor in (stranger, ada):
        pages += [visitor.get(url, follow=True) for url in account_pages() + more]
    for url in account_pages():
        if not re.search("logout|google|github", url):
            pages.append(ada.post(url, {"code": "1", "password": "x", "email": "x"}, follow=True))

    assert len({page.request["PATH_INFO"] for page in pages}) > 25
    texts = [(page.request["PATH_INFO"], page.text) for page in pages if page.status_code == 200]
    texts = [(path, text) for path, text in texts if path.startswith("/accounts/")]
    texts += [(each.subject, f"{each.subject} {each.body}") for each in mail.outbox]
    found = {(where, word) for where, text in texts for word in strays(text)}
    assert sorted(found) == []


def test_asking_for_many_codes_is_not_called_a_failure(mail_on):
    pages = [Visitor().post("/accounts/login/code/", {"email": ADA}).text for _ in range(6)]
    assert "Too many tries in a short time" in pages[-1]


@pytest.mark.parametrize("credential", [{}, {"id": "gone", "response": {}}])
def test_a_refused_passkey_is_called_a_passkey(english, credential):
    sent = {"credential": json.dumps(credential)}
    page = Visitor().post("/accounts/2fa/webauthn/login/", sent, follow=True)
    assert "That passkey did not work" in page.text
