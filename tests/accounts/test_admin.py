import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission

from accounts.models import User
from tests.accounts.people import ADA, BOB, PASSWORD, member, sign_in, who

pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def root(player):
    User.objects.create_superuser(ADA, PASSWORD)
    sign_in(player)
    return player


def test_the_admin_signs_in_through_allauth_alone(player):
    User.objects.create_superuser(ADA, PASSWORD)
    asked = player.get("/admin/", follow=True).redirect_chain[-1][0]
    assert asked.startswith("/accounts/login/")
    player.post("/admin/login/", {"username": ADA, "password": PASSWORD})
    assert who(player) is None
    assert player.post(asked, {"login": ADA, "password": PASSWORD}).url == "/admin/"
    assert player.post("/admin/logout/")["Clear-Site-Data"] == '"storage"'


def test_a_player_is_refused():
    assert member().get("/admin/", follow=True).status_code == 403


def test_a_superuser_grants_staff_and_groups_and_sees_no_password(root):
    bob, group = User.objects.create_user(BOB, PASSWORD), Group.objects.create(name="Helpers")
    url = f"/admin/accounts/user/{bob.pk}/change/"
    assert bob.password[-12:] not in root.get(url).text
    root.post(url, {"is_active": "on", "is_staff": "on", "groups": [group.pk]})
    assert User.objects.get(is_staff=True, groups=group) == bob


def test_a_superuser_cannot_lock_themselves_out(root):
    assert root.post(f"/admin/accounts/user/{User.objects.get().pk}/change/").status_code == 302
    assert root.get("/admin/accounts/user/").status_code == 200


def test_other_staff_see_no_users_whatever_their_permissions(player):
    User.objects.create_user(BOB, PASSWORD, is_staff=True).user_permissions.set(
        Permission.objects.all()
    )
    sign_in(player, BOB)
    assert player.get("/admin/accounts/user/").status_code == 403


def test_none_of_allauths_models_is_in_the_admin():
    assert [model for model in admin.site._registry if "allauth" in model.__module__] == []
