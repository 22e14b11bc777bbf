"""Who gets which shipped dictionary, and what its arrival does to a site that has its own."""

from html import escape

import pytest

from games.dictionaries import editions, shipped
from games.engine.alphabets import known
from games.models import Dictionary
from tests.playing import Visitor, make_dictionary


def speaking(languages):
    return Visitor(headers={"Accept-Language": languages})


def next_dictionary(visitor):
    return visitor.start(secret=None).edition.language


@pytest.fixture
def bokmal(english):
    return make_dictionary("nb", "Norsk bokmål", answers=["skole"])


@pytest.mark.parametrize("header", ["nb", "nb-NO", "no", "no-NO", "nn", "nn-NO,en;q=0.8"])
def test_norwegian_browsers_get_bokmal(bokmal, settings, header):
    settings.LANGUAGES = [("en", "English"), ("nb", "Norsk bokmål")]
    visitor = speaking(header)
    assert visitor.get("/")["Content-Language"] == "nb"
    assert next_dictionary(visitor) == "nb"


def test_bokmal_does_not_displace_a_language_that_the_browser_prefers(bokmal):
    assert next_dictionary(speaking("en,nn;q=0.8")) == "en"


def test_a_sites_own_nynorsk_comes_first_and_is_played_in_bokmal(bokmal, settings):
    settings.LANGUAGES = [("en", "English"), ("nb", "Norsk bokmål")]
    make_dictionary("nn", "Nynorsk", answers=["skule"])
    assert next_dictionary(speaking("nn-NO")) == "nn"
    visitor = speaking("en")
    visitor.post("/settings/", {"language": "nn"})
    assert visitor.get("/")["Content-Language"] == "nb"
    assert next_dictionary(visitor) == "nn"


@pytest.mark.parametrize("alphabet", [{}, {"own_alphabet": known("sv").as_data()}])
def test_a_swedish_dictionary_that_an_admin_made_outlives_the_shipped_one(db, alphabet):
    own = make_dictionary("sv", "Skolord", answers=["kärna"], guesses=["björn"], **alphabet)
    before = editions.latest(own)
    shipped.load(shipped.find("sv"))
    after = Dictionary.objects.get()
    assert (after.name, after.alphabet, after.words.count()) == ("Skolord", own.alphabet, 2)
    assert editions.latest(after).answers == before.answers


def test_the_credits_show_every_notice(player):
    page = player.get("/credits/").text
    for words in shipped.lists():
        assert f'lang="{words.language}">{words.about["name"]}<' in page
        for source in words.about["sources"]:
            assert escape(words.read(source["notice"])) in page
