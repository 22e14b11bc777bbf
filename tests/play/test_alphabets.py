"""Playing in other alphabets, and at other lengths."""

import re
from dataclasses import replace

import pytest

from games.dictionaries import editions
from games.engine.rules import Counts
from games.models import Dictionary, Game
from games.play import board, markup
from tests.playing import SCRIPT, Visitor, make_foreign, stored


@pytest.fixture
def speaker(db):
    def of(language):
        make_foreign(language)
        return Visitor(headers={"Accept-Language": language})

    return of


def counts(response):
    return [int(n) for n in re.findall(r'data-count="\w+">(\d)', response.text)]


def hint(visitor, game, step):
    return visitor.post(f"/games/{game.pk}/hint/", {"step": step, "agreed": True}).text


@pytest.mark.parametrize(
    ("language", "secret", "typed", "word", "clue", "revealed"),
    [
        ("sv", "hälla", "HÅLLA", "hålla", [4, 0, 1], "HÄLLA"),
        ("tr", "kitap", "BALIK", "balık", [0, 2, 3], "KİTAP"),
        ("ru", "актер", "Чайка", "чайка", [0, 2, 3], "АКТЁР"),
        ("el", "λογοσ", "σπίτι", "σπιτι", [0, 1, 4], "ΛΟΓΟΣ"),
        ("he", "שולחנ", "עיתון", "עיתונ", [1, 1, 3], "שולחן"),
    ],
)
def test_a_whole_game_with_hints_and_a_review(
    speaker, language, secret, typed, word, clue, revealed
):
    visitor = speaker(language)
    game = visitor.start(secret=secret)
    reply = visitor.guess(game, typed)
    assert (f'data-word="{word}"' in reply.text, counts(reply)) == (True, clue)
    assert "data-hint" in hint(visitor, game, "fact")
    suggested = re.search(r'data-suggestion="(\w+)"', hint(visitor, game, "guess"))[1]
    assert suggested in editions.current(language).accepted
    assert secret not in visitor.board(game)

    end = visitor.guess(game, secret).text
    assert re.search(rf'data-secret="{secret}"[^>]*>{revealed}<', end)
    assert visitor.get(f"/games/{game.pk}/review/").text.count("data-turn=") == 2
    assert revealed in visitor.get("/stats/").text


def test_the_solver_page_reads_the_dictionarys_alphabet(speaker):
    visitor = speaker("tr")
    page = visitor.get("/solver/", {"word": "BALIK", "green": 2, "yellow": 1}).text
    assert re.findall(r"<li>(\w+)</li>", page) == ["KADIN"]
    refused = visitor.get("/solver/", {"word": "waxen", "green": 0, "yellow": 0})
    assert (refused.status_code, "sözlüğün alfabesinden" in refused.text) == (422, True)


def test_a_word_in_another_script_is_told_which_letters_to_use(speaker):
    visitor = speaker("ru")
    reply = visitor.guess(visitor.start(secret="книга"), "kniga")
    assert (reply.status_code, "только буквы от А до Я." in reply.text) == (422, True)


def test_hints_give_turkish_capitals_and_keep_a_hebrew_list_in_order(speaker):
    turk = speaker("tr")
    game = turk.play(["kitap"], secret="soğuc")
    assert "K, İ, T, A ve P" in hint(turk, game, "fact")
    hebrew = speaker("he")
    said = hint(hebrew, hebrew.play(["מחברת"], secret="ילדיה"), "fact")
    assert "\u2067ח\u2069, \u2067ב\u2069" in said
    assert "counted from the right" in said


def test_a_game_keeps_the_alphabet_that_it_began_with(speaker):
    visitor = speaker("sv")
    game = visitor.start(secret="kaffe")
    with editions.editing(Dictionary.objects.get()) as swedish:
        other_keys = replace(swedish.alphabet, keys="åäö qwertyuiop asdfghjkl zxcvbnm")
        Dictionary.objects.update(own_alphabet=other_keys.as_data())
    keys = [
        re.findall(r'data-key="(\w)"', visitor.board(g))
        for g in (game, visitor.start("secret-word"))
    ]
    assert ["".join(each[:3]) for each in keys] == ["qwe", "åäö"]


def test_whatever_a_row_holds_stays_text():
    line = board.line(1, '<a>"&', Counts(1, 1, 3), ["green"])
    drawn = markup.picture(line)
    assert set(re.findall(r"</?(\w+)", drawn)) == {"div", "span", "b"}
    assert 'aria-label="&lt;A&gt;&quot;&amp;: 1 green' in drawn


@pytest.mark.parametrize("secret", ["cat", "elephant"])
def test_a_games_words_are_as_long_as_its_secret(player, secret):
    game, length = player.start(secret=secret), len(secret)
    page = player.board(game)
    assert page.count(" data-tile") == 10 * length
    assert "Any letters are taken" in page
    assert 'popovertarget="hints"' not in page

    refused = player.guess(game, "stare")
    assert (refused.status_code, f"has {length} letters" in refused.text) == (422, True)
    assert counts(player.guess(game, secret[0] + "z" * (length - 1))) == [1, 0, length - 1]
    assert player.note(game, f"1.{length}.grey").status_code == 204
    assert player.note(game, f"1.{length + 1}.grey").status_code == 400
    player.post(f"/games/{game.pk}/assistants/", {"assistant": "darken"}, headers=SCRIPT)
    player.guess(game, "q" * length)
    assert [notes for _, notes in stored(game)] == [
        [""] * (length - 1) + ["grey"],
        ["grey"] * length,
    ]
    assert player.post(f"/games/{game.pk}/hint/", {"step": "fact"}).status_code == 400

    assert f'data-secret="{secret}"' in player.guess(game, secret.upper()).text
    assert Game.objects.get().status == "won"
    assert player.get(f"/games/{game.pk}/review/").status_code == 400
    [exported] = player.get("/accounts/download/").json()["games"]
    assert exported["guesses"][-1]["clue"] == {"green": length, "yellow": 0, "grey": 0}
