import logging
from itertools import product

import pytest
from django.db import IntegrityError, OperationalError, transaction
from django.test import Client, RequestFactory

from games.models import Game
from games.play import players
from wordcode_site import wsgi
from wordcode_site.logs import Formatter


def assert_styled(response, status, text):
    assert response.status_code == status
    assert "css/site.css" in response.text
    assert text in response.text
    assert "default-src 'self'" in response["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("error", "status", "text"),
    [(RuntimeError("internals"), 500, "The fault is ours"), (OperationalError(), 503, "database")],
)
def test_a_fault_gets_a_styled_page_that_gives_nothing_away(db, monkeypatch, error, status, text):
    def fail(request):
        raise error

    monkeypatch.setattr(players, "keep_alive", fail)
    response = Client(raise_request_exception=False).get("/")
    assert_styled(response, status, text)
    assert "internals" not in response.text


def test_bad_requests_get_styled_pages(player):
    assert_styled(player.get("/nowhere/"), 404, "does not exist")
    assert_styled(player.get("/", headers={"Host": "other.example"}), 400, "could not understand")
    assert_styled(Client(enforce_csrf_checks=True).post("/games/new/"), 403, "Reload it")
    assert_styled(player.get("/games/new/"), 405, "cannot be opened in that way")


def test_error_pages_are_translated(player):
    response = player.get("/nowhere/", headers={"Accept-Language": "de"})
    assert '<html lang="de"' in response.text
    assert "does not exist" not in response.text


def test_the_size_limit_comes_before_any_reading_and_holds_in_the_admin(player):
    for path in ("/settings/", "/accounts/login/", "/admin/games/dictionary/"):
        assert_styled(player.post(path, {"x": "y" * 70_000}), 413, "The limit is 64 KB")


def ask(method, content_type):
    environ = RequestFactory().generic(method, "/settings/?a=%ff", "a=%ff").environ
    statuses = []
    page = wsgi.application(
        environ | {"CONTENT_TYPE": content_type}, lambda status, headers: statuses.append(status)
    )
    assert b"css/site.css" in b"".join(page)
    page.close()
    return statuses[0]


def test_an_odd_charset_is_ignored(transactional_db, english):
    """Through the whole application, since Django reads the header before any middleware."""
    kinds = ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"]
    odd = [f"charset={name}" for name in ("rot13", "hex", "idna", "utf-7", "utf-16", "undefined")]
    odd += ["charset*=nothing''x", "charset*=utf-8''%00", "x*=idna''%ff"]
    for method, kind, each in product(["GET", "POST"], kinds, odd):
        assert ask(method, f"{kind}; {each}") == ask(method, kind)
    assert ask("GET", "text/plain; charset=rot13") == "200 OK"


def test_a_garbled_header_within_a_form_is_a_bad_request(player):
    body = "--b\r\nContent-Disposition: form-data; name*0=a; name*=b\r\n\r\nx\r\n--b--\r\n"
    response = player.generic("POST", "/settings/", body, "multipart/form-data; boundary=b")
    assert_styled(response, 400, "could not understand")


def logged(message, error=None):
    record = logging.makeLogRecord({"msg": message, "exc_info": error and (None, error, None)})
    return Formatter().format(record)


@pytest.mark.parametrize("path", ["/c/", "/accounts/password/reset/key/"])
def test_logs_hide_the_token_in_a_link(path):
    assert logged(f"Forbidden: {path}1f-0a9/ x") == f"Forbidden: {path}[hidden] x"


def test_logs_hide_the_row_that_a_database_error_quotes(player):
    player.start(secret="giant")
    with pytest.raises(IntegrityError) as caught, transaction.atomic():
        Game.objects.update(status="unheard-of")
    text = logged("Internal Server Error", caught.value)
    assert "game_status" in text
    assert "giant" not in text
