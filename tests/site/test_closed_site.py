"""WORDCODE_ACCESS=invite, and what search engines are told."""

from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from accounts.models import User
from games.models import Challenge, Player
from games.models.groups import Group
from tests.accounts.people import ADA, BOB, PASSWORD, settings_with, sign_in, sign_up, who
from tests.accounts.stand_ins import both_providers
from tests.playing import Visitor
from tests.site.test_routes import ROUTES, WELL_FORMED, owner  # noqa: F401
from wordcode_site import access
from wordcode_site.models import Invitation

pytestmark = pytest.mark.any_database

INVITATIONS = "/admin/wordcode_site/invitation/"


@pytest.fixture
def close(settings, english):
    return lambda: setattr(settings, "INVITE_ONLY", True)


@pytest.fixture
def invitation(close):
    close()
    return Invitation.objects.create(name="Class 7B")


def is_turned_away(response):
    return "By invitation only" in response.text and response.status_code == 403


def test_the_setting_takes_only_its_two_values():
    assert settings_with(WORDCODE_ACCESS="Invite")["INVITE_ONLY"]
    with pytest.raises(ImproperlyConfigured, match="WORDCODE_ACCESS must be open or invite"):
        settings_with(WORDCODE_ACCESS="invited")


def test_a_stranger_can_reach_only_the_ways_to_sign_in(owner, close, stranger):  # noqa: F811
    urls = {owner(route.removeprefix("POST ")) for route in ROUTES}
    Challenge.objects.update(token="f" * 20)
    Group.objects.update(token="e" * 20)
    before = Player.objects.count()
    close()
    reached = {url for url in urls if not is_turned_away(stranger.post(url, WELL_FORMED))}
    reached |= {url for url in urls if not is_turned_away(stranger.get(url))}
    others = {url for url in reached if not url.startswith(("/accounts/", "/admin/", "/i/"))}
    assert others == {"/robots.txt", "/manifest.webmanifest", "/service-worker.js"}
    assert not reached & {"/accounts/", "/accounts/signup/", "/accounts/download/"}
    assert stranger.get("/healthz").status_code == 200
    assert before == Player.objects.count()


def test_an_account_signs_in_and_goes_on_to_where_it_was_going(close, player):
    close()
    User.objects.create_user(ADA, PASSWORD)
    assert 'href="/accounts/login/?next=/stats/"' in player.get("/stats/").text
    assert sign_in(player, next="/stats/").url == "/stats/"
    assert player.win_in(2).status == "won"
    assert is_turned_away(player.post("/accounts/logout/", follow=True))


def test_an_admin_invites_and_revokes(close, player, stranger):
    close()
    admin = Visitor()
    admin.force_login(User.objects.create_superuser("root@example.org"))
    page = admin.post(INVITATIONS + "add/", {"name": "<b>7B</b>"}, follow=True).text
    invitation = Invitation.objects.get()
    assert f'value="http://testserver/i/{invitation.token}/"' in page
    assert "<b>7B" not in page

    for visitor in (player, player, stranger):
        assert visitor.get(invitation.path + ").").url == "/"
    assert Invitation.objects.get().uses == 2
    assert stranger.session.get_expiry_age() > 365 * 24 * 3600
    game = player.play(["stare"])
    sign_up(stranger)

    admin.post(INVITATIONS, {"action": "revoke", "_selected_action": invitation.pk})
    assert "Revoked" in admin.get(INVITATIONS).text
    assert is_turned_away(player.guess(game, "plant"))
    assert "no longer works" in player.get(invitation.path).text
    assert "stare" in player.get("/accounts/download/").getvalue().decode().lower()
    assert stranger.get("/").status_code == 200

    player.get(Invitation.objects.create(name="Again").path)
    assert 'data-status="won"' in player.guess(game, "plant").text


def test_an_expired_invitation_keeps_its_guests_and_takes_no_more(invitation, player, stranger):
    Invitation.objects.update(last_day=timezone.localdate())
    player.get(invitation.path)
    Invitation.objects.update(last_day=timezone.localdate() - timedelta(days=1))
    assert is_turned_away(stranger.get(invitation.path))
    assert player.get(invitation.path, follow=True).status_code == 200


def test_only_a_real_challenges_link_lets_a_stranger_in(close, player, stranger):
    link = player.post("/challenges/new/", {"word": "giant"}).url
    close()
    for wrong in (link[:-3], f"/c/{'0' * 20}/", "/c/%00/", f"/i{link[2:]}"):
        assert "no longer works" in stranger.get(wrong).text
    assert is_turned_away(stranger.get("/"))
    assert stranger.get(link[:-1] + ".", follow=True).status_code == 200
    Challenge.objects.all().delete()
    assert stranger.win_in(2).status == "won"


def test_a_link_cannot_be_used_to_store_sessions_without_end(close, player, monkeypatch):
    link = player.post("/challenges/new/", {"word": "giant"}).url
    close()
    monkeypatch.setattr(access, "ADMISSIONS", access.limits.Limit("admissions", 1, 600))
    assert [Visitor().get(link).status_code for _ in range(2)] == [200, 429]


def test_signing_up_by_any_way_needs_an_invitation(invitation, settings, player):
    with both_providers(settings) as providers:
        assert is_turned_away(sign_up(player, BOB))
        player.post("/accounts/login/code/", {"email": BOB})
        assert "By invitation only" in providers.visit(player).text
        assert not User.objects.exists()

        player.get(invitation.path)
        providers.visit(player)
        returning = Visitor()
        providers.visit(returning)
        assert who(player) == who(returning) == ADA


def test_search_engines_may_list_only_the_public_pages_of_an_open_site(close, player):
    game, link = player.start(), player.post("/challenges/new/", {"word": "giant"}).url
    pages = ["/", "/rules/", "/solver/", "/stats/", "/accounts/login/", "/admin/"]
    pages += [game.get_absolute_url(), link]

    def listed():
        return [page for page in pages if player.get(page).get("X-Robots-Tag") != "noindex"]

    assert listed() == ["/", "/rules/", "/solver/"]
    rules = player.get("/robots.txt").text.splitlines()
    assert ("Disallow: /games/" in rules, "Disallow: /" in rules) == (True, False)
    close()
    assert listed() == []
    assert Visitor().get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
