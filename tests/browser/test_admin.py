import pytest
from playwright.sync_api import expect

from games.dictionaries import editions, unknown_words
from games.models import Word
from tests.browser.device import DESKTOP
from tests.dictionaries.editing import DICTIONARIES, REFUSED, WORDS, Staff, make_editor, roles
from tests.playing import FOREIGN_WORDS, make_dictionary

NARROW = {"width": 320, "height": 640}


@pytest.fixture
def sign_in(new_device):
    def device_of_an_editor(**options):
        device = new_device(**options)
        device.become(Staff(make_editor()))
        return device

    return device_of_an_editor


def expect_sound(device):
    assert device.axe() == []
    assert device.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def expect_sound_on_both_screens(device):
    for viewport, scheme in [(DESKTOP, "dark"), (NARROW, "light")]:
        device.page.set_viewport_size(viewport)
        device.page.emulate_media(color_scheme=scheme)
        expect_sound(device)


def test_an_editor_previews_and_imports_a_file(sign_in, english):
    device = sign_in(viewport=NARROW)
    page = device.page
    page.goto(DICTIONARIES)
    page.get_by_role("link", name="Import").click()
    expect_sound_on_both_screens(device)
    content = b"word\nzebra\ncat\n" + b"x" * 200
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_label("Add answers").check()
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("[data-count]")).to_have_text(["1", "0", "0", "0", "2"])
    expect_sound_on_both_screens(device)
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".messagelist")).to_contain_text("1 added")
    assert roles(english)["zebra"] == "answer"


def test_an_editor_accepts_a_refused_guess_on_a_phone(sign_in, english):
    unknown_words.count(language="en", word="zebra")
    device = sign_in(viewport=NARROW)
    page = device.page
    for address in ("/admin/", f"{WORDS}?q=plant", REFUSED):
        page.goto(address)
        expect_sound(device)
    accept = page.get_by_role("button", name="Accept zebra")
    expect(accept).to_be_in_viewport(ratio=1)
    accept.click()
    expect(page.locator(".messagelist")).to_contain_text("Accepted ZEBRA")
    assert roles(english)["zebra"] == "guess"


def test_an_editor_removes_every_word_that_a_search_finds(sign_in, english):
    letters = "abcdefghijk"
    texts = [f"zzz{first}{second}" for first in letters for second in letters]
    Word.objects.bulk_create(Word(dictionary=english, text=text, spelling=text) for text in texts)
    page = sign_in(viewport=DESKTOP).page
    page.goto(f"{WORDS}?q=zzz")
    page.locator("#action-toggle").check()
    page.get_by_role("button", name="Select all 121 words").click()
    page.get_by_label("Action:").select_option(label="Remove")
    page.get_by_role("button", name="Go", exact=True).click()
    page.get_by_role("button", name="Yes, change them").click()
    expect(page.locator(".messagelist")).to_contain_text("Set 121 words")
    assert sorted(text for text, role in roles(english).items() if role == "removed") == texts


def test_an_editor_chooses_the_column_on_a_phone(sign_in, english):
    device = sign_in(viewport=NARROW)
    page = device.page
    page.goto(f"{DICTIONARIES}{english.pk}/import/")
    content = b"Answers,Accepted words,A long note\nzebra,aback,12345678901234567890\nhouse,abbey,"
    file = {"name": "two.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".caution")).to_contain_text("could each hold the words")
    expect_sound(device)
    page.get_by_label("Words", exact=True).select_option(label="Column 1 “Answers”")
    page.get_by_role("button", name="Read it this way").click()
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".messagelist")).to_contain_text("2 added")
    assert {"zebra", "aback"} & set(roles(english)) == {"zebra"}


def test_an_editor_adds_hebrew_and_tries_its_keyboard(sign_in):
    device = sign_in(viewport=NARROW, color_scheme="dark")
    page = device.page
    page.goto(f"{DICTIONARIES}add/")
    page.get_by_label("Name").fill("עברית")
    page.get_by_label("Language").fill("he")
    page.get_by_role("button", name="Save", exact=True).click()
    content = FOREIGN_WORDS["he"].replace(" ", "\n").encode("cp1255")
    file = {"name": "he.txt", "mimeType": "text/plain", "buffer": content}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.wait_for_url("**/imports/*/")  # Until it has loaded: the keys show before they work.

    tiles = page.locator("[data-tile]")
    for key in ("ש", "ו", "ק", "backspace", "ל"):
        page.locator(f'[data-key="{key}"]').click()
    page.keyboard.type("jb")  # The keys that have the last two letters on a Hebrew computer.
    expect(tiles).to_have_text([*"שולחן"])
    assert tiles.first.bounding_box()["x"] > tiles.last.bounding_box()["x"]

    page.get_by_text("Adjust the alphabet", exact=True).click()
    expect_sound(device)
    page.get_by_label("Keyboard", exact=True).fill("אבגדהוזח\nטיכלמנסע\nפצקרשת")
    page.get_by_role("button", name="Preview this alphabet").click()
    expect(page.locator("[data-key]").first).to_have_text("א")
    page.get_by_label("so that people can play it").check()
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".messagelist")).to_contain_text("Switched on")
    assert editions.current("he").alphabet.key_rows[0] == "אבגדהוזח"


def test_an_editor_changes_an_alphabet_on_a_phone(sign_in):
    swedish = make_dictionary("sv", "Svenska", answers=["hälla", "björn"])
    device = sign_in(viewport=NARROW)
    page = device.page
    page.goto(f"{DICTIONARIES}{swedish.pk}/change/")
    page.get_by_role("link", name="Alphabet").click()
    page.get_by_role("link", name="Preview that alphabet").click()
    expect(page.locator(".caution")).to_contain_text("2 words folded differently")
    expect_sound(device)
    page.get_by_role("button", name="Change the alphabet").click()
    expect(page.locator(".messagelist")).to_contain_text("Changed the alphabet")
    assert set(roles(swedish)) == {"hälla", "björn"}
