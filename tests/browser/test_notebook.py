import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.device import expect_colour
from tests.playing import stored

NONE = [""] * 5
A_TO_O = "Row 2 has O where row 1 has A. Green goes from 1 to 0, and yellow stays at 1."


@pytest.fixture
def game(phone):
    return phone.start(played=["stare", "store"])


def open_notebook(phone):
    phone.page.get_by_role("button", name="Notebook").click()
    expect(phone.page.locator('[data-tool="undo"][aria-disabled]')).to_be_visible()
    return lambda name: phone.page.get_by_role("button", name=name, exact=True).click()


def notes(phone, game):
    phone.settle()
    return [colours for _, colours in stored(game)]


def test_clearing_a_row_or_everything_can_be_undone(phone, game):
    phone.tile(1, 1).click()
    phone.tile(2, 2).click(click_count=2)
    first, second = ["green", "", "", "", ""], ["", "yellow", "", "", ""]
    use = open_notebook(phone)
    use("Clear row")
    phone.tile(1, 4).click()
    assert notes(phone, game) == [NONE, second]
    use("Clear all")
    assert notes(phone, game) == [NONE, NONE]
    use("Undo")
    use("Undo")
    assert notes(phone, game) == [first, second]
    use("Undo")
    expect_colour(phone.tile(2, 2), "green")


def test_one_gesture_gives_a_letter_the_same_note_in_every_row(phone, game):
    phone.tile(1, 1).click(button="right")
    phone.tile(1, 2).click(click_count=2)
    phone.tile(1, 2).press("Shift+Space")
    phone.tile(2, 5).hover()
    phone.page.mouse.down()
    expect_colour(phone.tile(1, 5), "grey")
    phone.page.mouse.up()
    assert notes(phone, game) == [["grey", "yellow", "", "", "grey"]] * 2


def hold(phone, tile):
    tile.hover()
    phone.page.mouse.down()
    expect(phone.page.locator(".lit, [data-colour].tile").first).to_be_visible()
    phone.page.mouse.up()


def test_comparing_shows_what_changed_and_any_press_picks_a_row_and_sets_no_note(phone, game):
    use, tile = open_notebook(phone), phone.tile(1, 1)
    for press in (
        lambda: hold(phone, tile),
        lambda: tile.click(button="right"),
        lambda: tile.press("Shift+Space"),
    ):
        use("Compare")
        press()
        phone.tile(2, 1).click()
        assert notes(phone, game) == [NONE, NONE]
        expect(phone.page.locator("[data-readout]")).to_have_text(A_TO_O)
        use("Compare")
        expect(phone.page.locator("[data-readout]")).to_be_empty()

    use("Compare")
    phone.tile(2, 1).click()
    phone.tile(1, 1).click()
    expect(phone.page.locator("[data-readout]")).to_have_text(A_TO_O)
    expect(phone.page.locator(".lit")).to_have_text(["A", "O"])
    assert phone.axe() == []
    phone.keyboard.press("Escape")
    expect(phone.page.locator(".lit")).to_have_count(0)
    assert notes(phone, game) == [NONE, NONE]
    assert not Game.objects.get().assisted


def test_comparing_has_a_sentence_for_each_kind_of_change(phone, english):
    english.words.create(text="tears", spelling="tears")
    phone.start(played=["stare", "trace", "fumes", "giant", "taste", "horde", "tears"])
    open_notebook(phone)("Compare")
    said = {
        (1, 2): "Row 2 has T, R and C where row 1 has S, T and R. "
        "Green stays at 1, and yellow at 1.",
        (3, 4): "Rows 3 and 4 share no letter. Green goes from 0 to 3, and yellow stays at 0.",
        (5, 6): "Row 6 has H, O, R and D where row 5 has T, A, S and T. "
        "Yellow goes from 2 to 0, and green stays at 0.",
        (1, 7): "Row 7 has the letters of row 1 in another order. "
        "Green stays at 1, and yellow at 1.",
        (4, 5): "Row 5 has T, A, S, T and E where row 4 has G, I, A, N and T. "
        "Green goes from 3 to 0, and yellow from 0 to 2.",
    }
    for rows, sentences in said.items():
        for row in rows:
            phone.tile(row, 1).click()
        expect(phone.page.locator("[data-readout]")).to_have_text(sentences)


def test_notes_written_together_are_one_undo_that_outlasts_a_reload_but_not_the_game(phone, game):
    phone.tile(1, 1).click(click_count=2)
    pairs = [["1.1", "none"], ["1.3", "green"], ["2.2", "yellow"], ["9.1", "grey"]]
    write = "async (pairs) => (await import('/static/js/board/notes.js')).writeNotes(pairs)"
    phone.page.evaluate(write, pairs)
    assert notes(phone, game) == [["", "", "green", "", ""], ["", "yellow", "", "", ""]]
    phone.page.reload()
    open_notebook(phone)("Undo")
    assert notes(phone, game) == [["yellow", "", "", "", ""], NONE]

    kept = "Object.keys(localStorage).filter((key) => key.startsWith('undo:')).length"
    assert phone.page.evaluate(kept) == 1
    phone.play("plant")
    assert phone.page.evaluate(kept) == 0


def test_the_notebook_opens_before_the_first_row(phone):
    phone.start()
    open_notebook(phone)
    phone.page.get_by_text("Assistants", exact=True).click()
    phone.page.locator('[value="darken"]').check()
    phone.play("horde")
    expect_colour(phone.tile(1, 1), "grey")
    expect(phone.page.locator('[value="darken"]')).to_be_checked()
    expect(phone.page.locator("#tags")).not_to_contain_text("Assisted")


def test_the_assistants_warn_first_and_then_help(phone, game):
    open_notebook(phone)
    phone.page.get_by_text("Assistants", exact=True).click()
    expect(phone.page.get_by_text("it will not count for your record")).to_be_in_viewport()
    for switch in phone.page.locator("#notebook").get_by_role("switch").all():
        switch.check()
    expect(phone.page.locator("#tags")).to_contain_text("Assisted")
    phone.settle()
    phone.page.reload()

    phone.play("horde")
    expect_colour(phone.key("h"), "grey")
    phone.tile(2, 1).click()
    expect(phone.page.locator("[data-disagrees]")).to_have_attribute("data-word", "store")
    tip = phone.page.locator("#tip")
    expect(tip).to_have_text("STORE has 0 green, but you have noted 1.")
    release = phone.hold_requests("**/notes/")
    phone.tile(2, 1).click()  # Yellow agrees, and the server has not heard of it.
    expect(tip).to_be_empty()
    release()
    phone.keyboard.type("fumes")
    expect(phone.message).to_have_text("FUMES cannot be the secret: see rows 1, 2, 3.")
    expect(phone.page.locator(".misfit")).to_have_count(3)
    phone.keyboard.press("Enter")
    phone.expect_counts(4, 0, 0, 5)
    expect(phone.page.locator(".misfit")).to_have_count(0)


def test_a_stale_tab_learns_which_assistants_are_on(phone, game):
    open_notebook(phone)
    phone.page.get_by_text("Assistants", exact=True).click()
    Game.objects.update(assistants=["darken"], assisted=True)
    phone.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(phone.page.locator('[value="darken"]')).to_be_checked()
    phone.page.locator('[value="check-notes"]').check()
    phone.settle()
    assert Game.objects.get().assistants == ["check-notes", "darken"]
