import pytest
from playwright.sync_api import expect

from games.models import Deal, Dictionary, Player, Word
from games.puzzles import grades
from tests.browser.device import expect_colour
from tests.browser.test_offline import cut, traveller  # noqa: F401
from tests.browser.test_unanswered import give_up
from tests.puzzling import ROWS, WRONG, small_dictionary, stock, stock_ladder
from tests.webdrivers import eventually


@pytest.fixture(autouse=True)
def _puzzle_words(english):
    Word.objects.all().delete()
    Dictionary.objects.all().delete()
    small_dictionary()


def begin(phone, grade="medium"):
    phone.page.locator(f'[data-grade="{grade}"] [data-action="new"]').click()
    expect(phone.page.locator("#word")).to_be_focused()


def offer(phone, word, verdict):
    phone.backspace(5)
    phone.keyboard.type(f"{word}\n")
    expect(phone.message).to_have_text(verdict)


def walk_through(phone):
    expect(phone.page.get_by_text("Step 1 of 7")).to_be_visible()
    expect(phone.page.locator("[aria-current=step]")).to_contain_text("A and L are in the word.")
    expect(phone.page.locator(".row.lit")).to_have_count(2)
    expect(phone.page.locator(".tile.lit")).to_contain_text(["A"])
    expect_colour(phone.tile(1, 5), "grey")
    expect_colour(phone.tile(1, 3), "")
    phone.expect_letters(5, "")
    phone.page.get_by_role("button", name="Next", exact=True).click()
    for _ in range(6):
        phone.keyboard.press("ArrowRight")
    phone.expect_letters(5, "labor")
    expect_colour(phone.tile(1, 3), "green")


def test_a_puzzle_is_noted_hinted_missed_and_walked_through(new_device):
    phone = new_device(viewport={"width": 320, "height": 568})
    stock(count=2)
    phone.page.goto("/")
    phone.page.get_by_role("link", name="Puzzles").click()
    assert phone.axe() == []
    begin(phone)
    phone.page.get_by_role("button", name="Hint").click()
    for name in ("Show a hint", "Show me", "Note it", "Close"):
        phone.page.get_by_role("button", name=name).click()
    expect_colour(phone.key("w"), "grey")
    offer(phone, "bloom", "BLOOM does not fit row 2. 2 tries left.")
    expect(phone.page.locator(".wronged")).to_have_attribute("data-row", "2")
    assert phone.axe() == []
    offer(phone, "beach", "BEACH does not fit row 1. 1 try left.")
    offer(phone, "wench", "WENCH does not fit row 1.")
    assert phone.axe() == []
    walk_through(phone)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320

    phone.page.get_by_role("button", name="Next puzzle").click()
    expect(phone.board).to_have_attribute("data-status", "playing")
    phone.play("labor")
    expect(phone.page.locator("[data-clean]")).to_be_visible()
    phone.page.get_by_text("See the reasoning").click()
    walk_through(phone)


def test_a_rated_puzzle_and_a_run_each_lead_on_in_one_tap(new_device):
    phone = new_device(viewport={"width": 320, "height": 568})
    stock_ladder()

    def tap(action, tag):
        phone.page.locator(f'[data-action="{action}"]').click()
        expect(phone.page.locator('[data-status="playing"] #tags')).to_contain_text(tag)
        expect(phone.page.locator("#word")).to_be_focused()

    phone.page.goto("/puzzles/")
    tap("rated", "Rated")
    phone.play("labor")
    expect(phone.page.locator("[data-change]")).to_contain_text("+")
    assert phone.axe() == []
    tap("rated", "Rated")
    phone.page.goto("/puzzles/")
    tap("run", "Run, no. 1")
    offer(phone, "bloom", "BLOOM does not fit row 2. 2 tries left.")
    tap("skip", "Run, no. 2")
    expect(phone.page.locator('[data-action="skip"]')).to_have_count(0)
    phone.play("labor")
    tap("run", "Run, no. 3")


def test_twenty_are_kept_played_offline_and_counted_on_return(traveller):  # noqa: F811
    phone = traveller
    for grade in ("easy", "medium", "hard", "expert"):
        stock(grade, 8)
    phone.page.goto("/puzzles/")
    expect(phone.page.get_by_text("Kept on this device, to play offline: 20")).to_be_visible()
    cut(phone)
    phone.page.reload()
    begin(phone)
    expect(phone.page.locator("[data-word]")).to_have_count(len(ROWS))
    phone.tile(1, 3).click()
    offer(phone, "bloom", "BLOOM does not fit row 2. 2 tries left.")
    phone.page.get_by_role("link", name="Puzzles").click()
    expect(phone.page.locator('[data-grade="medium"] .choices')).to_have_text("ContinueAnother")
    assert phone.axe() == []
    phone.page.get_by_role("link", name="Continue").click()
    expect(phone.page.locator("#tries")).to_contain_text("2 tries left.")
    expect_colour(phone.tile(1, 3), "green")
    offer(phone, "zzzzz", "ZZZZZ does not fit row 1. 1 try left.")
    offer(phone, "labor", "")
    expect(phone.page.get_by_role("heading", name="Puzzle solved", exact=True)).to_be_visible()

    def next_one():
        phone.page.get_by_role("button", name="Next puzzle").click()
        expect(phone.board).to_have_attribute("data-status", "playing")
        expect(phone.board).to_have_attribute("data-say-offline", "")

    next_one()
    for word in WRONG:
        phone.backspace(5)
        phone.keyboard.type(f"{word}\n")
    walk_through(phone)
    next_one()
    for name in ("Menu", "Give up"):
        phone.page.get_by_role("button", name=name).click()
    phone.page.locator('[data-action="give-up"]').click()
    walk_through(phone)

    phone.page.get_by_role("link", name="Puzzles").click()
    expect(phone.page.get_by_text("Kept on this device, to play offline: 17")).to_be_visible()
    expect(phone.page.get_by_role("link", name="Continue")).to_have_count(0)

    phone.context.unroute_all(behavior="ignoreErrors")
    phone.page.goto("/stats/", wait_until="commit")
    expect(phone.page.locator('[data-grade="medium"]')).to_have_attribute("data-solved", "1")
    played = Deal.objects.filter(is_opened=True).values_list("game__status", "wrong_words")
    results = [("given-up", []), ("lost", WRONG), ("won", ["bloom", "zzzzz"])]
    eventually(lambda: sorted(played.all()) == results, "the results to arrive")
    assert grades.solved(Deal.objects.first().game.player_id)["medium"] == 1


def test_a_newcomer_who_plays_before_the_worker_is_ready_is_one_guest(new_device):
    phone = new_device(service_workers="allow")
    stock(count=2)
    phone.page.add_init_script(
        """const { ready } = navigator.serviceWorker;
        const late = new Promise((resolve) => (window.becomeReady = () => resolve(ready)));
        Object.defineProperty(navigator.serviceWorker, "ready", { value: late });"""
    )
    phone.page.goto("/puzzles/")
    release = phone.hold_requests("**/puzzles/new/")
    with phone.page.expect_request("**/puzzles/new/"):
        phone.page.locator('[data-grade="medium"] [data-action="new"]').click()
    phone.page.evaluate("becomeReady()")
    is_queued = "navigator.locks.query().then((locks) => locks.pending.length)"
    eventually(
        lambda: phone.page.evaluate(is_queued) or Player.objects.exists(), "the next request"
    )
    assert not Player.objects.exists()
    release()
    expect(phone.page.locator("#word")).to_be_focused()
    assert Player.objects.count() == 1


def test_a_kept_puzzle_rules_on_a_give_up_that_got_no_answer(traveller):  # noqa: F811
    phone = traveller
    stock(count=2)
    phone.page.goto("/puzzles/")
    begin(phone)
    expect(phone.board).to_have_attribute("data-say-offline", "")
    phone.context.route("**/give-up/", lambda route: route.abort())
    give_up(phone)
    walk_through(phone)
    eventually(Deal.objects.filter(game__status="given-up").exists, "the result to arrive")
