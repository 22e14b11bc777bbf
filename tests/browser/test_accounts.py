"""Each device is a browser context of its own."""

import base64
import hashlib

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import ThreadedWSGIServer
from django.test.testcases import QuietWSGIRequestHandler
from playwright.sync_api import expect

from accounts.models import User
from tests.accounts.people import (
    ADA,
    BOB,
    PASSWORD,
    app_code,
    code_in,
    configure,
    link_in,
    member,
    switch_mail_on,
)
from tests.accounts.stand_ins import Certificate, both_providers, serving
from tests.browser.device import DESKTOP, Device, expect_colour

NARROW = {"width": 320, "height": 568}


def press(device, name):
    device.page.get_by_role("button", name=name, exact=True).click()


def follow(device, name):
    device.page.get_by_role("link", name=name).first.click()


def fill_in(device, path, button, address=ADA):
    device.page.goto(path)
    device.page.get_by_label("Email").fill(address)
    device.page.get_by_label("Password").fill(PASSWORD)
    press(device, button)


def expect_signed_in(device):
    expect(device.page.get_by_role("link", name="Account", exact=True)).to_be_visible()


def sign_up(device, address=ADA):
    fill_in(device, "/accounts/signup/", "Create account", address)
    expect_signed_in(device)


def sign_in(device):
    fill_in(device, "/accounts/login/", "Sign in")
    expect_signed_in(device)


def sign_out(device):
    device.page.goto("/accounts/")
    press(device, "Sign out")
    expect(device.page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()


def add_authenticator(device):
    session = device.context.new_cdp_session(device.page)
    session.send("WebAuthn.enable")
    able = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    options = {"protocol": "ctap2", "transport": "internal", **able}
    session.send("WebAuthn.addVirtualAuthenticator", {"options": options})


def check(device, heading, both_themes=False):
    """The page is the one meant, fits the screen, and is clean under axe."""
    expect(device.page.get_by_role("heading", level=1)).to_have_text(heading)
    assert device.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert (device.axe_in_both_themes() if both_themes else device.axe()) == []


def test_record_saved_game_and_choices_follow_from_phone_to_laptop(phone, new_device):
    phone.start(played=["stare", "plant"])
    phone.start(secret="giant", played=["stare"])
    phone.tile(1, 3).click()
    phone.settle()
    phone.page.goto("/settings/")
    with phone.page.expect_response("**/settings/"):
        phone.page.get_by_label("Colour-blind").check()
    sign_up(phone)

    laptop = new_device(viewport=DESKTOP)
    sign_in(laptop)
    expect(laptop.page.locator('[data-game="word-code"] [data-record="2"]')).to_be_visible()
    expect(laptop.page.locator("html")).to_have_attribute("data-palette", "colour-blind")
    follow(laptop, "Continue")
    expect(laptop.page.locator("#word")).to_be_focused()
    expect_colour(laptop.tile(1, 3), "green")

    follow(phone, "Continue")
    expect(phone.page.locator("#word")).to_be_focused()
    phone.play("horde")
    phone.tile(2, 1).click()
    phone.settle()
    laptop.page.evaluate("dispatchEvent(new Event('focus'))")
    laptop.expect_counts(2, 0, 0, 5)
    expect_colour(laptop.tile(2, 1), "green")


def test_a_passkey_signs_in_and_the_password_still_works_elsewhere(phone, new_device):
    add_authenticator(phone)
    phone.become(member())
    phone.page.goto("/accounts/")
    follow(phone, "Passkeys")
    follow(phone, "Add a passkey")
    check(phone, "Add a passkey")
    phone.page.get_by_label("A name to know it by").press("Enter")
    check(phone, "Passkeys")
    expect(phone.page.get_by_role("heading", name="My passkey")).to_be_visible()
    phone.page.goto("/accounts/2fa/webauthn/reauthenticate/?next=/accounts/delete/")
    press(phone, "Use a passkey")
    expect(phone.page).to_have_url("/accounts/delete/")
    sign_out(phone)

    phone.start(played=["plant"])
    phone.page.goto("/accounts/login/?next=/stats/")
    press(phone, "Use a passkey")
    expect(phone.page).to_have_url("/stats/")
    laptop = new_device(viewport=DESKTOP)
    sign_in(laptop)
    expect(laptop.page.locator('[data-record="1"]')).to_be_visible()


@pytest.fixture
def over_https(drained, english, settings, tmp_path, browser_type, browser_type_launch_args):
    """A device at the site in production, behind TLS, under a name that only it can resolve."""
    certificate = Certificate(tmp_path)
    server = ThreadedWSGIServer(("127.0.0.1", 0), QuietWSGIRequestHandler)
    server.socket = certificate.context.wrap_socket(
        server.socket, server_side=True, do_handshake_on_connect=False
    )
    url = f"https://{certificate.HOST}:{server.server_port}"
    configure(settings, SITE_URL=url, SECRET_KEY=settings.SECRET_KEY)
    site = StaticFilesHandler(WSGIHandler())
    server.set_app(
        lambda request, reply: site(request | {"HTTP_X_FORWARDED_PROTO": "https"}, reply)
    )
    # Chromium offers no passkey on a page whose certificate it has merely been told to overlook.
    trusted = base64.b64encode(hashlib.sha256(certificate.public_key).digest()).decode()
    flags = [
        *browser_type_launch_args["args"],
        f"--host-resolver-rules=MAP {certificate.HOST} 127.0.0.1",
        f"--ignore-certificate-errors-spki-list={trusted}",
    ]
    with serving(server), browser_type.launch(**browser_type_launch_args | {"args": flags}) as own:
        device = Device(own.new_context(base_url=url, service_workers="block"))
        yield device
    assert device.problems == []


def test_a_passkey_is_made_and_signs_in_under_https(browser, over_https):
    add_authenticator(over_https)
    sign_up(over_https)
    over_https.page.goto("/accounts/2fa/webauthn/add/")
    over_https.page.get_by_label("A name to know it by").press("Enter")
    expect(over_https.page.get_by_role("heading", name="My passkey")).to_be_visible()
    sign_out(over_https)
    follow(over_https, "Sign in")
    press(over_https, "Use a passkey")
    expect_signed_in(over_https)
    assert {(each["domain"], each["secure"]) for each in over_https.context.cookies()} == {
        (Certificate.HOST, True)
    }


@pytest.fixture
def providers(settings, live_server):
    with both_providers(settings) as server:
        yield server


def test_providers_are_connected_used_and_removed(providers, new_device):
    phone, laptop = new_device(viewport=NARROW), new_device(viewport=DESKTOP)
    phone.become(member(BOB))
    phone.page.goto("/accounts/")
    follow(phone, "Connections")
    remove = phone.page.get_by_role("button", name="Remove")
    for connected, name in enumerate(["GitHub", "Google"], 1):
        phone.page.get_by_role("button", name=name).click()
        expect(remove).to_have_count(connected)
    check(phone, "Connections")
    phone.page.locator("form", has_text="user7").get_by_role("button").click()
    expect(remove).to_have_count(1)
    laptop.page.goto("/accounts/login/")
    press(laptop, "Continue with Google")
    follow(laptop, "Account")
    expect(laptop.page.get_by_text(BOB)).to_be_visible()


def test_an_older_account_confirms_its_address_from_its_page(new_device, settings, mailoutbox):
    phone = new_device(viewport=NARROW)
    phone.become(member())
    switch_mail_on(settings)
    phone.page.goto("/accounts/")
    follow(phone, "Not confirmed yet")
    check(phone, "Change your email address")
    press(phone, "Email me a code")
    expect(phone.page.get_by_role("heading", name="Check your email")).to_be_visible()
    phone.page.get_by_label("Code").fill(code_in(mailoutbox[-1].body))
    press(phone, "Confirm")
    expect(phone.page.get_by_role("status")).to_contain_text(f"You have confirmed {ADA}")


def test_a_second_tap_on_a_slow_line_is_ignored_but_not_for_ever(phone):
    phone.page.goto("/accounts/signup/")
    phone.page.get_by_label("Email").fill(ADA)
    phone.page.get_by_label("Password").fill(PASSWORD)
    # A 204 leaves the page as it is while a reply is awaited.
    phone.page.route("**/signup/", lambda route: route.fulfill(status=204))
    tap_at = """(times) => {
        const sent = [];
        addEventListener("submit", (e) => e.defaultPrevented || sent.push(performance.now()));
        for (const time of times) {
            performance.now = () => time;
            document.querySelector("form .primary").click();
        }
        return sent;
    }"""
    assert phone.page.evaluate(tap_at, [0, 6000, 12_000]) == [0, 12_000]


def test_an_ip_address_points_to_localhost_and_a_missing_passkey_is_explained(phone, live_server):
    add_authenticator(phone)
    phone.page.goto(live_server.url.replace("localhost", "127.0.0.1") + "/accounts/login/")
    expect(phone.page.get_by_role("button", name="Use a passkey")).to_have_count(0)
    follow(phone, "Open this page on localhost")
    phone.page.wait_for_url("http://localhost*/**")
    press(phone, "Use a passkey")
    expect(phone.page.get_by_role("alert")).to_contain_text("The passkey did not work")


def test_the_pages_for_signing_in_are_accessible(new_device, mailoutbox):
    User.objects.create_user(ADA, "a forgotten phrase")
    phone = new_device(viewport=NARROW)
    phone.page.goto("/accounts/")
    check(phone, "You are playing as a guest")
    fill_in(phone, "/accounts/signup/", "Create account")
    expect(phone.page.get_by_role("alert")).to_contain_text("Another account has that address")
    press(phone, "Show")
    expect(phone.page.get_by_label("Password")).to_have_attribute("type", "text")
    check(phone, "Create an account")
    fill_in(phone, "/accounts/login/", "Sign in")
    expect(phone.page.get_by_role("alert")).to_contain_text("not right")
    check(phone, "Sign in", both_themes=True)
    follow(phone, "Forgot your password?")
    phone.page.get_by_label("Email").fill(ADA)
    press(phone, "Email me a link")
    expect(phone.page.get_by_role("heading", name="Check your email")).to_be_visible()
    phone.page.goto(link_in(mailoutbox[-1].body))
    check(phone, "Choose a password")
    phone.page.goto("/accounts/login/code/")
    phone.page.get_by_label("Email").fill(ADA)
    press(phone, "Email me a code")
    check(phone, "Check your email")
    phone.page.get_by_label("Code").fill(code_in(mailoutbox[-1].body))
    press(phone, "Confirm")
    expect_signed_in(phone)


def test_an_authenticator_app_adds_a_step_that_a_recovery_code_also_passes(new_device):
    phone, laptop = new_device(viewport=NARROW), new_device(viewport=DESKTOP)
    phone.become(member())
    phone.page.goto("/accounts/")
    follow(phone, "Authenticator app")
    check(phone, "Set up an authenticator app")
    key = phone.page.locator("[data-totp-key]").inner_text()
    phone.page.reload()
    phone.page.get_by_role("textbox").fill(app_code(key))
    press(phone, "Switch on")
    check(phone, "Recovery codes")
    fill_in(laptop, "/accounts/login/", "Sign in")
    check(laptop, "One more step")
    laptop.page.get_by_role("textbox").fill(phone.page.locator("code").first.inner_text())
    press(laptop, "Sign in")
    expect_signed_in(laptop)


def test_an_account_is_downloaded_and_deleted_from_its_page(new_device):
    phone = new_device(viewport=NARROW)
    phone.become(member(f"{'long' * 15}@example.org"))
    for path, heading in {
        "email/": "Change your email address",
        "reauthenticate/": "Confirm that it is you",
        "": "Your account",
    }.items():
        phone.page.goto(f"/accounts/{path}")
        check(phone, heading)
    with phone.page.expect_download() as download:
        follow(phone, "Download your data")
    assert download.value.suggested_filename == "word-code.json"
    follow(phone, "Delete your account")
    check(phone, "Delete your account", both_themes=True)
    phone.page.get_by_role("checkbox").check()
    press(phone, "Delete my account")
    expect(phone.page.get_by_role("status")).to_contain_text("have been deleted")
    assert not User.objects.exists()
