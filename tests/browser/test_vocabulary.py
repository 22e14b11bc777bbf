from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Round
from games.models.groups import Help
from tests.browser.small_screens import NARROW
from tests.groups.people import Person, set_round

SMALLEST_LETTER = """() => Math.min(...[...document.querySelectorAll("[data-tile]")].map((tile) => {
    const { left, right } = tile.getBoundingClientRect();
    return left < 0 || right > innerWidth ? 0 : parseFloat(getComputedStyle(tile).fontSize);
}))"""


def test_a_pupil_plays_the_longest_phrase_on_the_narrowest_phone(new_device):
    host = Person().make(size=1)
    set_round(host, {"sea-lion's whiskers": "it feels with them", "ox": ""}, helps=list(Help))
    Round.objects.update(ends_at=timezone.now() + timedelta(minutes=5))
    phone = new_device(viewport=NARROW)
    page = phone.page
    page.goto(host.link)
    page.fill("[name=nickname]", "Pia")
    phone.keyboard.press("Enter")
    page.click('[data-action="new"]')
    expect(page.locator("[data-clue]")).to_have_text("it feels with them")
    expect(page.locator("#countdown")).to_contain_text("4:")

    phone.keyboard.type("see-lion's whiskers")  # The marks are typed in vain.
    phone.tile(1, 9).click()
    phone.keyboard.type("v\n")
    expect(phone.row(1)).to_have_attribute("data-word", "seelionsvhiskers")
    assert page.evaluate(SMALLEST_LETTER) >= 13
    page.click('[data-action="reveal"]')
    expect(phone.tile(3, 3)).to_have_attribute("data-given", "A")
    assert phone.axe() == []

    phone.play("sealionswhiskers")
    expect(page.locator('#result:not(.arriving) [data-points="4"]')).to_be_visible()
    phone.keyboard.press("Enter")
    expect(page.locator("[data-place]")).to_have_text("Word 2 of 2")
    expect(page.locator("#word")).to_be_focused()

    host.do("close-round", which=2)
    phone.keyboard.type("ox\n")
    page.wait_for_url(f"**{host.link}")
