from playwright.sync_api import expect

from tests.browser.device import DESKTOP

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


def test_a_class_plays_a_list_while_the_teacher_watches(new_device):
    teacher = new_device(viewport=DESKTOP, color_scheme="dark")
    desk = teacher.page
    desk.goto("/groups/new/")
    desk.get_by_label("Name of the group").fill("Owls")
    desk.get_by_label("Your nickname").fill("Teacher")
    words = {"name": "week.csv", "mimeType": "text/csv", "buffer": b"elephant,a giant\nox,a bull"}
    desk.get_by_label("Take them from a file").set_input_files(words)
    expect(desk.locator("[data-left-out]")).to_have_text("ox Not 3 to 8 letters long")
    box = desk.get_by_label("Your own words")
    box.fill(box.input_value().replace("ox", "yak"))
    expect(desk.locator("[data-taken]")).to_have_text(["ELEPHANT a giant", "YAK a bull"])
    assert teacher.axe() == []
    desk.get_by_role("button", name="Make the group").click()
    link = desk.locator("[data-group-link]").input_value()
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
    expect(phone.locator("[data-definition]")).to_have_text("a giant")
    desk.evaluate(LOOK_AGAIN)
    expect(desk.locator('[data-state="won"]')).to_have_text("2")
    expect(desk.get_by_role("link", name="<b>Ann</b>").first).to_be_focused()
    assert teacher.axe() == []
    phone.get_by_role("link", name="Results").click()
    expect(phone.locator("[data-result]")).to_contain_text("Solved in 2 guesses")
    assert phone.evaluate(FITS)
    phone.get_by_role("link", name="Owls").click()
    expect(phone.locator("[data-member]")).to_contain_text("1 of 2 played")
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
