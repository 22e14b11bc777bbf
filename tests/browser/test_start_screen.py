from playwright.sync_api import expect

from games.models import Dictionary

NAMES = """de Deutsch, es Español, fr Français, it Italiano, nl Nederlands, pt Português,
    sv Svenska, da Dansk, nb Norsk bokmål, pl Polski, cs Čeština, tr Türkçe, ru Русский,
    uk Українська, el Ελληνικά"""


def expect_all_in_sight(phone):
    phone.page.goto("/")
    for way in phone.page.locator("[data-action], .ways a, #language").all():
        expect(way).to_be_in_viewport(ratio=1)


def test_every_way_to_play_is_in_sight_and_levels_say_what_they_mean(phone):
    Dictionary.objects.bulk_create(
        Dictionary(language=code, name=name, is_active=True)
        for code, name in (each.split(maxsplit=1) for each in NAMES.split(","))
    )
    expect_all_in_sight(phone)
    expect(phone.page.locator("#language option")).to_have_count(16)
    for card in phone.page.locator("[data-game]").all():
        for level, meaning in [("Easy", "no repeated letter"), ("Hard", "must fit")]:
            card.get_by_label(level).check()
            expect(card.locator(".level-note:visible")).to_contain_text(meaning)

    for kind in ("word-code", "secret-word"):
        phone.press_play(kind)
        phone.play("stare")
    expect_all_in_sight(phone)
    expect(phone.page.locator("[data-action]").first).to_have_attribute("data-action", "continue")
    assert phone.axe() == []
