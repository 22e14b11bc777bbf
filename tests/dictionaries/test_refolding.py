"""Changing the alphabet of a dictionary that has words."""

import random

import pytest

from games.dictionaries import changes
from games.engine.alphabets import A_TO_Z, Alphabet, from_letters, known, named
from games.models import Dictionary, Role, Word
from tests.dictionaries.editing import WORDS, roles
from tests.playing import make_dictionary

PLAIN = {"letters": A_TO_Z.letters, "keys": "", "folds": "ö=oe"}


@pytest.fixture
def swedish(db):
    words = {"answers": ["hålla", "björn", "kärna"], "guesses": ["hälla", "halla"]}
    return make_dictionary("sv", "Svenska", own_alphabet=known("sv").as_data(), **words)


def everything(dictionary):
    return sorted(dictionary.words.values_list("text", "spelling", "role", "edited"))


def test_the_preview_shows_merges_lengths_and_roles_and_changes_nothing(editor, swedish):
    before = everything(swedish)
    preview = editor.preview_alphabet(swedish, **PLAIN)
    assert [str(group) for group in preview.context["groups"]] == [
        "Set aside, merged into another word (guess only): halla, hälla.",
        "Set aside, not five letters of the alphabet (answer): björn.",
        "Folded differently (answer): hålla, kärna.",
    ]
    assert "HÅLLA = " in preview.text
    assert everything(swedish) == before


def test_a_change_back_restores_every_word_and_keeps_edits_made_meanwhile(editor, swedish):
    editor.set_role("make_removed", "hälla")
    editor.set_role("make_guess", "kärna")
    before = everything(swedish)
    editor.change_alphabet(swedish, **PLAIN)
    assert roles(swedish) == {"halla": "answer", "karna": "guess"}
    editor.post(f"{WORDS}add/", {"dictionary": swedish.pk, "spelling": "gräns", "role": "answer"})
    editor.change_alphabet(swedish, "?proposed")
    assert everything(swedish) == sorted([*before, ("gräns", "gräns", "answer", True)])
    assert not swedish.set_aside.exists()
    word = swedish.words.get(text="kärna")
    assert "Guess only" in editor.get(f"{WORDS}{word.pk}/history/").text


def test_a_word_set_aside_does_not_undo_a_removal(editor, swedish):
    editor.change_alphabet(swedish, **PLAIN)
    editor.set_role("make_removed", "halla")
    editor.change_alphabet(swedish, keys="azertyuiop\nqsdfghjklm\nwxcvbn")
    assert (swedish.alphabet.keys[:2], roles(swedish)["halla"]) == ("az", "removed")


def test_an_offensive_word_that_merges_makes_no_secret(editor, swedish):
    editor.set_role("make_never_suggested", "hälla")
    editor.change_alphabet(swedish, **PLAIN)
    assert roles(swedish)["halla"] == "never-suggested"


def test_a_game_keeps_the_alphabet_that_it_began_with(editor, swedish, player):
    player.cookies["django_language"] = "sv"
    game = player.start(secret="björn")
    editor.change_alphabet(swedish, **PLAIN)
    assert 'data-key="ö"' not in player.board(player.start("secret-word", secret=None))
    player.guess(game, "BJÖRN")
    assert 'data-status="won"' in player.board(game)


def test_what_was_not_previewed_is_not_saved(editor, swedish):
    preview = editor.preview_alphabet(swedish, **PLAIN)
    assert "since your preview" in editor.confirm_alphabet(preview, folds="").text
    editor.set_role("make_answer", "halla")
    assert "since your preview" in editor.confirm_alphabet(preview).text
    assert Dictionary.objects.get(pk=swedish.pk).alphabet == known("sv")


def test_an_alphabet_that_leaves_no_answer_is_refused(editor, swedish):
    preview = editor.preview_alphabet(swedish, letters="абв", keys="", folds="")
    assert "switched on with no answers" in preview.text
    assert 'name="previewed"' not in preview.text
    with pytest.raises(changes.EditRefused):
        changes.change_alphabet(dictionary=swedish, alphabet=known("ru"), by=editor.user.pk)


def test_an_import_read_in_the_former_alphabet_is_previewed_again(editor, swedish):
    preview = editor.upload(swedish, "kaffe\ngräns")
    editor.change_alphabet(swedish, **PLAIN)
    assert "has changed in the meantime" in editor.confirm(preview).text


def test_any_run_of_alphabets_and_back_loses_nothing(editor):
    rng, first = random.Random(1), from_letters("aeoåäöß")
    dictionary = Dictionary.objects.create(language="xx", name="X", own_alphabet=first.as_data())
    texts = sorted({"".join(rng.choices(first.letters, k=5)) for _ in range(400)})
    Word.objects.bulk_create(
        Word(dictionary=dictionary, text=text, spelling=text, role=rng.choice(Role.values))
        for text in texts
    )
    before = everything(dictionary)
    swapping = Alphabet("aeo", "aeo", folds="å=o ä=e ö=a")
    others = [A_TO_Z, named("german"), known("sv"), known("da"), known("ru"), swapping]
    for _ in range(4):
        for alphabet in [*rng.sample(others, 3), first]:
            changes.change_alphabet(dictionary=dictionary, alphabet=alphabet, by=editor.user.pk)
            assert all(alphabet.fold(w.spelling) == w.text for w in dictionary.words.all())
        assert everything(dictionary) == before
