"""A round that teaches its list: phrases, clues, help, points, second chances and the clock."""

import html
import random
import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.engine.alphabets import known
from games.engine.rules import SECRET_WORD, WORD_CODE, letters_of, marks_of
from games.groups import scoring
from games.groups.phrases import Unplayable, round_word
from games.groups.vocabulary.masking import mask
from games.models import Attempt, Game, Round
from games.models.groups import GRACE, Help
from games.play import board
from tests.groups.people import Person, set_round
from tests.playing import SCRIPT


@pytest.fixture
def host(english):
    return Person().make(size=1, level="hard")


@pytest.fixture
def pupil(host):
    return Person().join(host, "Pia")


def reveal(person, game, row):
    return person.post(f"/games/{game.pk}/reveal/", {"row": row}, headers=SCRIPT)


def follow(person, game):
    url = person.post(f"/games/{game.pk}/group/").url
    return Game.objects.get(pk=url.split("/")[2]) if url.startswith("/games/") else None


def rows(game):
    return list(game.guesses.order_by("number").values_list("word", flat=True))


@pytest.mark.parametrize(
    ("language", "text", "marked", "shown"),
    [
        ("en", " Food \xa0 Chain ", "food chain", "FOOD CHAIN"),
        ("en", "cold – blooded", "cold-blooded", "COLD-BLOODED"),
        ("en", "rock ’n’ roll", "rock 'n' roll", "ROCK 'N' ROLL"),
        ("fr", "l’été", "l'ete", "L'ÉTÉ"),
        ("tr", "IŞIK yılı", "ışık yılı", "IŞIK YILI"),
    ],
)
def test_a_phrase_keeps_its_marks_and_its_spelling(language, text, marked, shown):
    word = round_word(text, known(language))
    assert (word.marked, word.secret) == (marked, re.sub("[ '-]", "", marked))
    assert known(language).show(word.secret, word.spelling) == shown


@pytest.mark.parametrize(
    ("text", "reason"),
    [("a", "2 to 16"), ("a" * 17, "2 to 16"), ("h2o", "letters of"), ("a " * 10, "More than 8")],
)
def test_an_item_past_a_limit_is_refused_with_its_reason(text, reason):
    with pytest.raises(Unplayable, match=reason):
        round_word(text, known("en"))


def test_letters_and_marks_make_the_phrase_again():
    chance = random.Random(1)
    for _ in range(300):
        phrase = "".join(chance.choices("abc -'", k=chance.randint(0, 12)))
        places = enumerate([*letters_of(phrase), ""])
        assert "".join(marks_of(phrase).get(at, "") + letter for at, letter in places) == phrase


@pytest.mark.parametrize(
    ("language", "text", "meaning", "clue"),
    [
        ("en", "cat", "Cats, or a CAT’s category", "___, or a ___’s category"),
        ("en", "berry", "berries, as a blueberry", "___, as a ___"),
        ("en", "leaves", "more than one leaf", "more than one ___"),
        ("en", "evaporation", "when water evaporates", "when water ___"),
        ("en", "food chain", "a chain of foods, a foodchain", "a ___ of ___, a ___"),
        ("en", "icecream", "ice-cream in a cone", "___-___ in a cone"),
        ("en", "the sun", "a sun is the star", "a ___ is the star"),
        ("en", "cafe", "un cafe\u0301", "un ___"),
        ("en", "ox", "oxen in a box", "___ in a box"),
        ("en", "comet", "it comes during the night", "it comes during the night"),
        ("en", "dog", "狗dog狗", "狗___狗"),
        ("de", "das Haus", "das Hochhaus, die Häuser", "das ___, die ___"),
        ("it", "gatto", "i gatti", "i ___"),
        ("ru", "книга", "много книг, Книги", "много ___, ___"),
    ],
)
def test_a_meaning_does_not_spell_its_word(language, text, meaning, clue):
    assert mask(round_word(text, known(language), meaning), known(language)) == clue


def test_meanings_give_coloured_letters_with_the_clue_and_nothing_of_the_word(host, pupil):
    set_round(host)
    game = pupil.next_game()
    page = pupil.board(game)
    assert re.findall(r"data-clue>(.*?)<", page) == ["who eats &lt;whom&gt;"]
    assert (page.count("data-tile"), page.count('data-fixed=" "')) == (6 * 9, 6)
    assert all(text in page for text in ("<bdi>Owls</bdi>", "Word 1 of 3", "Letters: 4 + 5"))
    reply = pupil.guess(game, "fude-chane").text
    assert reply.count("data-fixed") == 1
    sent = page + reply + pupil.board(game) + pupil.get("/accounts/download/").text
    assert not re.search("(?i)food|chain|orbit|pulls", sent)
    assert "FOOD CHAIN" in pupil.guess(game, "Food chain").text

    game = follow(pupil, game)
    assert "data-clue>it ___ a star<" in pupil.board(game)
    for misspelt in ("orbet", "zzzzz"):  # In no dictionary, and Hard would refuse the second.
        assert pupil.guess(game, misspelt).status_code == 200


def test_drawn_words_get_no_help_and_may_have_another_game(host, pupil):
    set_round(host, {}, kind="secret-word", helps=list(Help))
    game = pupil.next_game()
    assert (game.kind, game.purpose, game.level) == ("secret-word", "group", "hard")
    assert not re.search("data-clue|data-given|data-bank", pupil.board(game))
    assert pupil.guess(game, "zzzzz").status_code == 422
    assert reveal(pupil, game, 1).status_code == 409


def test_the_form_sent_twice_makes_one_round_unless_its_help_was_changed(host):
    for help in ({}, {}, {"help_chosen": "on"}, {"help_bank": "on", "round_game": "word-code"}):
        host.new_round("cat - it purrs\ndog - it barks", after=1, **help)
    assert list(Round.objects.order_by("number").values_list("kind", "helps", "in_points"))[1:] == [
        ("secret-word", ["meaning"], True),
        ("word-code", [], False),
        ("word-code", ["meaning", "bank"], True),
    ]


def test_a_bank_keeps_one_order_that_is_neither_the_rounds_nor_the_alphabets(host, pupil):
    words = [letter * 3 for letter in "abcdefghijklmnop"]
    set_round(host, dict.fromkeys(words, ""), helps=[Help.BANK])
    banks = []
    for _ in range(2):
        game = pupil.next_game()
        banks.append(re.findall(r"<li>(\w+)</li>", pupil.board(game).lower()))
        pupil.give_up(game)
    assert banks[0] == banks[1] != words == sorted(banks[0])


def test_a_letter_costs_one_guess_and_is_one_that_was_not_known(host, pupil):
    set_round(host, {"orbit": ""}, helps=[Help.FIRST_LETTER, Help.REVEAL])
    game = pupil.next_game()
    assert 'data-given="o____"' in pupil.board(game)
    pupil.guess(game, "arzzz")
    assert reveal(host, game, 2).status_code == 404
    assert reveal(pupil, game, 1).status_code == 409
    assert "Letter 3 is B" in reveal(pupil, game, 2).text
    assert 'data-given="o_b__"' in reveal(pupil, game, 2).text
    assert rows(game) == ["arzzz", "__b__"]
    assert pupil.guess(game, "___i_").status_code == 422
    assert 'data-points="4"' in pupil.guess(game, "orbit").text
    assert 'data-own-word="again"' in pupil.get(f"{pupil.link}rounds/2/mine/").text
    assert pupil.get(f"/games/{game.pk}/review/").url == game.get_absolute_url()
    assert pupil.post(f"/games/{game.pk}/practice/", {"rows": 2}).status_code == 400
    assert "Letter 3 is B" in host.get(f"{host.link}rounds/2/1/").text


def test_the_last_guess_is_kept_for_the_word(host, pupil):
    set_round(host, {"herbivore": ""}, helps=[Help.REVEAL])
    game = pupil.next_game()
    assert [reveal(pupil, game, row).status_code for row in range(1, 7)] == [200] * 5 + [409]
    assert 'data-points="1"' in pupil.guess(game, "herbivore").text


def test_word_code_reveals_nothing_of_its_greens_and_takes_a_note_on_tile_16(host, pupil):
    set_round(host, {"characterisation": ""}, kind="word-code", helps=[Help.REVEAL])
    game = pupil.next_game()
    pupil.guess(game, "c" * 16)
    reveal(pupil, game, 2)
    assert pupil.note(game, "1.16.grey").status_code == 204
    first, second = Game.objects.get(pk=game.pk).moves
    assert (first.notes[15], second.word, second.notes[0]) == ("grey", "c" + "_" * 15, "green")


def test_missed_words_come_back_once_with_no_score_and_the_list_follows(host, pupil):
    set_round(host)
    first = pupil.solve(0)
    assert "OX" not in pupil.get(f"{pupil.link}rounds/2/mine/").text
    pupil.solve(1)
    last = pupil.solve(0)
    assert "Missed words left: 2" in pupil.board(last)

    again = follow(pupil, last)
    assert (again.phrase, again) == ("food chain", follow(pupil, first))
    assert "Second chance, no points" in pupil.board(again)
    assert "data-points" not in pupil.guess(again, "foodchain").text
    again = follow(pupil, again)
    pupil.give_up(again)
    assert 'data-action="own-list"' in pupil.board(again)
    assert follow(pupil, again).attempt.round.number == 1
    assert [a.score for a in Round.objects.get(number=2).attempts.order_by("pk")] == [8, 1, 8]

    page = html.unescape(pupil.get(f"{pupil.link}rounds/2/mine/").text)
    listed = re.findall(r'(?s)data-own-word="(\w+)".*?>([A-Z ]+)</a>', page)
    assert listed == [("again", "FOOD CHAIN"), ("again", "OX"), ("known", "ORBIT")]
    assert page.count("Found at the second chance") == 1
    assert all(text in page for text in ('data-points="6"', "it orbits a star"))


@pytest.mark.parametrize("words", [{"ox": "it pulls"}, {}])
def test_last_weeks_word_waits_until_the_lesson_is_over(host, pupil, words):
    old = pupil.next_game()
    set_round(host, words)
    if not words:  # Drawn, and given a common start.
        Round.objects.filter(number=2).update(starts_at=timezone.now(), size=1)
    game = pupil.next_game()
    assert game == pupil.next_game(round=2) != old
    pupil.guess(game, game.secret)
    assert pupil.next_game() == old


def test_a_second_chance_follows_a_guest_who_signs_in(host, pupil, user):
    set_round(host, {"ox": "it pulls"})
    again = follow(pupil, pupil.solve(0))
    assert "it pulls" in pupil.sign_in(user).board(again)


def test_a_phrase_can_be_finished_after_its_round_is_deleted(host, pupil):
    set_round(host)
    game = pupil.next_game()
    Round.objects.filter(number=2).delete()
    assert "data-fixed" in pupil.board(game)
    assert "FOOD CHAIN" in pupil.guess(game, "foodchain").text
    assert "FOOD CHAIN" in pupil.get("/stats/").text
    assert pupil.get("/accounts/download/").json()["games"][0]["phrase"] == "food chain"


def test_no_word_is_dealt_out_of_time_but_the_one_in_hand_has_a_grace(host, pupil):
    set_round(host)
    Round.objects.filter(number=1).delete()
    Round.objects.update(starts_at=timezone.now() + timedelta(hours=1))
    assert pupil.next_game() is None
    Round.objects.update(starts_at=timezone.now())
    game = pupil.next_game()
    Round.objects.update(ends_at=timezone.now())
    assert 'data-seconds="0"' in pupil.guess(game, "fudechane").text
    ending = pupil.guess(game, "foodchain").text
    assert all(text in ending for text in ('data-points="5"', "data-time-up", "own-list"))
    assert pupil.next_game() is None


def test_a_guess_after_the_grace_ends_the_word_and_says_why(host, pupil):
    set_round(host)
    game = pupil.next_game()
    pupil.guess(game, "fudechane")
    Round.objects.update(ends_at=timezone.now() - GRACE)
    reply = pupil.guess(game, "foodchain")
    assert reply.status_code == 200
    assert all(text in reply.text for text in ('data-status="lost"', "data-time-up"))
    assert (rows(game), Attempt.objects.get().score) == (["fudechane"], 8)


def test_a_round_of_an_earlier_release_keeps_its_groups_game_and_its_scores(english):
    pupil = Person().join(Person().make("cat", game="secret-word"), "Pia")
    Round.objects.update(kind="word-code", words=[["cat", "", "it purrs"]])
    import_module("games.migrations.0023_rounds_take_their_groups_game").fill(apps, None)
    game = pupil.next_game()
    assert "it purrs" not in pupil.board(game)
    pupil.give_up(game)
    assert pupil.standings() == [("Pia", 1, "8.00")]


def test_a_word_earns_a_point_and_one_for_each_guess_left():
    coloured = scoring.tally([(1, 1, 1), (2, 1, 6), (3, 1, 8)], SECRET_WORD)
    counted = scoring.tally([(2, 1, 6), (3, 1, 12)], WORD_CODE)
    places = scoring.places([(None, coloured), (None, counted)], in_points=True)
    assert [(pk, at.rank, at.score) for pk, at in places.items()] == [
        (1, 1, 6),
        (2, 1, 6),
        (3, 3, 0),
    ]


def test_each_word_of_a_hebrew_phrase_ends_in_its_final_form():
    row = board.line(1, "שלומעולמ", alphabet=known("he"))
    assert board.with_marks([row], "שלומ עולמ")[0].shown == "שלוםעולם"
    assert board.with_marks([row], "שלומ'עולמ")[0].shown == "שלומעולם"
