"""A request with no answer may yet arrive, so what the screen says of it must hold either way."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.network import Network

GIVEN_UP = "No connection. You have given up, and that will be sent."
NO_CONNECTION = "No connection. Try again in a moment."


def give_up(phone):
    phone.page.get_by_role("button", name="Menu").click()
    phone.page.locator('[popovertarget="give-up"].danger').click()
    phone.page.locator('[data-action="give-up"]').click()


def stall(network, action):
    network.fate = "stalled"
    action()
    network.until_stalled()
    network.time_out()


def open_assistants(phone):
    phone.play("stare")
    expect(phone.page.locator('[data-tool="undo"][aria-disabled]')).to_be_attached()
    phone.page.get_by_role("button", name="Notebook").click()
    phone.page.get_by_text("Assistants", exact=True).click()
    return phone.page.locator('[value="check-notes"]')


def test_a_give_up_shown_as_failed_never_beats_the_winning_word(phone):
    network = Network(phone)
    phone.start()
    stall(network, lambda: give_up(phone))
    expect(phone.message).to_have_text(NO_CONNECTION)
    phone.keyboard.type("plant\n")
    network.deliver_late()
    network.mend()
    expect(phone.board).to_have_attribute("data-status", "won")


def test_a_give_up_that_has_left_holds_and_takes_no_more_words(phone):
    network = Network(phone, "**/give-up/")
    phone.start()
    stall(network, lambda: give_up(phone))
    expect(phone.message).to_have_text(GIVEN_UP)
    phone.keyboard.type("plant\n")
    phone.expect_rows("")
    network.fate = "answered"
    phone.page.reload()
    expect(phone.board).to_have_attribute("data-status", "given-up")


@pytest.mark.parametrize(
    ("pattern", "said", "status"),
    [("**/games/**", NO_CONNECTION, "playing"), ("**/games/new/", GIVEN_UP, "given-up")],
)
def test_so_it_is_with_giving_up_to_start_anew(phone, pattern, said, status):
    network = Network(phone, pattern)
    game = phone.start(played=["stare"])
    phone.page.goto(f"{game.get_absolute_url()}start-anew/")
    stall(network, phone.page.get_by_role("button", name="Give up and start anew").click)
    expect(phone.page.get_by_role("alert")).to_have_text(said)
    network.deliver_late()
    assert Game.objects.get(pk=game.pk).status == status


def test_an_assistant_with_no_answer_stays_on_and_cannot_undo_a_later_choice(phone):
    network = Network(phone, "**/assistants/")
    phone.start()
    switch = open_assistants(phone)
    stall(network, switch.check)
    expect(phone.page.locator("#notebook")).to_contain_text("Your choice is kept")
    expect(switch).to_be_checked()
    late, network.fate = network.stalled[:1], "refused"
    switch.uncheck()
    network.mend()
    expect(phone.page.locator("#notebook")).not_to_contain_text("No connection")
    network.stalled = late
    network.deliver_late()
    assert Game.objects.values_list("assistants", "assisted").get() == ([], False)


@pytest.mark.parametrize(("word", "assisted"), [("store", True), ("plant", False)])
def test_offline_a_switch_waits_in_view_and_spoils_no_win(phone, word, assisted):
    phone.start()
    switch = open_assistants(phone)
    phone.context.set_offline(True)
    switch.check()
    expect(phone.page.locator("#notebook").get_by_role("alert")).to_be_in_viewport()
    expect(switch).to_be_checked()
    phone.keyboard.type(f"{word}\n")
    phone.context.set_offline(False)
    expect(phone.row(2)).to_have_attribute("data-word", word)
    phone.settle()
    expect(phone.message).to_be_empty()
    assert Game.objects.get().assisted == assisted


@pytest.mark.parametrize(("name", "then"), [("Hint", "Not now"), ("Notebook", "Compare")])
def test_offline_a_sheet_says_why_it_is_blank(phone, name, then):
    phone.start()
    with phone.page.expect_response("**/played.css"):
        phone.keyboard.type("s")
    phone.page.wait_for_load_state("networkidle")
    phone.context.set_offline(True)
    phone.page.get_by_role("button", name=name).click()
    sheet = phone.page.get_by_role("dialog", name=name)
    expect(sheet.get_by_text(NO_CONNECTION)).to_be_in_viewport()
    phone.context.set_offline(False)
    expect(sheet.get_by_role("button", name=then)).to_be_visible()
    expect(sheet).not_to_contain_text("No connection")
