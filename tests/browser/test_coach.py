from playwright.sync_api import expect

from games.models import Game
from tests.coaching import busy_solver, is_assisted
from tests.playing import PLANT_GAME

NARROW = {"width": 320, "height": 568}


def open_hints(device):
    device.page.get_by_role("button", name="Hint", exact=True).click()
    expect(device.page.locator("[data-hint]")).to_be_visible()
    return device.page.locator("#hints")


def ask(device, step):
    device.page.locator(f'[data-step="{step}"]').click()
    device.settle()


def expect_sound(device):
    """Clean under axe in both themes, and no wider than the screen."""
    assert device.axe_in_both_themes() == []
    assert device.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_hint_asks_first_then_points_at_rows_that_stay_in_view(phone):
    fetched = []
    phone.page.on("request", lambda request: fetched.append(request.url))
    game = phone.start()
    phone.play("stare", "store")
    assert not [url for url in fetched if "hint" in url or "coach" in url]
    panel = open_hints(phone)
    expect(panel).to_contain_text("will not count for your record")
    assert not is_assisted(game)
    ask(phone, "look")
    expect(panel).to_contain_text("Compare STARE and STORE.")
    expect(phone.page.locator(".lit")).to_have_count(2)
    ask(phone, "fact")
    expect(panel).to_contain_text("A is third.")
    expect(phone.page.locator("#tags")).to_contain_text("Assisted")
    expect(phone.page.locator(".row.lit")).to_have_count(2)
    expect(phone.page.locator(".tile.lit")).to_have_text(["A", "O"])
    expect_sound(phone)
    last = phone.row(10).bounding_box()
    assert last["y"] + last["height"] <= panel.bounding_box()["y"]
    phone.keyboard.press("Escape")
    expect(phone.page.locator(".lit")).to_have_count(0)


def test_a_rule_is_shown_at_once_and_a_new_row_replaces_it(phone):
    game = phone.start(played=["horde"])
    panel = open_hints(phone)
    expect(panel).to_contain_text("H, O, R, D and E are out.")
    phone.play("fumes")
    expect(panel).to_contain_text("F, U, M, E and S are out.")
    expect(phone.page.locator(".row.lit")).to_have_attribute("data-word", "fumes")
    panel.get_by_role("button", name="Next hint").click()
    expect(panel).to_contain_text("will not count for your record")
    expect(phone.page.locator(".lit")).to_have_count(0)
    assert not is_assisted(game)


def test_every_hint_fits_a_small_phone_and_covers_no_played_row(new_device):
    device = new_device(viewport={"width": 360, "height": 640})
    words = ["stare", "store", "horde", "fumes", "plain", "giant", "await", "crank", "cramp"]
    device.start(played=words)
    Game.objects.update(assisted=True)
    panel = open_hints(device)

    def expect_fit():
        device.settle()
        assert panel.evaluate("panel => panel.scrollHeight <= panel.clientHeight")
        last = device.row(len(words)).bounding_box()
        assert last["y"] + last["height"] <= panel.bounding_box()["y"]

    while not panel.locator("[data-probe]").count():
        expect_fit()
        panel.locator("[data-next]").click()
        device.settle()
    expect_fit()


def test_unsent_notes_go_before_the_hint(phone):
    phone.start(played=["stare", "store"])
    panel = open_hints(phone)
    phone.page.route("**/notes/", lambda route: route.abort())
    phone.tile(2, 3).click()
    ask(phone, "look")
    expect(panel).to_contain_text("No connection.")
    phone.page.unroute("**/notes/")
    ask(phone, "look")
    ask(phone, "fact")
    expect(panel).to_contain_text("Your notes in row 2 say otherwise.")
    expect(phone.page.locator(".contradicted")).to_have_text(["O"])
    panel.get_by_role("button", name="Note it").click()
    expect(phone.tile(2, 3)).to_have_attribute("data-colour", "grey")
    expect(phone.page.locator(".contradicted")).to_have_count(0)
    expect(panel).not_to_contain_text("say otherwise")


def test_the_best_guess_can_be_had_and_played_by_keyboard(new_device):
    device = new_device(viewport=NARROW)
    device.start("secret-word", "crank")
    open_hints(device)
    device.page.locator("[data-agree]").press("Enter")
    expect(device.page.locator('[data-steps] [data-step="guess"]')).to_be_focused()
    expect(device.page.locator(".split")).to_be_hidden()
    expect_sound(device)
    word = device.page.locator("[data-suggestion]").get_attribute("data-suggestion")
    device.page.locator("[data-type]").press("Enter")
    device.expect_letters(1, word)
    device.keyboard.press("Enter")
    expect(device.row(1)).to_have_attribute("data-word", word)


def test_a_busy_solver_is_explained_and_marks_nothing(phone):
    game = phone.start()
    panel = open_hints(phone)
    with busy_solver():
        ask(phone, "guess")
    expect(panel).to_contain_text("The server is busy")
    assert not is_assisted(game)


def test_the_end_screen_leads_to_a_review_that_fits_a_small_phone(new_device):
    device = new_device(viewport=NARROW)
    device.start(played=[PLANT_GAME[0]])
    device.tile(1, 1).click()
    device.play(*PLANT_GAME[1:])
    device.page.locator('[data-action="review"]').click()
    expect(device.page.locator("[data-turn]")).to_have_count(6)
    expect(device.page.locator("svg .you circle")).to_have_count(7)
    expect(device.page.locator("[data-turning-point] [data-better] .row")).to_be_in_viewport()
    expect(device.page.locator("main")).not_to_contain_text("from 4 to 4")
    expect(device.page.locator('[data-turn="4"]')).to_contain_text("It ruled out no answer.")
    expect(device.page.locator("[data-solver-path]")).to_be_visible()
    luck = device.page.locator('[data-turn="1"] [data-fortune]')
    expect(luck).to_be_hidden()
    device.page.locator('[data-turn="1"] summary').click()
    expect(luck).to_be_visible()

    replay = device.page.locator("[data-replay]")
    step, green = (
        replay.locator("[data-step]:visible"),
        replay.locator('.tile[data-colour="green"]'),
    )
    expect(step).to_contain_text("STARE leaves")
    expect(green).to_have_count(0)
    for _ in range(2):
        replay.get_by_role("button", name="Next").click()
    expect(green).to_have_text(["A", "A"])
    expect_sound(device)
    for _ in range(replay.locator("[data-step]").count()):
        device.page.keyboard.press("ArrowRight")
    expect(step).to_have_text("The word is PLANT.")
