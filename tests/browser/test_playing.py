from playwright.sync_api import expect

from games.dictionaries import shipped
from games.models import Dictionary
from tests.browser.device import expect_colour
from tests.playing import MISSES, PLANT_GAME, rig, stored


def test_the_plant_game_on_the_shipped_dictionary(phone):
    Dictionary.objects.all().delete()
    shipped.load(next(words for words in shipped.lists() if words.language == "en"))
    phone.press_play()
    expect(phone.page.locator(".guide")).to_be_visible()
    phone.play(*PLANT_GAME)
    phone.expect_counts(1, 1, 1, 3)
    phone.expect_counts(5, 3, 1, 1)
    expect(phone.board).to_have_attribute("data-status", "won")
    expect(phone.page.locator("#result")).to_contain_text("Solved in 6 guesses")
    expect(phone.page.locator("[data-new-record]")).to_be_visible()
    expect(phone.page.locator('[data-secret="plant"]')).to_be_visible()

    phone.page.get_by_role("button", name="Play again").click()
    expect(phone.board).to_have_attribute("data-status", "playing")
    expect(phone.page.locator(".guide")).to_have_count(0)
    phone.page.goto("/")
    expect(phone.page.locator('[data-game="word-code"] [data-record="6"]')).to_be_visible()


def test_secret_word_on_the_screens_keyboard(phone):
    phone.start("secret-word")
    for key in [*"starx", "backspace", "e", "enter"]:
        phone.key(key).click()
    expect_colour(phone.tile(1, 3), "green")
    for key, colour in [("a", "green"), ("t", "yellow"), ("s", "grey"), ("q", None)]:
        expect_colour(phone.key(key), colour)
    phone.play(*MISSES[:5])
    expect(phone.board).to_have_attribute("data-status", "lost")
    expect(phone.page.locator("[data-secret]")).to_have_text("PLANT")


def test_a_refused_word_stays_under_a_red_message_and_a_second_enter_says_nothing(phone):
    game = phone.start()
    phone.keyboard.type("star\n")
    expect(phone.message).to_have_text("A word has five letters.")
    phone.keyboard.type("x\n")
    expect(phone.message).to_have_text("STARX is not in the dictionary.")
    expect(phone.message).to_have_css("color", "rgb(179, 38, 30)")
    phone.expect_letters(1, "starx")
    phone.keyboard.press("Backspace")
    expect(phone.message).to_be_empty()
    phone.keyboard.type("e\n")
    phone.expect_counts(1, 1, 1, 3)
    assert len(stored(game)) == 1
    phone.keyboard.press("Enter")
    phone.settle()
    expect(phone.message).to_be_empty()
    phone.keyboard.type("st\n")
    expect(phone.message).not_to_be_empty()


def test_the_finished_game_shows_why_a_repeated_letter_scored_once(phone):
    phone.start(secret="float")
    phone.play("balsa")
    phone.expect_counts(1, 0, 2, 3)
    phone.tile(1, 5).click()
    phone.play("float")
    for place, colour in enumerate(["grey", "yellow", "yellow", "grey", "grey"], 1):
        expect_colour(phone.tile(1, place), colour)
    phone.page.get_by_role("switch", name="Show true colours").uncheck()
    expect_colour(phone.tile(1, 5), "green")
    expect_colour(phone.tile(1, 2), None)
    expect_colour(phone.tile(2, 1), "green")
    phone.page.get_by_role("switch", name="Show true colours").check()
    expect(phone.tile(1, 5)).to_have_accessible_name("A, grey")


def test_guesses_and_notes_work_without_javascript(new_device):
    plain = new_device(java_script_enabled=False)
    plain.page.goto("/")
    plain.page.locator('[data-game="word-code"] [data-action="new"]').click()
    plain.page.get_by_label("Your guess").fill("stare")
    rig(plain.page.url, "plant")
    plain.page.get_by_role("button", name="Guess", exact=True).click()
    plain.expect_counts(1, 1, 1, 3)
    plain.tile(1, 3).click()
    expect_colour(plain.tile(1, 3), "green")
    plain.page.get_by_label("Your guess").fill("horde")
    plain.keyboard.press("Enter")
    plain.row(2).locator('[data-count="grey"]').click()
    expect(plain.row(2).locator('[data-tile][data-colour="grey"]')).to_have_count(5)


def test_notes_cycle_with_only_dark_ones_on_the_keys_and_appearance_changes_and_is_kept(phone):
    phone.start(played=["stare", "store"])
    for note, key in [("green", None), ("yellow", None), ("grey", "grey"), (None, None)]:
        phone.tile(1, 1).click()
        expect_colour(phone.tile(1, 1), note)
        expect_colour(phone.key("s"), key)
        expect_colour(phone.tile(2, 1), None)

    square = phone.row(1).locator('[data-count="green"]')
    for name, value in [("theme", "dark"), ("palette", "colour-blind")]:
        before = square.evaluate("e => getComputedStyle(e).backgroundColor")
        phone.page.get_by_role("button", name="Menu").click()
        with phone.page.expect_response("**/settings/"):
            phone.page.locator(f'[name="{name}"][value="{value}"]').check()
        expect(square).not_to_have_css("background-color", before)
        phone.page.reload()
        expect(square).not_to_have_css("background-color", before)
