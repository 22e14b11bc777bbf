import re

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured

from accounts.models import User
from tests.accounts.people import (
    ADA,
    BOB,
    PASSWORD,
    MailServer,
    code_in,
    configure,
    link_in,
    settings_with,
    sign_in,
    sign_up,
    who,
)
from tests.accounts.stand_ins import Certificate
from tests.playing import Visitor

NOT_SENT = "We could not send the email."
FORMS = ["/accounts/signup/", "/accounts/login/code/", "/accounts/password/reset/"]


def confirm(visitor, smtp):
    return visitor.post("/accounts/confirm-email/", {"code": code_in(smtp.latest())})


@pytest.fixture
def ada(smtp):
    visitor = Visitor()
    sign_up(visitor)
    confirm(visitor, smtp)
    assert who(visitor) == ADA
    return visitor


def seen(response, address):
    """A page, without what differs from one visitor to the next."""
    page = re.sub(r'name="(csrfmiddlewaretoken|form_id)" value="\w+"', "", response.text)
    return response.status_code, response.redirect_chain, page.replace(address, "")


def test_without_a_server_mail_is_printed(player, settings, capsys):
    settings.EMAIL_BACKEND = settings_with()["EMAIL_BACKEND"]
    sign_up(Visitor())
    page = player.post("/accounts/login/code/", {"email": ADA}, follow=True).text
    assert "printed in the server’s console" in page
    player.post("/accounts/login/code/confirm/", {"code": code_in(capsys.readouterr().out)})
    assert who(player) == ADA


def test_an_address_must_be_confirmed_and_then_the_games_move(smtp, player):
    player.win_in(4)
    sign_up(player)
    player.post("/accounts/confirm-email/", {"code": "AAAA-AAAA"})
    assert who(player) is None
    confirm(player, smtp)
    laptop = Visitor()
    sign_in(laptop)
    assert laptop.records() == {"word-code": 4}


def test_mail_has_the_products_name_and_links_to_site_url(ada, smtp, settings, player):
    configure(settings, EMAIL_URL=smtp.url, SITE_URL="http://words.example:8080")
    player.post("/accounts/password/reset/", {"email": ADA}, headers={"Host": "localhost:1"})
    mail = smtp.inbox[-1]
    assert (mail["From"], mail["To"]) == ("Word Code <noreply@words.example>", ADA)
    assert mail["Subject"].startswith("Word Code: ")
    assert link_in(smtp.latest()).startswith("http://words.example:8080/accounts/password/reset/")
    assert "localhost" not in smtp.latest()


def test_a_new_address_holds_only_once_confirmed(ada, smtp):
    ada.post("/accounts/email/", {"action_add": "", "email": BOB})
    assert (who(ada), smtp.inbox[-1]["To"]) == (ADA, BOB)
    confirm(ada, smtp)
    assert who(ada) == BOB


@pytest.mark.parametrize("server_is_up", [True, False])
@pytest.mark.parametrize("form", [*FORMS, "/accounts/login/"])
def test_no_form_reveals_whether_an_address_has_an_account(ada, smtp, form, server_is_up):
    if not server_is_up:
        smtp.stop()

    def ask(address):
        fields = {"email": address, "login": address, "password": "x", "password1": "some phrase"}
        return seen(Visitor().post(form, fields, follow=True), address)

    assert ask(ADA) == ask(BOB)


def test_changing_to_a_taken_address_reveals_nothing(ada, smtp):
    User.objects.create_user(BOB, "his own phrase")

    def ask(address):
        ada.get("/accounts/")
        fields = {"action_add": "", "email": address}
        return seen(ada.post("/accounts/email/", fields, follow=True), address)

    assert ask("free@example.org") == ask(BOB)
    confirm(ada, smtp)
    assert who(ada) == ADA


def test_signing_up_and_then_in_reveals_nothing(ada):
    def probe(address):
        sign_up(Visitor(), address, "a phrase of mine")
        fields = {"login": address, "password": "a phrase of mine"}
        return seen(Visitor().post("/accounts/login/", fields, follow=True), address)

    assert probe(ADA) == probe(BOB)


def test_signing_up_with_anothers_address_neither_blocks_nor_opens_their_account(smtp, player):
    sign_up(Visitor(), ADA, "an earlier phrase")
    sign_up(player)
    confirm(player, smtp)
    assert who(player) == ADA
    assert sign_in(Visitor(), ADA, "an earlier phrase").status_code == 200
    assert sign_in(Visitor()).status_code == 302


def test_signing_up_again_does_not_change_a_confirmed_password(ada, player):
    sign_up(player, ADA, "a phrase of mine")
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize("form", FORMS)
def test_a_server_that_is_down_is_reported_and_uses_up_no_tries(ada, smtp, player, form):
    smtp.stop()
    fields = {"email": BOB, "password1": PASSWORD}
    for _ in range(6):
        response = player.post(form, fields)
        assert response.status_code == 200
        assert NOT_SENT in response.text
        assert f'value="{BOB}"' in response.text
    smtp.start()
    assert player.post(form, fields).status_code == 302
    assert smtp.inbox[-1]["To"] == BOB


def test_a_sign_up_that_failed_for_want_of_mail_can_be_finished(smtp, player):
    smtp.stop()
    assert NOT_SENT in sign_up(player).text
    smtp.start()
    sign_up(player)
    confirm(player, smtp)
    assert who(player) == ADA


@pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd", "ignore:Requiring AUTH")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps", "smtp+ssl"])
def test_mail_goes_over_tls_and_only_to_a_trusted_server(
    player, settings, tmp_path, monkeypatch, scheme
):
    logins = []

    def admit(server, session, envelope, mechanism, given):
        logins.append((*given, bool(server.transport.get_extra_info("ssl_object"))))
        return AuthResult(success=True)

    certificate = Certificate(tmp_path)
    starttls = {"tls_context": certificate.context, "require_starttls": True}
    tls = {"ssl_context": certificate.context, "auth_require_tls": False}
    server = MailServer(authenticator=admit, **(tls if scheme == "smtp+ssl" else starttls))
    configure(settings, EMAIL_URL=f"{scheme}://me:p%40ss@127.0.0.1:{server.port}")
    server.start()
    try:
        assert NOT_SENT in sign_up(player).text
        assert logins == server.inbox == []
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate.file))
        sign_up(player)
    finally:
        server.stop()
    confirm(player, server)
    assert (who(player), logins) == (ADA, [(b"me", b"p@ss", True)])


def test_an_address_changes_even_if_the_former_one_cannot_be_told(ada, smtp):
    ada.post("/accounts/email/", {"action_add": "", "email": BOB})
    smtp.stop()
    assert confirm(ada, smtp).url == "/accounts/"
    assert who(ada) == BOB


def test_one_address_cannot_be_flooded_with_mail(smtp):
    answers = [Visitor().post("/accounts/password/reset/", {"email": ADA}) for _ in range(6)]
    assert len(smtp.inbox) == 5
    assert answers[-1].status_code == 429
    assert "Wait a few minutes" in answers[-1].text


@pytest.mark.parametrize(
    ("environment", "named"),
    [
        ({"EMAIL_URL": "smtp://mail.example", "HOST": "0.0.0.0"}, "needs SITE_URL"),
        ({"EMAIL_URL": "smtp://mail.example", "ALLOWED_HOSTS": "*"}, "needs SITE_URL"),
        ({"DEFAULT_FROM_EMAIL": "Word Code"}, "DEFAULT_FROM_EMAIL must be an address"),
        ({"GITHUB_CLIENT_ID": "id"}, "GITHUB_CLIENT_SECRET must both be set"),
    ],
)
def test_an_unsafe_or_partial_configuration_is_refused(environment, named):
    with pytest.raises(ImproperlyConfigured, match=named):
        settings_with(**environment)


def test_email_url_is_read_in_full():
    found = settings_with(
        EMAIL_URL="smtp+tls://me:p%40ss@mail.example", HOST="0.0.0.0", ALLOWED_HOSTS="a.example"
    )
    names = ["HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "TIMEOUT"]
    assert [found[f"EMAIL_{n}"] for n in names] == ["mail.example", 587, "me", "p@ss", True, 10]
