from playwright.sync_api import expect

from games.models import Dictionary, Game
from tests.groups.people import Person
from tests.rated import add_rated

NAMES = """de Deutsch, es Español, fr Français, it Italiano, nl Nederlands, pt Português,
    sv Svenska, da Dansk, nb Norsk bokmål, pl Polski, cs Čeština, tr Türkçe, ru Русский,
    uk Українська, el Ελληνικά"""


def expect_no_scrolling(phone):
    for language in ("el", "de", "en"):
        phone.set_cookie("django_language", language)
        phone.page.goto("/")
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert phone.page.evaluate(size) == [360, 640], language
    assert phone.axe() == []


def test_it_fits_a_phone_for_a_newcomer_and_for_a_player_with_much_under_way(phone):
    Dictionary.objects.bulk_create(
        Dictionary(language=code, name=name, is_active=True)
        for code, name in (each.split(maxsplit=1) for each in NAMES.split(","))
    )
    expect_no_scrolling(phone)

    ada = Person()
    for kind in ("word-code", "secret-word"):
        ada.win_in(3, kind)
        game = ada.play(["stare"], kind, level="easy")
    add_rated(game.player_id, [("counting", True)])
    for _ in range(3):
        host = Person()
        host.make("plant")
        ada.join(host, "Ada")
    phone.become(ada)
    expect_no_scrolling(phone)
    expect(phone.page.locator('[data-action="continue"]')).to_have_count(2)
    expect(phone.page.locator("[data-group]")).to_have_count(3)


def test_one_choice_of_level_serves_both_games_with_or_without_script(new_device):
    for has_script, kind in [(True, "secret-word"), (False, "word-code")]:
        page = new_device(java_script_enabled=has_script).page
        page.goto("/")
        page.get_by_label("Hard").check()
        expect(page.locator(".level-notes p:visible")).to_contain_text("must fit")
        page.click(f'[data-game="{kind}"] [data-action="new"]')
        page.wait_for_url("**/games/*/")
        assert Game.objects.get(kind=kind).level == "hard"
