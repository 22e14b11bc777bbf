import pytest

from games.dictionaries import editions
from games.models import Dictionary
from tests.dictionaries.editing import AZERTY, WORDS, command, contents, roles
from tests.playing import make_dictionary
from wordcode_site.operating import set_up


@pytest.fixture
def upgrade(db, ship):
    def release(language="en", **lists):
        ship(language, **lists)
        set_up.upgrade()
        return Dictionary.objects.get(language=language)

    return release


def test_a_correction_reaches_words_that_nobody_edited(upgrade, editor):
    english = upgrade(answers="plant giant cafes", guesses="fumes typoo drats")
    assert "typoo" in editions.current("en").accepted
    upgrade(answers="plant fumes cafés", guesses="giant favor", offensive="drats")
    assert contents(english) == [
        ("cafes", "answer", "cafés"),
        ("drats", "never-suggested", "drats"),
        ("favor", "guess", "favor"),
        ("fumes", "answer", "fumes"),
        ("giant", "guess", "giant"),
        ("plant", "answer", "plant"),
    ]
    assert "typoo" not in editions.current("en").accepted
    assert "Corrected 6 words" in editor.history(english)


def test_restarts_and_upgrades_undo_no_edit(upgrade, editor, german):
    english = upgrade(answers="plant giant stare cafes", guesses="fumes")
    editor.set_role("make_removed", "giant")
    editor.set_role("make_answer", "fumes")
    editor.import_(english, "word,role,spelling\nzebra,,\nstare,guess,\ncafes,,cafés\n")
    editor.post(f"{WORDS}add/", {"dictionary": english.pk, "spelling": "quilt", "role": "guess"})
    editor.configure(english, name="British", is_active=False)
    editor.change_alphabet(english, keys=AZERTY)
    edited = contents(english)
    set_up.upgrade()
    assert contents(english) == edited
    english = upgrade(answers="plant giant stare cafes zebra", guesses="zonal")
    assert contents(english) == [*edited, ("zonal", "guess", "zonal")]
    assert (english.name, english.layout, english.is_active) == ("British", "azerty", False)


def test_replaced_answers_stay_while_guesses_are_still_corrected(upgrade, editor):
    english = upgrade(answers="plant giant", guesses="typoo")
    editor.import_(english, "plant\nzebra\n", "replace-the-answers")
    upgrade(answers="giant stare", guesses="favor")
    assert roles(english) == {
        "plant": "answer",
        "zebra": "answer",
        "giant": "guess",
        "stare": "guess",
        "favor": "guess",
    }


def test_replaced_words_stay_until_the_editor_asks_for_corrections_again(upgrade, editor):
    english = upgrade(answers="plant giant", guesses="fumes")
    editor.import_(english, "plant\nfumes\nzebra\n", "replace-all-words")
    replaced = contents(english)
    upgrade(answers="giant stare")
    assert contents(english) == replaced
    editor.configure(english, upgrades="all")
    assert roles(english) == {"giant": "removed", "stare": "answer", "zebra": "guess"}


def test_a_newly_shipped_language_leaves_the_editors_own_alone_until_asked(upgrade, editor):
    own = make_dictionary("sv", "Svenska", answers=["kärna"])
    upgrade("sv", answers="glass säng", guesses="träna", folding="german")
    own.refresh_from_db()
    assert (own.name, contents(own)) == ("Svenska", [("karna", "answer", "kärna")])
    own.words.update(edited=True)
    editor.configure(own, upgrades="all")
    assert roles(own) == {"karna": "answer", "glass": "answer", "trana": "guess"}


def test_an_upgrade_never_takes_the_last_answer(upgrade, editor):
    english = upgrade(answers="plant giant")
    editor.set_role("make_guess", "giant")
    upgrade(answers="giant")
    assert roles(english) == {"plant": "answer", "giant": "guess"}


def test_an_edit_reaches_new_games_at_once_and_no_other(editor, english, player, stranger):
    finished = player.play(["stare", "plant"], kind="secret-word")
    under_way = player.play(["stare"])
    finished_edition = finished.edition_id
    editor.import_(english, "word,role\nzebra,answer\nstare,guess\n", "replace-all-words")

    new = stranger.start(secret=None)
    assert new.secret == "zebra"
    assert stranger.guess(new, "plant").status_code == 422
    assert player.guess(under_way, "zebra").status_code == 422
    assert player.guess(under_way, "plant").status_code == 200
    for game in (finished, under_way):
        game.refresh_from_db()
        assert (game.status, game.edition_id) == ("won", finished_edition)
        assert 'data-secret="plant"' in player.board(game)


def test_a_corrected_name_and_keyboard_arrive_unless_an_editor_set_them(upgrade, editor):
    english = upgrade(answers="plant")
    editor.configure(english, name="British")
    english = upgrade(answers="plant", name="English", layout="azerty")
    assert (english.name, editions.current("en").alphabet.keys) == ("British", AZERTY)
    assert f"Changed the alphabet: keys “{AZERTY}”" in editor.history(english)

    editor.configure(english, upgrades="none")
    assert upgrade(answers="plant", layout="qwertz").layout == "azerty"
    editor.configure(english, upgrades="all")
    assert (english.name, english.layout) == ("British", "qwertz")


def test_a_corrected_folding_rule_folds_the_words_again(upgrade):
    upgrade("de", answers="tisch bäume käse")
    german = upgrade("de", answers="tisch bäume käse", folding="german")
    assert (german.folding, sorted(roles(german))) == ("german", ["kaese", "tisch"])


def test_a_corrected_folding_rule_waits_while_it_would_change_an_editors_word(upgrade, editor):
    german = upgrade("de", answers="tisch käse")
    editor.import_(german, "bäume\n")
    german = upgrade("de", answers="tisch käse", folding="german")
    assert (german.folding, sorted(roles(german))) == ("plain", ["baume", "tisch"])
    assert "the shipped one would change BAUME" in editor.history(german)
    editor.import_(german, "word,spelling\nbaume,baume\n")
    assert upgrade("de", answers="tisch käse stuhl", folding="german").folding == "german"


def test_a_command_brings_no_corrections(upgrade, ship, file):
    english = upgrade(answers="plant")
    ship(answers="giant")
    command("import_words", "en", file("zebra"), "--dry-run")
    assert roles(english) == {"plant": "answer"}


def test_an_alphabet_that_clashes_with_an_editors_waits_and_says_why(upgrade, editor, words_dir):
    english = upgrade(answers="plant")
    editor.change_alphabet(english, folds="ñ=ny")
    letters, keys = "abcdefghijklmnñopqrstuvwxyz", "qwertyuiop asdfghjklñ zxcvbnm"
    about = f'name = "Shipped"\n[alphabet]\nletters = "{letters}"\nkeys = "{keys}"'
    (words_dir / "en" / "about.toml").write_text(about, encoding="utf-8")
    set_up.upgrade()
    english.refresh_from_db()
    assert english.alphabet.fold("ñ") == "ny"
    assert "ñ is a letter, so it cannot stand for another" in editor.history(english)
