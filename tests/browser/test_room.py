"""A lesson on the wall. Nobody reloads a page."""

from playwright.sync_api import expect

from tests.groups.people import Person

PROJECTOR = {"width": 1280, "height": 720}
FITS = """() => [document.documentElement, document.querySelector(".stage")].every(
  (part) => part.scrollHeight <= part.clientHeight && part.scrollWidth <= part.clientWidth)"""


def press(device, action):
    device.page.click(f'[data-action="{action}"]')


def type_the_code(device, wall):
    device.page.goto("/join/")
    device.page.fill('[name="code"]', wall.get_attribute("[data-code]", "data-code").lower())
    press(device, "join")


def test_a_class_starts_together_and_a_pupil_is_put_back(new_device):
    teacher, pupil = new_device(viewport=PROJECTOR), new_device()
    wall, host = teacher.page, Person().make("cell - a unit of life\nosmosis - water moves")
    session = {"name": "sessionid", "value": host.cookies["sessionid"].value}
    teacher.context.add_cookies([session | {"domain": "localhost", "path": "/"}])
    wall.goto(host.link)
    press(teacher, "wall")
    for number in range(30):
        Person().join(host, f"Pupil {number}")
    type_the_code(pupil, wall)
    pupil.page.fill('[name="nickname"]', "Ann")
    press(pupil, "join")
    expect(wall.locator("[data-member]")).to_have_count(31)
    assert wall.evaluate(FITS)
    assert teacher.axe() == []

    wall.select_option('[name="minutes"]', "5")
    press(teacher, "start")
    expect(pupil.page.locator("#word")).to_be_focused()
    expect(wall.get_by_role("timer")).to_contain_text("4:")
    assert wall.evaluate(FITS)
    game = pupil.page.url

    pupil.context.clear_cookies()
    type_the_code(pupil, wall)
    press(pupil, "back")
    pupil.page.get_by_role("button", name="Ann").click()
    number = pupil.page.inner_text("[data-ticket]")
    expect(wall.locator('[data-arrival="Ann"]')).to_contain_text(number)
    press(teacher, "put-back")
    press(pupil, "new")
    expect(pupil.page).to_have_url(game)
    expect(pupil.page.locator("#word")).to_be_focused()
    pupil.play("cell")
    press(teacher, "finish")
    expect(wall.locator('[data-podium] [data-member="Ann"]')).to_be_visible()
