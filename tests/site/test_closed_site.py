"""WORDCODE_ACCESS=invite, and what search engines are told."""

from datetime import timedelta
from urllib.robotparser import RobotFileParser

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from accounts.models import User
from games.models import Challenge, Player
from games.models.groups import Group
from tests.accounts.people import ADA, BOB, PASSWORD, settings_with, sign_in, sign_up, who
from tests.accounts.stand_ins import both_providers
from tests.groups.people import Person
from tests.playing import Visitor
from tests.site.test_routes import ROUTES, WELL_FORMED, owner  # noqa: F401
from wordcode_site.models import Invitation
from wordcode_site.operating import access

INVITATIONS = "/admin/wordcode_site/invitation/"


@pytest.fixture
def close(settings, english):
    return lambda: setattr(settings, "ACCESS", "invite")


@pytest.fixture
def invitation(close):
    close()
    return Invitation.objects.create(name="Class 7B")


@pytest.fixture
def admin(english):
    visitor = Visitor()
    visitor.force_login(User.objects.create_superuser("root@example.org"))
    return visitor


def invited(invitation):
    guest = Person()
    assert guest.get(invitation.path).url == "/"
    return guest


def revoke(admin, invitation):
    admin.post(INVITATIONS, {"action": "revoke", "_selected_action": invitation.pk})


def challenge_of(player):
    return player.post("/challenges/new/", {"word": "giant"}).url


def is_turned_away(response):
    return "By invitation only" in response.text and response.status_code == 403


def test_the_setting_takes_only_its_two_values():
    assert settings_with(WORDCODE_ACCESS="Invite")["ACCESS"] == "invite"
    with pytest.raises(ImproperlyConfigured, match="WORDCODE_ACCESS must be open or invite"):
        settings_with(WORDCODE_ACCESS="invited")


def test_a_stranger_can_reach_only_the_ways_to_sign_in(owner, close, stranger):  # noqa: F811
    urls = {owner(route.removeprefix("POST ")) for route in ROUTES}
    Challenge.objects.update(token="f" * 20)
    for group in Group.objects.all():
        Group.objects.filter(pk=group.pk).update(token=f"{group.pk:020}")
    before = Player.objects.count()
    close()
    reached = {url for url in urls if not is_turned_away(stranger.post(url, WELL_FORMED))}
    reached |= {url for url in urls if not is_turned_away(stranger.get(url))}
    others = {url for url in reached if not url.startswith(("/accounts/", "/admin/", "/i/"))}
    assert others == {"/join/", "/robots.txt", "/manifest.webmanifest", "/service-worker.js"}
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


def test_an_admin_invites_and_revokes(close, admin, player, stranger):
    close()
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

    revoke(admin, invitation)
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


@pytest.mark.parametrize("in_bulk", [False, True])
def test_deleting_an_invitation_changes_nobodys_access(invitation, admin, in_bulk):
    def delete(doomed):
        if not in_bulk:
            return admin.post(f"{INVITATIONS}{doomed.pk}/delete/", {"post": "yes"})
        form = {"action": "delete_selected", "_selected_action": doomed.pk, "post": "yes"}
        return admin.post(INVITATIONS, form)

    guest = invited(invitation)
    own_link, admins_link = challenge_of(guest), challenge_of(admin)
    Invitation.objects.update(last_day=timezone.localdate() - timedelta(days=1))
    assert "who would be shut out" in delete(invitation).text
    assert guest.get("/").status_code == 200

    revoke(admin, invitation)
    delete(invitation)
    delete(Invitation.objects.create(name="Never used"))
    assert not Invitation.objects.exists()
    assert is_turned_away(guest.get(admins_link))
    assert is_turned_away(Visitor().get(own_link))

    Visitor().get(admins_link)
    revoke(admin, by_link := Invitation.objects.get())
    assert "would let anyone in" in delete(by_link).text
    assert is_turned_away(Visitor().get(admins_link))


def test_a_switched_off_account_is_out_and_so_are_its_links(invitation, admin):
    ada = invited(invitation)
    sign_up(ada)
    own_links = [challenge_of(ada), ada.make("plant").link]
    User.objects.filter(email=ADA).update(is_active=False)
    for path in ["/", invitation.path, challenge_of(admin), *own_links]:
        assert "Your access has ended" in ada.get(path).text
    assert is_turned_away(sign_up(ada, BOB))
    assert all(is_turned_away(Visitor().get(link)) for link in own_links)

    User.objects.update(is_active=True)
    assert who(ada) == ADA
    assert all(Visitor().get(link).status_code == 200 for link in own_links)


def test_a_deleted_accounts_other_browser_can_be_invited(invitation, player):
    player.force_login(User.objects.create_user(ADA))
    User.objects.all().delete()
    assert is_turned_away(player.get("/"))
    assert player.get(invitation.path, follow=True).status_code == 200


def test_only_the_operator_lets_a_revoked_guest_back_in(invitation, admin):
    teacher = invited(Invitation.objects.create(name="Staff")).make("plant")
    pupil = invited(invitation)
    own_links = [pupil.make("plant").link, challenge_of(pupil)]
    pupil.join(teacher, "Pupil")
    revoke(admin, invitation)
    for link in [*own_links, teacher.link, teacher.restore_link(pupil), challenge_of(teacher)]:
        assert "Your access has ended" in pupil.get(link).text
    assert is_turned_away(sign_up(pupil))
    assert all("no longer works" in Visitor().get(link).text for link in own_links)

    pupil.get(Invitation.objects.create(name="Again").path)
    assert pupil.get(teacher.link).status_code == 200
    assert all(Visitor().get(link).status_code == 200 for link in own_links)


def test_the_operator_sees_and_ends_admissions_by_a_players_link(invitation, admin):
    host = invited(invitation).make("plant", name="<b>Owls")
    member, friend, challenge = Person().join(host, "Ann"), Visitor(), challenge_of(host)
    friend.get(challenge)
    by_group, by_challenge = (Invitation.objects.get(kind=kind) for kind in ("group", "challenge"))
    assert (by_group.uses, by_challenge.uses) == (1, 1)
    assert "The host of “&lt;b&gt;Owls”" in admin.get(INVITATIONS).text
    page = admin.get(f"{INVITATIONS}{by_group.pk}/change/").text
    assert host.link not in page
    assert by_group.token not in page
    assert is_turned_away(Visitor().get(by_group.path))

    revoke(admin, by_group)
    assert is_turned_away(member.get(host.link))
    assert is_turned_away(Visitor().get(host.restore_link(member)))
    Group.objects.update(token="e" * 20)
    assert is_turned_away(Visitor().get(Group.objects.get().get_absolute_url()))
    assert [each.get("/").status_code for each in (host, friend)] == [200, 200]

    Challenge.objects.all().delete()
    revoke(admin, by_challenge)
    assert is_turned_away(friend.get("/"))


def test_only_a_real_challenges_link_lets_a_stranger_in(close, player, stranger):
    link = challenge_of(player)
    close()
    for wrong in (link[:-3], f"/c/{'0' * 20}/", "/c/%00/", f"/i{link[2:]}"):
        assert "no longer works" in stranger.get(wrong).text
    assert is_turned_away(stranger.get("/"))
    assert stranger.get(link[:-1] + ".", follow=True).status_code == 200
    Challenge.objects.all().delete()
    assert stranger.win_in(2).status == "won"


def test_a_link_cannot_be_used_to_store_sessions_without_end(close, player, monkeypatch):
    link = challenge_of(player)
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
    game, link = player.start(), challenge_of(player)
    pages = ["/", "/rules/", "/solver/", "/stats/", "/accounts/login/", "/admin/"]
    pages += [game.get_absolute_url(), link]

    def listed():
        """A search engine may list a page that it is not allowed to fetch."""
        rules = RobotFileParser()
        # The parser would drop a bare question mark.
        rules.parse(Visitor().get("/robots.txt").text.replace("?", "%3F").splitlines())
        return [
            page
            for page in pages
            if not rules.can_fetch("*", page) or player.get(page).get("X-Robots-Tag") != "noindex"
        ]

    assert listed() == ["/", "/rules/", "/solver/"]
    close()
    assert listed() == []
