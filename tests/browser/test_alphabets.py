import json
import unicodedata

import pytest
from playwright.sync_api import expect

from games.engine.alphabets import known, languages, named
from tests.browser.device import expect_colour
from tests.playing import make_dictionary, make_foreign

NARROW = {"width": 320, "height": 568}
FOLD_AND_SHOW = """async ([alphabets, texts]) => {
    const { alphabetOf } = await import("/static/js/alphabet.js");
    return alphabets.map((alphabet) => {
        const { fold, show } = alphabetOf({ dataset: { alphabet } });
        const letters = [...JSON.parse(alphabet).letters];
        const faces = letters.map((letter) => show(letter, false) + show(letter, true));
        return [texts.map(fold).join("\\n"), faces.join("")];
    });
}"""


@pytest.fixture
def speaker(new_device):
    def of(language, secret, **options):
        make_foreign(language)
        device = new_device(locale=language, **options)
        device.start(secret=secret)
        return device

    return of


def press(device, *keys):
    """Keys as another layout sends them: a character, or a character and its place."""
    for key in keys:
        char, _, code = key.partition(" ")
        device.page.locator("#word").dispatch_event("keydown", {"key": char, "code": code})


def test_the_browser_folds_and_shows_every_character_as_the_server_does(phone):
    every = list({known(code) for code in languages.codes()} | {named("german")})
    blocks = [
        *range(0x20, 0x700),
        *range(0x1E00, 0x2200),
        *range(0xFB00, 0xFB50),
        *range(0xFF21, 0xFF5B),
    ]
    texts = [char for char in map(chr, blocks) if unicodedata.category(char) != "Cn"]
    texts += ["krĳg", "ΛΟΓΟΣ", "İSTANBUL ILIK", "ha\u030alla", "шёл", "שׁוּלְחָן", "GROẞE"]
    phone.page.goto("/")
    tables = [json.dumps(alphabet.for_browser()) for alphabet in every]
    found = phone.page.evaluate(FOLD_AND_SHOW, [tables, texts])
    for alphabet, (folded, faces) in zip(every, found, strict=True):
        assert folded.split("\n") == [alphabet.fold(text) for text in texts]
        assert faces == "".join(alphabet.show(letter * 2) for letter in alphabet.letters)


def test_a_ligature_types_both_its_letters(new_device):
    make_dictionary("nl", "Nederlands", answers=["krijg"])
    phone = new_device(locale="nl")
    phone.start(secret="krijg")
    press(phone, *"krĳg", "Enter")
    expect(phone.board).to_have_attribute("data-status", "won")


def test_turkish_has_two_letters_i_and_english_on_a_turkish_browser_has_one(speaker, new_device):
    phone = speaker("tr", "kitap")
    press(phone, *"IıİiW")
    expect(phone.row(1)).to_have_text("IIİİ")
    expect(phone.message).to_have_text("W bu oyunun alfabesinde yok.")
    expect(phone.key("i")).to_have_text("İ")

    english = new_device(locale="tr")
    english.set_cookie("django_language", "en")
    english.start()
    press(english, *"IıİiW")
    expect(english.row(1)).to_have_text("IIIIW")


def test_a_key_of_another_script_types_the_letter_in_its_place_or_says_why_not(speaker):
    phone = speaker("ru", "книга")
    press(phone, "r KeyR", "Y KeyY", "[ BracketLeft", ", Comma", "ё Backquote", "7 Digit7")
    expect(phone.row(1)).to_have_text("КНХБЕ")
    phone.backspace(5)
    phone.keyboard.insert_text("r")
    expect(phone.message).to_contain_text("другая раскладка")
    phone.expect_rows()


def test_on_a_latin_board_only_the_places_that_qwerty_shares_are_certain(new_device):
    make_dictionary("sw", "Kiswahili", answers=["plant"], layout="azerty")
    phone = new_device(locale="sw")
    phone.start()
    press(phone, "к KeyR", "й KeyQ")
    expect(phone.message).to_contain_text("another alphabet")
    phone.expect_rows("r")


def test_the_ukrainian_apostrophe_is_not_blamed_on_the_keyboard(new_device):
    make_dictionary("sw", "Cyrillic", answers=["книга"], own_alphabet=known("uk").as_data())
    phone = new_device(locale="sw")  # It has no translation.
    phone.start(secret="книга")
    press(phone, "м KeyV", "\u02bc Backquote")
    expect(phone.message).to_have_text("\u02bc is not in this game’s alphabet.")


def test_a_hebrew_board_runs_from_the_right(speaker):
    phone = speaker("he", "שולחנ")

    def left_edges(*elements):
        return [element.bounding_box()["x"] for element in elements]

    press(phone, *"ןןןןנ")
    expect(phone.row(1)).to_have_text("ננננן")
    phone.backspace(5)
    press(phone, *"מדינה", "ArrowRight", "ArrowRight", "ArrowLeft")
    expect(phone.tile(1, 5)).to_contain_class("chosen")
    press(phone, "Enter", *"ילדים", "Enter")
    phone.expect_counts(2, 0, 1, 4)
    along = left_edges(phone.tile(1, 1), phone.tile(1, 5), phone.row(1).locator(".counts"))
    assert along == sorted(along, reverse=True)
    keys = left_edges(*map(phone.key, ["backspace", "ז", "ת", "enter"]))
    assert keys == sorted(keys)

    phone.tile(2, 5).click(button="right")
    for marked in (phone.tile(1, 1), phone.key("מ")):
        expect_colour(marked, "grey")
    phone.tile(1, 1).focus()
    phone.keyboard.press("ArrowLeft")
    expect(phone.tile(1, 2)).to_be_focused()
    assert phone.axe() == []


@pytest.mark.parametrize(
    ("language", "secret"), [("sk", "kniha"), ("ru", "книга"), ("sv", "björnens"), ("sv", "räv")]
)
def test_the_largest_alphabets_and_every_length_fit_a_narrow_screen(speaker, language, secret):
    phone = speaker(language, secret, viewport=NARROW)
    for letter in secret[1:] + secret[0]:
        phone.key(letter).click()
    expect(phone.row(1)).to_have_text((secret[1:] + secret[0]).upper())
    boxes = phone.page.locator("[data-key], [data-row] > *").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    assert all(box["left"] >= 0 and box["right"] <= 320 and box["bottom"] <= 568 for box in boxes)
    assert min(box["width"] for box in boxes) >= 21
    assert phone.page.locator(".stage").evaluate("(s) => s.scrollHeight <= s.clientHeight")
