from playwright.sync_api import expect

from tests.playing import stored

CONTROLLED = """new Promise((resolve) => navigator.serviceWorker.controller
    ? resolve() : navigator.serviceWorker.oncontrollerchange = () => resolve())"""
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
      kept[name] = (await (await caches.open(name)).keys()).map((r) => new URL(r.url).pathname);
    }
    return kept;
}"""


def test_chromium_finds_a_manifest_with_icons_that_load(phone):
    phone.page.goto("/")
    found = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["display"] == "kStandalone"
    icons = found["manifest"]["icons"]
    assert [icon["sizes"] for icon in icons] == ["192x192", "512x512"]
    assert all(phone.page.request.get(icon["url"]).ok for icon in icons)


def test_opened_offline_it_says_so_and_sends_its_notes_on_return(new_device):
    phone = new_device(service_workers="allow")
    game = phone.start()
    phone.page.evaluate(CONTROLLED)
    phone.play("stare")
    phone.context.set_offline(True)
    phone.context.route("**/*", lambda route: route.abort())
    phone.tile(1, 2).click(click_count=2)

    phone.page.goto("/")
    expect(phone.page.get_by_role("heading")).to_have_text("You are offline")
    expect(phone.page.locator("html")).to_have_css("background-color", "rgb(246, 242, 232)")
    assert phone.axe() == []

    phone.context.unroute("**/*")
    with phone.page.expect_response("**/notes/"):
        phone.context.set_offline(False)
    expect(phone.page.locator('[data-action="continue"]')).to_be_visible()
    assert stored(game) == [("stare", ["", "yellow", "", "", ""])]


def test_no_page_is_cached_and_an_older_releases_files_are_dropped(new_device):
    phone = new_device(service_workers="allow")
    phone.page.goto("/healthz")
    phone.page.evaluate("caches.open('older').then((cache) => cache.add('/rules/'))")
    phone.start()
    phone.page.evaluate(CONTROLLED)
    phone.page.reload()
    [files] = phone.page.evaluate(KEPT).values()
    assert files
    assert all(path.startswith("/static/") for path in files)
