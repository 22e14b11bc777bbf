"""Which language a player gets, and that every page speaks it."""

import re
from html.parser import HTMLParser

import polib
import pytest
from django.conf import settings

from games.models import Dictionary, Game
from scripts import catalogues
from tests.accounts import people
from tests.coaching import hint, review, said
from tests.playing import ANSWERS, GUESSES, MISSES, PLANT_GAME, Visitor, make_dictionary
from tests.repeats import more_when_full

# Django names the months.
DATE = re.compile(r"\d+\.? (de )?\w+\.? (de )?\d{4}")


def speaking(languages):
    return Visitor(headers={"Accept-Language": languages})


def switch(visitor, language):
    return visitor.post("/settings/", {"language": language})


def interface(response):
    language = re.search(r'<html lang="([^"]+)"', response.text)[1]
    assert response["Content-Language"] == language
    return language


def next_dictionary(visitor):
    return visitor.start(secret=None).edition.language


def keys(page):
    return "".join(re.findall(r'data-key="([a-z])"', page))


def offers_to_save(response):
    """Whether the switcher has a button that stays in view when scripts run."""
    return '<button class="button">' in response.text.split('<form class="language"')[1]


@pytest.fixture
def finnish(db):
    return make_dictionary("fi", "Suomi", answers=["sauna"])


@pytest.mark.parametrize(
    ("header", "language", "dictionary"),
    [
        ("de", "de", "de"),
        ("de-AT", "de", "de"),
        ("DE-ch,en;q=0.8", "de", "de"),
        ("en;q=0.5,de;q=0.9", "de", "de"),
        ("ja,de;q=0.7,en;q=0.3", "de", "de"),
        ("en-GB,de;q=0.9", "en", "en"),
        ("de;q=0", "en", "en"),
        ("pt-BR,de;q=0.5", "pt", "de"),
        ("ja", "en", "en"),
        ("*", "en", "en"),
        ("", "en", "en"),
        ("not a header;;", "en", "en"),
    ],
)
def test_the_browsers_language_is_the_default(english, german, header, language, dictionary):
    visitor = speaking(header)
    assert interface(visitor.get("/")) == language
    assert next_dictionary(visitor) == dictionary


def test_the_switcher_overrides_the_browser(english, german):
    visitor = speaking("de")
    assert "Spielen" in said(visitor.get("/"))
    switch(visitor, "en")
    page = visitor.get("/")
    assert interface(page) == "en"
    assert "Spielen" not in said(page)
    assert not offers_to_save(page)
    assert next_dictionary(visitor) == "en"


def test_a_saved_game_keeps_its_dictionary_and_keyboard_and_says_which(player, german):
    game = player.play(["stare"])
    switch(player, "de")
    assert "1/10 Versuche · English" in said(player.get("/"))
    page = player.board(game)
    assert '<span lang="en">English</span>' in page
    assert keys(page).startswith("qwerty")
    assert "APFEL steht nicht im Wörterbuch." in said(player.guess(game, "apfel"))
    assert player.guess(game, "plant").status_code == 200

    following = player.start(secret="kaese")
    assert keys(player.board(following)).startswith("qwertz")
    assert "Das Wort war KÄSE" in said(player.guess(following, "Käse"))


def test_a_dictionary_with_no_translation_is_played_in_english(english, german, finnish):
    visitor = speaking("de")
    switch(visitor, "fi")
    page = visitor.get("/")
    assert interface(page) == "en"
    assert not offers_to_save(page)
    assert '<span lang="fi">Suomi</span>' in visitor.board(visitor.start(secret=None))


def test_the_chooser_is_in_the_order_of_the_names_whatever_their_accents(player, german):
    make_dictionary("cs", "Čeština", answers=["kniha"])
    assert re.findall(r'<option value="(\w+)"', player.get("/").text) == ["cs", "de", "en"]


def test_a_switched_off_language_keeps_its_interface_and_its_saved_games(english, german):
    visitor = speaking("fr")
    switch(visitor, "de")
    game = visitor.start(secret="apfel")
    Dictionary.objects.filter(language="de").update(is_active=False)
    page = visitor.get("/")
    assert interface(page) == "de"
    assert '<option value="en" lang="en" selected>' in page.text
    assert offers_to_save(page)
    visitor.guess(game, "apfel")
    assert Game.objects.get(pk=game.pk).status == "won"
    assert next_dictionary(visitor) == "en"
    assert switch(visitor, "de").status_code == 400
    switch(visitor, "en")
    assert interface(visitor.get("/")) == "en"


class Page(HTMLParser):
    """What a person reads or hears on a page, and apart from that, what programs read."""

    SPOKEN = re.compile(r"aria-label|alt|placeholder|title|data-(say|name)-.*")
    VOID = {"input", "img", "meta", "link", "br", "hr"}

    def __init__(self, response):
        super().__init__()
        assert response.status_code != 302
        self.texts, self.attributes, self.exempt = [], [], []
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        named = dict(attrs)
        foreign = "lang" in named and tag != "html"
        if tag not in self.VOID:
            self.exempt.append(foreign or named.get("translate") == "no" or tag == "script")
        for name, value in attrs:
            if self.SPOKEN.fullmatch(name) or named.get("name") == "description":
                self.texts.append(value if name != "name" else "")
            elif name != "content":
                self.attributes.append(f"{name}={value}")

    def handle_endtag(self, tag):
        if tag not in self.VOID:
            self.exempt.pop()

    def handle_data(self, data):
        if not any(self.exempt):
            self.texts.append(data)


def words(text):
    """Leaves out addresses, a script's blanks, and the game's own words, which are in capitals."""
    found = re.findall(r"[^\W\d_]{2,}", re.sub(r"\S+@\S+|https?://\S+|\{\w*\}", "", text))
    return {word.lower() for word in found if not word.isupper()}


def vocabulary(language):
    entries = polib.pofile(str(catalogues.paths()[language]))
    text = " ".join(form for e in entries for form in (e.msgstr, *e.msgstr_plural.values()))
    return words(re.sub(r"%\(\w+\)[sd]|<[^>]*>", " ", text))


def game_pages(visitor):
    game = visitor.start(level="easy")
    yield visitor.get(game.get_absolute_url())
    for word in ["zzzzz", *PLANT_GAME[:3]]:
        yield visitor.guess(game, word)
    visitor.note(game, "1.1.green")
    yield visitor.get(f"/games/{game.pk}/hint/")
    for step in (*["look", "fact"] * 6, "dictionary", "count", "guess"):
        yield hint(visitor, game, step)
    yield visitor.get("/")
    yield visitor.post("/games/new/", {"game": "word-code"}, follow=True)
    yield visitor.guess(game, "plant")
    yield review(visitor, game)
    lost = visitor.play(MISSES[:6], "secret-word")
    yield visitor.get(lost.get_absolute_url())
    yield review(visitor, lost)
    yield visitor.post(f"/games/{lost.pk}/share/", follow=True)
    yield visitor.post("/challenges/new/", {"word": ""})
    for query in ("", "word=stare&green=1&yellow=1", "word=stare&green=4&yellow=1"):
        yield visitor.get(f"/solver/?{query}", follow=True)
    for path in ("stats", "rules", "settings", "credits", "c/lost", "nowhere"):
        yield visitor.get(f"/{path}/")


def account_pages(visitor):
    for path in ("", "login/", "login/code/", "signup/", "password/reset/", "inactive/"):
        yield visitor.get(f"/accounts/{path}")
    yield visitor.get("/accounts/3rdparty/login/cancelled/")
    yield people.sign_in(visitor)
    for password in ("", "abc", "password", people.ADA):
        yield people.sign_up(visitor, password=password)
    people.sign_up(visitor)
    for path in ("", "email/", "password/change/", "delete/", "reauthenticate/", "logout/"):
        yield visitor.get(f"/accounts/{path}")
    for path in ("totp/activate/", "webauthn/", "webauthn/add/", "recovery-codes/generate/"):
        yield visitor.get(f"/accounts/2fa/{path}")
    yield visitor.post("/accounts/password/change/", {"oldpassword": "x", "password1": "y"})
    yield visitor.post("/accounts/logout/", follow=True)


@pytest.mark.parametrize("pages", [game_pages, account_pages])
@pytest.mark.parametrize("language", more_when_full(["de", "pt"]))
def test_every_word_on_every_page_comes_from_our_catalogue(english, language, pages):
    """So text that was never marked fails, and so does a library's string that we do not list."""
    known = vocabulary(language) | words("Word Code Secret Word English")
    strangers = {
        text.strip()
        for response in pages(speaking(language))
        for text in Page(response).texts
        if words(DATE.sub("", text)) - known
    }
    assert strangers == set()


def test_mail_is_written_in_the_players_language(english, mailoutbox):
    people.member()
    for address in (people.ADA, people.BOB):
        speaking("pt").post("/accounts/login/code/", {"email": address})
    speaking("pt").post("/accounts/password/reset/", {"email": people.ADA})
    assert len(mailoutbox) == 2
    for mail in mailoutbox:
        assert words(f"{mail.subject} {mail.body}") - vocabulary("pt") == {"testserver"}


def test_numbers_are_localised_for_people_and_never_for_programs(db, monkeypatch):
    monkeypatch.setattr("games.stats.progress.SECONDS_IN_THE_PAGE", 60)
    # Over a thousand answers, so that counts are long enough to be grouped.
    filler = [f"z{a}{b}{c}z" for a in "bdjkqvwxyz" for b in "bdjkqvwxyz" for c in "bdjkqvwxyzm"]
    make_dictionary("en", "English", answers=[*ANSWERS, *filler], guesses=GUESSES)
    visitor = Visitor()
    visitor.win_in(1, "secret-word")
    game = visitor.play(["stare", "plant"], "secret-word")
    paths = ["/", "/stats/", f"/games/{game.pk}/review/", game.get_absolute_url()]

    def machine_read(language):
        responses = [visitor.get(path, headers={"Accept-Language": language}) for path in paths]
        found = [each for response in responses for each in Page(response).attributes]
        return [each for each in found if re.search(r"\d", each) and len(each) < 64]

    in_english = machine_read("en")
    assert any(re.fullmatch(r"cy=\d+\.\d+%", each) for each in in_english)
    for language, _ in settings.LANGUAGES:
        assert machine_read(language) == in_english
    german = {"Accept-Language": "de"}
    assert 'data-stat="mean">1,5<' in visitor.get("/stats/", headers=german).text
    assert "1.126" in visitor.get(paths[2], headers=german).text
