"""Whole matches. Nobody reloads a page to learn of another's move."""

import pytest
from playwright.sync_api import expect

from games import play
from games.matches import actions
from games.models import Game, Match, Player
from tests.browser.device import DESKTOP

SMALLEST = {"width": 320, "height": 568}
FITS = """() =>
  [...document.querySelectorAll("[data-row], [data-key], [data-rival]")].every((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const middle = document.elementFromPoint((left + right) / 2, bottom - 2);
    return left >= 0 && top >= 0 && right <= innerWidth && part.contains(middle);
})"""


@pytest.fixture
def picture(request):
    def save(device, name):
        if folder := request.config.getoption("--pictures"):
            device.page.screenshot(path=f"{folder}/match-{name}.png", full_page=True)

    return save


def press(device, action):
    device.page.click(f'[data-action="{action}"]')


def rival(device, name):
    return device.page.locator(f'[data-rival="{name}"]')


def make(device, nickname, *choices):
    device.page.goto("/matches/new/")
    device.page.fill('[name="nickname"]', nickname)
    for choice in choices:
        device.page.check(f'[value="{choice}"]')
    press(device, "new")


def join(device, host, nickname):
    device.page.goto("/")
    device.page.fill('[name="code"]', host.page.get_attribute("[data-code]", "data-code").lower())
    press(device, "join")
    device.page.fill('[name="nickname"]', nickname)
    press(device, "join")
    expect(host.page.locator(f'[data-member="{nickname}"]')).to_be_visible()


def on_their_boards(*devices):
    for device in devices:
        expect(device.page.locator("[data-board] #word")).to_be_focused()


def test_three_race_and_one_loses_the_connection(new_device, picture):
    ann, bob, cy = new_device(viewport=SMALLEST), new_device(viewport=DESKTOP), new_device()
    make(ann, "Ann")
    join(bob, ann, "Bob")
    join(cy, ann, "Cy")
    assert ann.axe() == []
    picture(ann, "lobby"), picture(bob, "lobby-wide")
    press(ann, "start")
    on_their_boards(ann, bob, cy)
    Game.objects.update(secret="plant")

    cy.context.set_offline(True)
    cy.keyboard.type("horde\n")
    bob.play("stare", "plant")
    expect(rival(ann, "Bob")).to_have_attribute("data-rows", "2")
    expect(ann.page.locator("[data-rival-news]")).to_contain_text("Bob: ")
    ann.play("cramp")
    expect(ann.page.locator("#match-note")).to_be_visible()
    expect(rival(ann, "Cy")).to_contain_text("Away")
    assert ann.page.evaluate(FITS)
    assert ann.axe() == []
    picture(ann, "race"), picture(bob, "waiting-wide"), picture(cy, "offline")

    cy.context.set_offline(False)
    expect(rival(cy, "Bob")).to_have_attribute("data-rows", "2")
    expect(rival(ann, "Cy")).to_have_attribute("data-rows", "1")
    for device in (ann, cy):
        device.play("plant")
    for device in (ann, bob, cy):
        expect(device.page.locator('[data-winner="Bob"]')).to_be_visible()
        expect(device.page.locator("#boards [data-result]")).to_have_count(3)
    assert ann.axe() == []
    picture(ann, "end"), picture(bob, "end-wide")
    for device in (ann, bob, cy):
        press(device, "rematch")
    on_their_boards(ann, bob, cy)
    expect(rival(ann, "Bob")).to_have_attribute("data-rows", "0")


def test_two_set_words_for_each_other_and_watch(new_device, picture):
    ann, bob = new_device(viewport=SMALLEST), new_device(color_scheme="dark")
    make(ann, "Ann", "swap")
    ann.page.fill('[name="word"]', "plant")
    join(bob, ann, "Bob")
    expect(ann.page.locator('[name="word"]')).to_have_css("-webkit-text-security", "disc")
    picture(ann, "set-word")
    press(ann, "start")
    bob.page.fill('[name="word"]', "giant")
    press(bob, "start")
    on_their_boards(ann, bob)

    bob.play("stare")
    expect(rival(ann, "Bob")).to_contain_text("STARE")
    picture(ann, "swap")
    rival(ann, "Bob").click()
    expect(ann.page.locator("#watched").get_by_role("img")).to_be_visible()
    picture(ann, "watch")
    ann.keyboard.press("Escape")
    ann.page.reload()
    on_their_boards(ann)
    ann.play("giant")
    bob.play("plant")
    expect(bob.page.locator('[data-winner="Ann"]')).to_be_visible()
    expect(bob.page.locator('[data-member="Ann"]')).to_have_attribute("data-wins", "1")
    picture(bob, "swap-end")
    press(bob, "rival-review")
    expect(bob.page.locator("[data-reason]")).to_have_count(1)
    picture(bob, "review")


def test_seven_rivals_leave_the_smallest_board_whole(new_device, picture):
    ann = new_device(viewport=SMALLEST)
    make(ann, "Ann")
    expect(ann.page.locator("[data-code]")).to_be_visible()
    for name in ["Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Henrietta Maria"]:
        player = Player.objects.create()
        actions.join(player_id=player.pk, match_id=Match.objects.get().pk, nickname=name)
    press(ann, "start")
    on_their_boards(ann)
    Game.objects.update(secret="plant")
    for game in Game.objects.all()[1:]:
        play.guess(player_id=game.player_id, game_id=game.pk, number=1, text="stare")
    expect(ann.page.locator('[data-rows="1"]').nth(5)).to_be_visible()
    picture(ann, "eight")
    assert ann.page.evaluate(FITS)
    ann.page.set_viewport_size({"width": 360, "height": 640})
    picture(ann, "eight-taller")
    assert ann.page.evaluate(FITS)
