"""After Enter a word waits, is sent by itself, and can be taken back until it has been sent."""

import random

import pytest
from playwright.sync_api import expect

from games.models import Game, Status
from tests.accounts.people import member
from tests.browser.device import expect_colour
from tests.browser.network import FATES, Network
from tests.browser.test_accounts import press
from tests.playing import MISSES, stored
from tests.repeats import more_when_full


@pytest.fixture
def network(phone):
    return Network(phone)


def played(game):
    return [word for word, _ in stored(game)]


def waiting(device):
    return device.page.locator(".row.waiting")


def test_behind_a_stalled_word_keys_act_where_the_cursor_is(phone, network):
    game = phone.start()
    network.fate = "stalled"
    phone.keyboard.type("fumes\ncrank\nqui")
    network.until_stalled()
    network.time_out()
    expect(phone.message).to_contain_text("Your word is waiting")
    phone.keyboard.type("ck")
    phone.expect_rows("fumes", "crank", "quick")
    expect(waiting(phone)).to_have_count(2)

    phone.backspace(6)
    phone.expect_rows("fumes", "cran")
    phone.backspace(5)
    expect(phone.message).to_have_text("That word may have arrived, so it cannot be taken back.")
    phone.expect_rows("fumes")
    network.mend()
    phone.play("giant")
    assert played(game) == ["fumes", "giant"]


@pytest.mark.parametrize("with_a_note", [True, False])
def test_offline_a_word_waits_and_is_sent_by_itself(phone, with_a_note):
    game = phone.start()
    phone.play("stare")
    phone.context.set_offline(True)
    if with_a_note:
        phone.tile(1, 1).click(click_count=3)
        expect(phone.message).to_contain_text("Your notes are kept")
        expect_colour(phone.key("s"), "grey")
    phone.keyboard.type("store\nho")
    expect(phone.message).to_contain_text("Backspace takes it back")
    expect(waiting(phone)).to_have_attribute("data-row", "2")
    if with_a_note:
        assert phone.axe() == []

    phone.context.set_offline(False)
    phone.expect_counts(2, 0, 1, 4)
    expect(phone.message).to_be_empty()
    phone.expect_letters(3, "ho")
    assert stored(game)[0][1][0] == ("grey" if with_a_note else "")


def test_a_word_taken_back_is_played_by_no_reload_and_no_other_tab(phone):
    game = phone.start()
    other = phone.new_tab()
    phone.context.set_offline(True)
    phone.keyboard.type("store\n")
    expect(waiting(other)).to_have_count(1)
    phone.backspace()
    phone.keyboard.type("e")
    expect(waiting(other)).to_have_count(0)
    phone.context.set_offline(False)
    expect(phone.message).to_be_empty()
    phone.page.reload()
    for tab in (phone, other):
        tab.expect_rows("store")
        tab.settle()
    assert stored(game) == []


def test_a_waiting_word_is_sent_from_the_next_page_and_a_refusal_is_kept_for_the_board(phone):
    game = phone.start()
    phone.context.set_offline(True)
    phone.keyboard.type("stare\nstorx\n")
    expect(waiting(phone)).to_have_count(2)
    phone.page.goto("about:blank")
    phone.context.set_offline(False)
    with phone.page.expect_response(lambda response: response.status == 422):
        phone.page.goto("/rules/")
    phone.page.goto(game.get_absolute_url())
    expect(phone.message).to_have_text("STORX is not in the dictionary.")
    phone.expect_rows("stare", "storx")


def test_a_guess_with_a_lost_reply_counts_once_and_waiting_words_outlast_a_reload(phone, network):
    game = phone.start()
    network.fate = "lost"
    phone.keyboard.type("stare\n")
    expect(phone.message).to_contain_text("No connection")
    phone.keyboard.type("store\n")
    network.mend()
    phone.expect_counts(2, 0, 1, 4)
    expect(phone.message).to_be_empty()
    assert played(game) == ["stare", "store"]

    network.fate = "refused"
    phone.keyboard.type("horde\nfumes\ncra")
    phone.page.reload()
    expect(waiting(phone)).to_have_count(2)
    network.mend()
    phone.expect_counts(4, 0, 0, 5)
    phone.expect_letters(5, "cra")


def test_a_proxys_page_is_not_taken_for_an_answer(phone):
    phone.start()
    for status, word in [(200, "stare"), (404, "store"), (502, "horde")]:
        phone.page.route(
            "**/games/*/", lambda route, _, code=status: route.fulfill(status=code, body="Sign in")
        )
        phone.keyboard.type(f"{word}\n")
        expect(phone.message).to_contain_text("No connection")
        phone.page.unroute("**/games/*/")
        phone.keyboard.press("Enter")
        expect(phone.page.locator(f'[data-word="{word}"]')).to_be_visible()
        expect(phone.message).to_be_empty()


@pytest.mark.parametrize("seed", more_when_full(range(2)))
def test_whatever_the_connection_does_the_game_is_what_the_player_saw(phone, network, seed):
    chance = random.Random(seed)
    game = phone.start(played=["stare"])
    meant, draft, word, notes = ["stare"], "", "", [0] * 5
    unplayed = iter(chance.sample(MISSES, 8))

    for _ in range(30):
        [action] = chance.choices(
            ["type", "backspace", "note", "fate", "offline", "wait", "late", "reload"],
            [6, 4, 2, 4, 1, 2, 1, 1],
        )
        if action == "type" and (word := word or next(unplayed, "")):
            more = word[len(draft) : chance.choice([3, 5, 5, 5])]
            draft += more
            phone.keyboard.type(more)
            if draft == word:
                phone.keyboard.press("Enter")
                meant, draft, word = [*meant, word], "", ""
        elif action == "backspace":
            phone.backspace()
            if draft:
                draft = draft[:-1]
            elif not phone.tile(len(meant), 5).text_content():
                assert (len(meant), meant[-1]) not in network.words
                word = meant.pop()
                draft = word[:-1]
        elif action == "note":
            place = chance.randrange(5)
            phone.tile(1, place + 1).dispatch_event("click")
            notes[place] += 1
        elif action == "fate":
            network.fate = chance.choice(FATES)
            phone.context.set_offline(False)
        elif action == "offline":
            network.fate = "refused"
            phone.context.set_offline(True)
        elif action == "wait":
            network.time_out()
        elif action == "late" and network.stalled:
            phone.context.set_offline(False)
            network.deliver_late()
        elif action == "reload":
            phone.context.set_offline(False)
            phone.page.reload()
        phone.expect_rows(*meant, draft)
        assert "elsewhere" not in phone.message.text_content()

    network.mend()
    expect(waiting(phone)).to_have_count(0)
    expect(phone.message).not_to_contain_text("No connection")
    network.deliver_late()
    phone.expect_rows(*meant, draft)
    assert played(game) == meant
    assert stored(game)[0][1] == [("", "green", "yellow", "grey")[taps % 4] for taps in notes]


def test_a_theme_and_palette_chosen_offline_are_saved_on_return(phone):
    phone.page.goto("/settings/")
    phone.context.set_offline(True)
    phone.page.get_by_label("Dark").check()
    phone.page.get_by_label("Colour-blind").check()
    phone.page.goto("about:blank")
    phone.context.set_offline(False)
    with phone.page.expect_response("**/settings/"):
        phone.page.goto("/")
    expect(phone.page.locator("html")).to_have_attribute("data-theme", "dark")
    served = phone.page.request.get("/").text()
    assert 'data-theme="dark"' in served
    assert 'data-palette="colour-blind"' in served


def test_play_and_give_up_say_that_there_is_no_connection_and_work_later(phone):
    phone.page.goto("/")
    play = phone.page.locator('[data-game="word-code"] [data-action="new"]')
    phone.context.set_offline(True)
    play.click()
    expect(phone.page.get_by_role("alert")).to_contain_text("No connection")
    phone.context.set_offline(False)
    play.click()
    expect(phone.page.locator("#word")).to_be_focused()

    def give_up():
        phone.page.get_by_role("button", name="Menu").click()
        phone.page.locator('[popovertarget="give-up"].danger').click()
        expect(phone.board).to_have_attribute("data-status", "playing")
        phone.page.locator('[data-action="give-up"]').click()

    phone.context.set_offline(True)
    give_up()
    expect(phone.message).to_contain_text("No connection")
    phone.context.set_offline(False)
    expect(phone.message).to_be_empty()
    assert Game.objects.get().status == Status.PLAYING
    give_up()
    expect(phone.board).to_have_attribute("data-status", "given-up")
    expect(phone.page.locator("[data-secret]")).to_be_visible()


def test_the_notebook_works_offline_without_having_been_opened(phone):
    phone.start()
    with phone.page.expect_response("**/notebook.js"):
        phone.play("stare")
    expect(phone.page.locator('[data-tool="undo"][aria-disabled]')).to_be_attached()
    phone.context.set_offline(True)
    phone.tile(1, 1).click()
    phone.page.get_by_role("button", name="Notebook").click()
    phone.page.get_by_role("button", name="Undo").click()
    expect_colour(phone.tile(1, 1), "")


def test_a_panel_that_could_not_load_does_so_when_the_connection_is_back(phone):
    phone.start()
    phone.context.set_offline(True)
    phone.page.get_by_role("button", name="Hint").click()
    expect(phone.message).to_have_text("No connection. Try again in a moment.")
    phone.context.set_offline(False)
    expect(phone.page.get_by_role("button", name="Not now")).to_be_visible()
    expect(phone.message).to_be_empty()


def test_the_fit_assistant_says_when_it_has_not_checked(phone, network):
    phone.start(played=["stare"])
    Game.objects.update(assistants=["check-fit"], assisted=True)
    phone.page.reload()
    for fate, said in [("refused", "has not been checked"), ("stalled", "Still checking")]:
        network.fate = fate
        phone.keyboard.type("fumes")
        expect(phone.message).to_contain_text(said)
        network.mend()
        expect(phone.message).to_have_text("FUMES cannot be the secret: see row 1.")
        phone.backspace(5)


@pytest.mark.parametrize("reloading", [False, True])
def test_a_hint_whose_reply_was_lost_is_the_one_shown_next(phone, network, reloading):
    phone.start(played=["stare", "store"])
    phone.page.get_by_role("button", name="Hint").click()
    panel = phone.page.locator("#hints")
    expect(panel.get_by_role("button", name="Not now")).to_be_visible()
    network.fate = "lost"
    panel.get_by_role("button", name="Show a hint").click()
    expect(panel).to_contain_text("Your hint will be shown")
    expect(panel.get_by_role("button", name="Not now")).to_be_hidden()
    assert Game.objects.get().assisted
    network.mend()
    expect(panel.locator("[data-look]")).to_be_visible()

    network.fate = "lost"
    panel.get_by_role("button", name="Show me").click()
    expect(panel).to_contain_text("Your hint will be shown")
    told = Game.objects.get().hinted
    assert told
    if reloading:
        phone.page.reload()
        phone.page.get_by_role("button", name="Hint").click()
    network.mend()
    expect(panel.locator("[data-fact]")).to_contain_text("A is third.")
    assert Game.objects.get().hinted == told


def leave_a_winning_word_waiting(phone):
    game = phone.start(played=["stare"])
    phone.context.set_offline(True)
    phone.tile(1, 1).click()
    phone.keyboard.type("plant\n")
    expect(waiting(phone)).to_have_count(1)
    phone.page.goto("about:blank")
    phone.context.set_offline(False)
    return game


@pytest.mark.parametrize("path", ["/", "/stats/"])
def test_a_page_that_sends_waiting_words_then_shows_their_result(phone, path):
    leave_a_winning_word_waiting(phone)
    phone.page.goto(path, wait_until="commit")
    expect(phone.page.locator('[data-record="2"]')).to_be_visible()
    expect(phone.page.locator('[data-action="continue"]')).to_have_count(0)


@pytest.mark.parametrize("path", ["/accounts/", "/accounts/logout/"])
def test_signing_out_says_when_it_cannot_and_first_sends_what_waits(phone, path):
    phone.become(member())
    game = leave_a_winning_word_waiting(phone)
    phone.page.route("**/games/**", lambda route: route.abort())
    phone.page.goto(path)
    press(phone, "Sign out")
    expect(phone.page.get_by_role("alert")).to_contain_text("you may still be signed in")
    phone.page.unroute("**/games/**")
    press(phone, "Sign out")
    expect(phone.page.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    assert stored(game) == [("stare", ["green", "", "", "", ""]), ("plant", [""] * 5)]
    assert phone.page.evaluate("Object.keys(localStorage)") == []


def test_leaving_a_groups_computer_waits_for_the_connection_too(phone):
    game = leave_a_winning_word_waiting(phone)
    phone.page.route("**/games/**", lambda route: route.abort())
    phone.page.goto("/groups/new/")
    phone.page.get_by_label("Name of the group").fill("Owls")
    phone.page.get_by_label("Your nickname").fill("Teacher")
    phone.page.locator("main form").evaluate("(form) => form.submit()")
    phone.page.goto(phone.page.locator("[data-group-link]").input_value())
    press(phone, "Leave this computer")
    expect(phone.page.get_by_role("alert")).to_contain_text("you may still be signed in")
    phone.page.unroute("**/games/**")
    press(phone, "Leave this computer")
    expect(phone.page.get_by_text("You are a host on this browser only.")).to_be_visible()
    assert played(game) == ["stare", "plant"]
    press(phone, "Leave this computer")
    expect(phone.page.get_by_text("This browser has forgotten you.")).to_be_visible()
