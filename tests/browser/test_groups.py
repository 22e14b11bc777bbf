from playwright.sync_api import expect

from games.models import Group, Player, Round
from tests.browser.device import DESKTOP
from tests.groups.people import Person

NARROW = {"width": 320, "height": 568}
FITS = "document.documentElement.scrollWidth <= innerWidth"
# A poll is due every few seconds, and at once when a tab comes back into view.
LOOK_AGAIN = "document.dispatchEvent(new Event('visibilitychange'))"
ASKS_WHILE_HIDDEN = """() => {
  const real = fetch;
  let asked = 0;
  window.fetch = (...given) => (asked++, real(...given));
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
  return asked;
}"""


def at_the_desk(new_device, host, **options):
    teacher = new_device(viewport=DESKTOP, **options)
    teacher.become(host)
    return teacher


def test_open_pages_follow_moves_settings_and_a_removal(new_device):
    host = Person().make("elephant - a giant\nyak - a bull")
    teacher = at_the_desk(new_device, host, color_scheme="dark")
    desk, link = teacher.page, host.link
    desk.goto(link)
    expect(desk.get_by_text("ELEPHANT")).to_be_hidden()  # This page may be on the wall.

    pupil = new_device(viewport=NARROW)
    phone = pupil.page
    phone.goto(link)
    phone.get_by_label("Your nickname").fill("<b>Ann</b>")
    pupil.keyboard.press("Enter")
    phone.locator('[data-action="new"]').click()
    expect(phone.locator("#word")).to_be_focused()
    pupil.play("aaaaaaaa")
    assert phone.evaluate(FITS)
    expect(desk.locator('[data-member="<b>Ann</b>"]')).to_contain_text("Word 1, row 2")

    desk.get_by_role("link", name="Host’s page").click()
    desk.get_by_role("link", name="<b>Ann</b>").first.focus()
    pupil.play("elephant")
    desk.evaluate(LOOK_AGAIN)
    expect(desk.locator('[data-state="won"]')).to_have_text("5")
    expect(desk.get_by_role("link", name="<b>Ann</b>").first).to_be_focused()
    assert "ELEPHANT" not in desk.content()
    desk.get_by_role("link", name="Show the words").click()
    expect(desk.get_by_role("columnheader", name="ELEPHANT")).to_be_visible()
    assert teacher.axe() == []
    phone.goto(link)
    phone.get_by_role("link", name="ELEPHANT").click()
    expect(phone.locator("[data-result]")).to_contain_text("Solved in 2 guesses")
    phone.wait_for_load_state()  # The text is there before its styles are.
    assert phone.evaluate(FITS)
    phone.get_by_role("link", name="Owls").click()
    expect(phone.locator("[data-member]")).to_contain_text("1 of 2 played")

    desk.get_by_label("Name of the group").fill("Larks")
    desk.get_by_label("Hide the ranking").check()
    desk.get_by_label("Name of the group").press("Enter")
    expect(phone).to_have_title("Larks · Word Code")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Larks")
    expect(phone.locator("[data-member]")).to_have_count(0)
    expect(phone.locator("[data-together]")).to_contain_text("1/2")
    assert pupil.axe() == []

    assert phone.evaluate(ASKS_WHILE_HIDDEN) == 0
    pupil.context.set_offline(True)
    phone.evaluate(LOOK_AGAIN)
    expect(phone.locator("[data-stalled]")).to_contain_text("No connection")
    desk.get_by_role("link", name="<b>Ann</b>").first.click()
    desk.locator("summary", has_text="Remove from the group").click()
    desk.locator('[data-action="remove"]').click()
    expect(desk.get_by_role("button", name="Let back in")).to_be_visible()
    pupil.context.set_offline(False)
    expect(pupil.message).to_contain_text("The host has removed you")


def test_the_grid_uses_a_wide_screen_and_keeps_its_headings_in_view(new_device):
    host = Person().make()
    group = Group.objects.get()
    Round.objects.update(size=60, words=[["plant", ""]] * 60)
    for name in (f"pupil {number:02}" for number in range(30)):
        group.members.create(player=Player.objects.create(), nickname=name, nickname_key=name)
    desk = at_the_desk(new_device, host).page
    desk.goto(f"{host.link}host/")
    grid = desk.locator(".scrolls")
    assert grid.bounding_box()["width"] > 0.9 * DESKTOP["width"]
    assert desk.evaluate(FITS)
    grid.evaluate("grid => (grid.scrollIntoView(), grid.scrollTo(9999, 9999))")
    expect(grid.get_by_role("columnheader", name="60")).to_be_in_viewport(ratio=0.9)
    expect(grid.get_by_role("rowheader", name="pupil 29")).to_be_in_viewport(ratio=0.9)
