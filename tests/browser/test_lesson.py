"""A whole lesson, from a pasted list to next week's round. Nobody reloads a page."""

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from tests.browser.small_screens import NARROW
from tests.groups.people import Person
from tests.groups.test_list_shapes import CLIPBOARD

PROJECTOR = {"width": 1280, "height": 720}
FITS = """() => [document.documentElement, document.querySelector(".stage")].every(
  (part) => part.scrollHeight <= part.clientHeight && part.scrollWidth <= part.clientWidth)"""
ANN, BO = "<b>Ann</b>", "=Bo"


def press(device, action):
    device.page.click(f'[data-action="{action}"]')


def type_the_code(device, wall):
    device.page.goto("/join/")
    device.page.fill('[name="code"]', wall.get_attribute("[data-code]", "data-code").lower())
    press(device, "join")


def answer(pupil, clue, *words):
    expect(pupil.page.locator("[data-clue]")).to_have_text(clue)
    expect(pupil.page.locator("#word")).to_be_focused()
    pupil.play(*words)


def tells_no_word(page):
    return not any(word in page.content().lower() for word in ("polar", "x-ray", "xray"))


def test_a_whole_lesson(new_device):
    teacher, ann, bo = new_device(viewport=PROJECTOR), new_device(viewport=NARROW), new_device()
    wall = teacher.page
    wall.goto("/groups/new/")
    wall.get_by_label("Name of the group").fill("Owls")
    wall.get_by_label("Your nickname").fill("Teacher")
    wall.get_by_label("Your own words").fill(CLIPBOARD["writer-numbers"])
    expect(wall.locator("[data-taken]")).to_have_count(3)
    wall.get_by_role("button", name="Show on the wall").click()
    for pupil, nickname in ((ann, ANN), (bo, BO)):
        type_the_code(pupil, wall)
        pupil.page.fill('[name="nickname"]', nickname)
        press(pupil, "join")
    host = Person()
    host.link = wall.evaluate("location.pathname").removesuffix("wall/")
    for number in range(28):
        Person().join(host, f"Pupil {number}")
    expect(wall.locator("[data-member]")).to_have_count(30)
    assert wall.evaluate(FITS)
    assert teacher.axe() == []

    press(teacher, "start")
    answer(ann, "a white hunter", "polerbear")
    assert tells_no_word(ann.page)
    wall.select_option('[name="minutes"]', "5")
    wall.get_by_role("button", name="Set the clock").click()
    for page in (wall, ann.page):
        expect(page.get_by_role("timer")).to_contain_text("4:")
    assert wall.evaluate(FITS)
    ann.play("polarbear")
    press(ann, "new")
    answer(ann, "it sees bones, not skin", *(letter * 4 for letter in "abcdef"))
    press(ann, "new")
    answer(ann, "on the hour", "oclock")
    press(ann, "second-chance")
    answer(ann, "it sees bones, not skin", "xray")
    press(ann, "own-list")
    expect(ann.page.locator('[data-own-word="again"]')).to_contain_text("X-RAY")
    assert tells_no_word(wall)

    # Bo's computer is wiped, and the host puts him back.
    game = bo.page.url
    bo.context.clear_cookies()
    type_the_code(bo, wall)
    press(bo, "back")
    bo.page.get_by_role("button", name=BO).click()
    number = bo.page.inner_text("[data-ticket]")
    expect(wall.locator(f'[data-arrival="{BO}"]')).to_contain_text(number)
    press(teacher, "put-back")
    press(bo, "new")
    expect(bo.page).to_have_url(game)
    answer(bo, "a white hunter", "polarbear")
    press(bo, "new")
    answer(bo, "it sees bones, not skin", "xrey")

    press(teacher, "finish")
    expect(bo.page.get_by_text("Time is up. Finish your word.").first).to_be_visible()
    press(teacher, "finish-now")
    expect(bo.board).to_have_attribute("data-status", "lost")
    expect(wall.locator("[data-podium] [data-member]").first).to_have_attribute("data-member", ANN)
    wall.goto(f"{host.link}host/")
    assert tells_no_word(wall)
    with wall.expect_download() as download:
        wall.get_by_role("link", name="Download the results").click()
    with download.value.path().open("rb") as file:
        rows = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0).to_python()
    assert [row[:3] for row in rows[1:3]] == [[ANN, 1, 11], [BO, 2, 6]]

    # Ann is on her own list and Bo on a finished board, and the next round fetches both.
    wall.get_by_role("link", name="Practise the hardest words").click()
    expect(wall.locator("[data-taken]")).to_have_attribute("data-word", "x-ray")
    wall.get_by_role("button", name="Show on the wall").click()
    for pupil in (ann, bo):
        pupil.page.wait_for_url("**/lobby/")
    press(teacher, "start")
    for pupil in (ann, bo):
        expect(pupil.page.locator("[data-clue]")).to_have_text("it sees bones, not skin")
