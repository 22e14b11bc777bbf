"""What a finished board says: true colours, the skill score and where to look the word up."""

import re
from html import unescape

import pytest
from django.core.exceptions import ValidationError

from games.coach import skill
from games.dictionaries import editions, meanings
from games.models import Dictionary, Game
from tests.dictionaries.editing import Staff, make_editor
from tests.playing import PLANT_GAME, make_dictionary, make_foreign


def meaning(html):
    return unescape(re.search(r'href="([^"]+)"[^>]* data-meaning', html)[1])


def test_a_finished_board_has_its_true_colours_and_keeps_the_notes(player):
    game = player.play(["stare"])
    player.note(game, "1.1.green")
    player.guess(game, "plant")
    tiles = re.findall(r'data-colour="(\w+)"[^>]* data-note="(\w+)"', player.board(game))
    assert tiles[:3] == [("grey", "green"), ("yellow", "none"), ("green", "none")]
    assert tiles[5:] == [("green", "green")] * 5


@pytest.mark.parametrize("kind", ["word-code", "secret-word"])
def test_the_score_and_the_link_come_only_with_the_end(player, kind):
    game = player.play(PLANT_GAME[:-1], kind)
    assert not re.search("data-skill|wiktionary", player.board(game))
    reply = player.guess(game, "plant").text
    score, verdict, _marks = skill.of(Game.objects.get(pk=game.pk))
    assert f'data-skill="{score}"' in reply
    assert verdict in reply
    assert meaning(reply) == "https://en.wiktionary.org/w/index.php?search=plant"


def test_a_game_given_up_at_once_has_a_link_and_no_score(player):
    game = player.start()
    player.give_up(game)
    assert "data-skill" not in player.board(game)
    assert meaning(player.board(game)).endswith("=plant")


@pytest.mark.parametrize(
    ("language", "spelling", "address"),
    [
        ("de", "Köche", "de.wiktionary.org/w/index.php?search=K%C3%B6che"),
        ("pt-br", "limão", "pt.wiktionary.org/w/index.php?search=lim%C3%A3o"),
        ("nb", "skole", "no.wiktionary.org/w/index.php?search=skole"),
        ("nn", "skule", "nn.wiktionary.org/w/index.php?search=skule"),
    ],
)
def test_the_link_has_the_languages_wiktionary_and_the_true_spelling(
    db, language, spelling, address
):
    lexicon = editions.latest(make_dictionary(language, "Words", answers=[spelling]))
    assert meanings.url(lexicon, lexicon.answers[0]) == f"https://{address}"


def test_a_word_outside_the_dictionary_gets_its_final_form_back(db):
    lexicon = editions.latest(make_foreign("el"))
    assert meanings.url(lexicon, lexicon.fold("φως"), "{word}") == "%CF%86%CF%89%CF%82"


def test_an_editors_address_reaches_a_finished_game(player, english):
    game = player.win_in(1)
    address = "https://example.org/{x}/?q={word}&in=en"
    Staff(make_editor()).configure(english, meaning_url=address)
    assert meaning(player.board(game)) == "https://example.org/{x}/?q=plant&in=en"


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("https://example.org/", "Put {word} where"),
        ("example.org/{word}", "starts with https://"),
        ("ftp://example.org/{word}", "starts with https://"),
        ("javascript:alert('{word}')", "starts with https://"),
    ],
)
def test_a_bad_address_is_refused_with_advice(address, advice):
    with pytest.raises(ValidationError, match=re.escape(advice)):
        Dictionary(language="sv", name="Svenska", meaning_url=address).clean_fields()


def test_without_a_script_share_leads_to_the_link_that_the_board_announced(player):
    game = player.win_in(2)
    share = r'formaction="([^"]+)"\s+data-action="share"[^>]+data-link="([^"]+)"'
    action, link = re.search(share, player.board(game)).groups()
    assert player.post(action).url == link
    Game.objects.filter(pk=game.pk).update(challenge=None)  # As signing in may leave it.
    assert player.post(action).url == link
