from playwright.sync_api import expect

from accounts.models import User
from tests.browser.test_admin import NARROW, expect_sound
from tests.playing import Visitor


def test_an_admin_invites_a_friend_and_sees_them_play(new_device, settings):
    settings.ACCESS = "invite"
    admin, friend = new_device(viewport=NARROW, color_scheme="dark"), new_device(viewport=NARROW)
    client = Visitor()
    client.force_login(User.objects.create_superuser("root@example.org"))
    admin.become(client)
    admin.context.grant_permissions(["clipboard-read", "clipboard-write"])

    friend.page.goto("/")
    expect(friend.page.get_by_role("heading")).to_have_text("By invitation only")
    expect_sound(friend)

    admin.page.goto("/admin/wordcode_site/invitation/add/")
    admin.page.get_by_label("For:").fill("Grace")
    admin.page.keyboard.press("Enter")
    admin.page.get_by_role("button", name="Copy").click()
    expect(admin.page.locator(".invitation [role=status]")).to_have_text("Copied.")
    expect_sound(admin)

    friend.page.goto(admin.page.evaluate("navigator.clipboard.readText()"))
    friend.press_play()
    friend.play("plant")

    admin.page.goto("/admin/")
    admin.page.get_by_role("link", name="Status 2 players").click()
    admin.page.get_by_role("link", name="English").click()
    admin.page.get_by_text("Each day in numbers").click()
    expect(admin.page.locator("[data-newcomers] h3")).to_contain_text("100%")
    expect_sound(admin)
