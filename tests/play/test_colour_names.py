"""The colour-blind palette is blue and orange, and its sentences say so."""

from functools import partial

import pytest
from django.conf import settings
from django.utils import translation

from games import pool
from scripts import colour_names

NAMES = colour_names.by_language()


def test_the_board_names_the_colours_that_it_shows(player):
    game = player.play(["stare"])
    assert "STARE: 1 green, 1 yellow, 3 grey" in player.board(game)
    player.post("/settings/", {"palette": "colour-blind"})
    response = player.get(game.get_absolute_url())
    assert "STARE: 1 blue, 1 orange, 3 grey" in response.text
    assert ">Green and yellow</label>" in response.text  # The other palette's name.
    assert '<html lang="en"' in response.text
    assert response["Content-Language"] == "en"
    player.post("/settings/", {"palette": "standard"})
    assert "STORE: 0 green, 1 yellow, 4 grey" in player.guess(game, "store").text


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_language_changes_its_colours_and_nothing_else(language):
    def said(code):
        with translation.override(code):
            texts = ("green", "yellow", "grey", "Rules", "This field is required.")
            return [pool.run(partial(translation.gettext, text), owner=1) for text in texts]

    usual, blue = said(language), said(f"{language}-x-blue")
    assert [name.lower() for name in blue[:2]] == [
        NAMES[language].words[name.lower()] for name in usual[:2]
    ]
    assert blue[2:] == usual[2:]


@pytest.mark.parametrize(
    ("language", "text", "swapped"),
    [
        ("en", "A yellow became a green.", "An orange became a blue."),
        ("en", "GREEN has %(green)d greens.", "GREEN has %(green)d blues."),
        ("en", '<b class="green">Green</b> {green}', '<b class="green">Blue</b> {green}'),
        ("fr", "Le jaune va à la lettre verte.", "L’orange va à la lettre bleue."),
        ("ru", "Зелёная стала жёлтой.", "Синяя стала оранжевой."),
        ("tr", "Yeşille sarının toplamı", "Maviyle turuncunun toplamı"),
    ],
)
def test_colours_keep_their_grammar_and_leave_markup_and_played_words(language, text, swapped):
    assert NAMES[language].swap(text) == swapped
    assert NAMES[language].missed(text) == set()


def test_a_form_that_the_table_lacks_is_reported():
    assert NAMES["en"].missed("Yellowish, or green") == {"yellowish"}
