"""Every route, asked for by a stranger, another player, an editor, a member and a host."""

import re

import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Group
from django.test import Client
from django.urls import get_resolver

from accounts.models import User
from games.models import Challenge, Game, RefusedWord, Word
from games.models.dictionaries import ReportedSecret
from tests.dictionaries.editing import Staff, contents, make_editor
from tests.groups import routes as group_routes
from tests.matches import routes as match_routes
from tests.playing import stored
from wordcode_site.models import Invitation

# What the stranger, the other player and the editor each get. A member and the host of the owner's
# group, and the owner's rival in a match, get what the other player does, unless a row has theirs.
PUBLIC = (200, 200, 200)
NOBODY = (404, 404, 404)
ONWARD = (302, 302, 302)  # A step of some flow that this visitor has not begun.
SIGNED_OUT = (200, 302, 302)
SIGNED_IN = (302, 200, 200)
EDITORS = (302, 302, 200)
SUPERUSERS = (302, 302, 403)

GAME = "games/<uuid:game_id>/"
ROUTES = {
    "": PUBLIC,
    "POST games/new/": (302, 302, 302),
    GAME: NOBODY,
    f"POST {GAME}": NOBODY,
    f"POST {GAME}notes/": NOBODY,
    f"POST {GAME}give-up/": NOBODY,
    f"POST {GAME}assistants/": NOBODY,
    f"POST {GAME}report/": NOBODY,
    f"POST {GAME}share/": NOBODY,
    f"POST {GAME}offline/": NOBODY,
    f"POST {GAME}skip/": NOBODY,
    f"POST {GAME}hint/": NOBODY,
    f"POST {GAME}practice/": NOBODY,
    f"{GAME}hint/": NOBODY,
    f"{GAME}start-anew/": NOBODY,
    f"{GAME}fit/": NOBODY,
    f"{GAME}review/": NOBODY,
    "challenges/new/": PUBLIC,
    "c/<token>/": PUBLIC,
    "POST c/<token>/news/": NOBODY,
    "^c(?:/(?P<token>.*))?$": NOBODY,
    "puzzles/": PUBLIC,
    "POST puzzles/new/": (400, 400, 400),
    "POST puzzles/rated/": (503, 503, 503),  # This dictionary is too small for puzzles.
    "POST puzzles/run/": (503, 503, 503),
    "puzzles/run/<token>/": NOBODY,
    "POST puzzles/keep/": PUBLIC,
    "puzzles/<token>/": NOBODY,  # With a challenge's token.
    "solver/": PUBLIC,
    "stats/": PUBLIC,
    "POST stats/progress/": ONWARD,
    "learn/": PUBLIC,
    "learn/<slug:topic>/": PUBLIC,
    "rules/": PUBLIC,
    "credits/": PUBLIC,
    "settings/": PUBLIC,
    "manifest.webmanifest": PUBLIC,
    "service-worker.js": PUBLIC,
    "robots.txt": PUBLIC,
    "^i/(?P<token>.*)$": ONWARD,
    "accounts/": PUBLIC,
    "accounts/download/": PUBLIC,
    "accounts/delete/": SIGNED_IN,
    "accounts/signup/": SIGNED_OUT,
    "accounts/login/": SIGNED_OUT,
    "accounts/login/code/": SIGNED_OUT,
    "accounts/login/code/confirm/": ONWARD,
    "accounts/logout/": SIGNED_IN,
    "accounts/inactive/": PUBLIC,
    "accounts/reauthenticate/": SIGNED_IN,
    "accounts/reauthenticate/again/": SIGNED_IN,
    "accounts/reauthenticate/code/": (302, 403, 403),  # Only with mail.
    "accounts/reauthenticate/code/confirm/": (302, 403, 403),  # Only with mail.
    "accounts/email/": SIGNED_IN,
    "accounts/confirm-email/": ONWARD,  # Only with mail.
    r"accounts/^confirm-email/(?P<key>[-:\w]+)/$": PUBLIC,
    "accounts/password/change/": SIGNED_IN,
    "accounts/password/set/": ONWARD,
    "accounts/password/reset/": PUBLIC,
    "accounts/password/reset/done/": PUBLIC,
    "accounts/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": PUBLIC,
    "accounts/password/reset/key/done/": PUBLIC,
    "accounts/2fa/": ONWARD,
    "accounts/2fa/authenticate/": ONWARD,
    "accounts/2fa/reauthenticate/": ONWARD,
    "accounts/2fa/totp/activate/": SIGNED_IN,
    "accounts/2fa/totp/deactivate/": (302, 404, 404),
    "accounts/2fa/recovery-codes/": (302, 404, 404),
    "accounts/2fa/recovery-codes/generate/": SIGNED_IN,
    "accounts/2fa/recovery-codes/download/": (302, 404, 404),
    "accounts/2fa/webauthn/": SIGNED_IN,
    "accounts/2fa/webauthn/add/": SIGNED_IN,
    "accounts/2fa/webauthn/reauthenticate/": ONWARD,
    "accounts/2fa/webauthn/keys/<int:pk>/remove/": (302, 404, 404),
    "accounts/2fa/webauthn/keys/<int:pk>/edit/": (302, 404, 404),
    "accounts/2fa/webauthn/login/": ONWARD,
    "accounts/3rdparty/": SIGNED_IN,
    "accounts/3rdparty/signup/": ONWARD,
    "accounts/3rdparty/login/cancelled/": PUBLIC,
    "accounts/3rdparty/login/error/": (401, 401, 401),
    **{
        f"accounts/social/{old}/": (301, 301, 301)
        for old in ("login/cancelled", "login/error", "signup", "connections")
    },
    "admin/": EDITORS,
    "admin/login/": (302, 403, 302),
    "admin/logout/": (302, 302, 405),
    "admin/password_change/": ONWARD,
    "admin/password_change/done/": EDITORS,
    "admin/status/": SUPERUSERS,
    "admin/autocomplete/": SUPERUSERS,
    "admin/jsi18n/": EDITORS,
    "admin/r/<path:content_type_id>/<path:object_id>/": (302, 302, 404),
    "admin/^(?P<app_label>wordcode_site|games|accounts|auth)/$": EDITORS,
    "admin/(?P<url>.*)$": (302, 302, 404),
    "admin/games/dictionary/<int:dictionary_id>/alphabet/": EDITORS,
    "admin/games/dictionary/<int:dictionary_id>/export/": EDITORS,
    "admin/games/dictionary/<int:dictionary_id>/import/": EDITORS,
    "admin/games/dictionary/imports/<uuid:upload_id>/": ONWARD,
    "admin/games/dictionary/imports/<uuid:upload_id>/skipped.csv": ONWARD,
}
for model, listing, add, change in [
    ("accounts/user", SUPERUSERS, SUPERUSERS, SUPERUSERS),
    ("auth/group", SUPERUSERS, SUPERUSERS, SUPERUSERS),
    ("wordcode_site/invitation", SUPERUSERS, SUPERUSERS, SUPERUSERS),
    ("games/dictionary", EDITORS, EDITORS, EDITORS),
    ("games/word", EDITORS, EDITORS, EDITORS),
    ("games/refusedword", EDITORS, SUPERUSERS, EDITORS),
    ("games/reportedsecret", EDITORS, SUPERUSERS, EDITORS),
]:
    ROUTES |= {
        f"admin/{model}/": listing,
        f"admin/{model}/add/": add,
        f"admin/{model}/<path:object_id>/": ONWARD,
        f"admin/{model}/<path:object_id>/change/": change,
        f"admin/{model}/<path:object_id>/history/": change,
        f"admin/{model}/<path:object_id>/delete/": SUPERUSERS,
    }
ROUTES |= match_routes.ROUTES | group_routes.ROUTES

PASSWORD = "correct horse battery"
WELL_FORMED = {"game": "word-code", "row": 2, "word": "store", "note": "1.1.grey", "step": "count"}
INLINE = re.compile(r'<script(?![^>]*\b(src=|type="application/json"))|<style|\s(on\w+|style)="')


def patterns(entries, prefix=""):
    for entry in entries:
        if hasattr(entry, "url_patterns"):
            yield from patterns(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


@pytest.fixture
def owner(player, english):
    """An account with a game under way, a challenge and a passkey. Returns a maker of URLs."""
    user = User.objects.create_user("owner@example.org")
    player.force_login(user)
    game = player.play(["stare"])
    Game.objects.update(secret="xyzzy")
    player.post("/challenges/new/", {"word": "giant"})
    Challenge.objects.update(secret="xyzzy")
    upload = Staff(make_editor("uploader@example.org")).upload(english, "fjord")
    rows = {
        "user": user,
        "group": Group.objects.get(),
        "invitation": Invitation.objects.create(name="Friends"),
        "dictionary": english,
        "word": Word.objects.first(),
        "refusedword": RefusedWord.objects.create(language="en", text="qqqqq"),
        "reportedsecret": ReportedSecret.objects.create(language="en", text="plant"),
    }
    values = {
        "game_id": game.pk,
        "token": Challenge.objects.get().token,
        "pk": Authenticator.objects.create(user=user, type="webauthn", data={"name": "x"}).pk,
        "dictionary_id": english.pk,
        "upload_id": upload.request["PATH_INFO"].split("/")[-2],
        "app_label": "games",
        "topic": "no-hits",
    }
    of_group = group_routes.values(game.player, english)
    of_match = match_routes.values(game.player, english)

    def url(route):
        if route.startswith(("^c", "^g", "^m")):
            return f"/{route[1]}/0123"
        if route.startswith("admin/r/"):
            return f"/admin/r/games.game/{game.pk}/"
        plain = re.sub(r"\(\?P(<\w+>).*?\)|[$^]", r"\1", route)
        row = rows.get([*route.split("/"), "", ""][2])
        known = (
            values
            | {"g": of_group, "m": of_match}.get(route[:1], {})
            | {"object_id": row and row.pk}
        )
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda m: str(known.get(m[1], "x")), plain)

    return url


def signed_in(user):
    client = Client()
    client.post("/accounts/login/", {"login": user.email, "password": PASSWORD})
    return client


def test_every_route_is_listed():
    listed = {route.removeprefix("POST ") for route in ROUTES}
    assert listed == set(patterns(get_resolver().url_patterns))


@pytest.mark.parametrize(
    "who", range(6), ids=["stranger", "another player", "editor", "member", "host", "rival"]
)
def test_each_gets_what_the_table_says_and_nothing_of_the_owners(owner, english, who):
    user = make_editor() if who == 2 else User.objects.create_user("other@example.org")
    user.set_password(PASSWORD)
    user.save()
    visitor = signed_in(user) if who else Client()
    game = Game.objects.get()
    if who in (3, 4):
        group_routes.admit(user, as_host=who == 4)
    match_routes.begin(rival=user if who == 5 else None)
    before = (stored(game), contents(english), list(Game.objects.filter(pk=game.pk).values()))

    wrong = {}
    for route, expected in ROUTES.items():
        url = owner(route.removeprefix("POST "))
        response = visitor.post(url, WELL_FORMED) if "POST " in route else visitor.get(url)
        if response.status_code != expected[who if who < len(expected) else 1]:
            wrong[route] = response.status_code
        text = response.getvalue().decode(errors="ignore")  # A workbook is not text.
        assert not re.search("xyzzy|owner@", text, re.IGNORECASE), route
        assert "default-src 'self'" in response["Content-Security-Policy"], route
        if "html" in response.get("Content-Type", ""):
            assert not INLINE.search(text), route
    assert wrong == {}
    assert before == (
        stored(game),
        contents(english),
        list(Game.objects.filter(pk=game.pk).values()),
    )


def test_a_nul_in_any_part_of_an_address_is_no_error(owner):
    superuser = Client()
    superuser.force_login(User.objects.create_superuser("root@example.org"))
    for route in (route.removeprefix("POST ") for route in ROUTES if "<" in route):
        parts = owner(route).split("/")
        for at in range(2, len(parts)):
            url = "/".join([*parts[:at], "%00", *parts[at + 1 :]])
            assert superuser.get(url).status_code < 500, url


def test_no_route_takes_a_write_without_a_csrf_token(owner, english):
    superuser = Client(enforce_csrf_checks=True)
    superuser.force_login(User.objects.create_superuser("root@example.org"))
    urls = {owner(route.removeprefix("POST ")) for route in ROUTES}
    assert {url for url in urls if superuser.post(url, WELL_FORMED).status_code != 403} == set()
