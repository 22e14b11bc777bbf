from games.dictionaries import editions, unknown_words
from games.models import RefusedWord
from tests.dictionaries.editing import REFUSED, roles, told


def refuse(*words, language="en"):
    for word in words:
        unknown_words.count(language=language, word=word)


def click(editor, verb, word, address=REFUSED):
    return editor.post(address, {verb: RefusedWord.objects.get(text=word).pk})


def test_the_most_frequent_come_first_for_each_language(editor, player, german):
    game = player.start()
    for word in ("aaaaa", "zebra", "zebra"):
        player.guess(game, word)
    refuse("tisch", "tisch", "tisch", language="de")
    assert editor.listed(REFUSED) == ["tisch", "zebra", "aaaaa"]
    assert editor.listed(REFUSED, language="en") == ["zebra", "aaaaa"]


def test_one_click_accepts_a_word_and_keeps_the_filter(editor, english):
    editions.current("en")
    refuse("zebra", "quilt")
    address = f"{REFUSED}?language=en"
    assert click(editor, "accept", "zebra", address).url == address
    assert "zebra" in editions.current("en").accepted
    assert roles(english)["zebra"] == "guess"
    assert editor.listed(REFUSED) == ["quilt"]
    assert "Accepted from refused guesses: ZEBRA" in editor.history(english)


def test_a_link_accepts_nothing(editor, english):
    refuse("zebra")
    editor.get(REFUSED, {"accept": RefusedWord.objects.get().pk})
    assert "zebra" not in roles(english)


def test_a_dismissed_word_stays_away_and_can_still_be_accepted(editor, english):
    refuse("aaaaa", "zebra")
    click(editor, "dismiss", "aaaaa")
    refuse("aaaaa", "aaaaa")
    assert editor.listed(REFUSED) == ["zebra"]
    assert editor.listed(REFUSED, state="dismissed") == ["aaaaa"]
    assert "Dismissed from refused guesses: AAAAA" in editor.history(english)
    click(editor, "accept", "aaaaa")
    assert "aaaaa" in roles(english)


def test_a_word_added_since_disappears_and_a_late_click_does_not_demote_it(editor, english):
    refuse("zebra")
    editor.import_(english, "zebra\n", "add-answers")
    assert editor.listed(REFUSED) == []
    assert "already been dealt with" in told(click(editor, "accept", "zebra"))
    assert roles(english)["zebra"] == "answer"


def test_a_removed_word_is_marked_as_such(editor, english):
    editor.set_role("make_removed", "fumes")
    refuse("fumes")
    assert "FUMES (removed by an editor)" in editor.get(REFUSED).text


def test_accepting_many_keeps_offensive_words_unsuggested(editor, english, ship):
    ship(answers="plant", offensive="drats")
    refuse("drats", "zebra")
    editor.act(REFUSED, "accept", RefusedWord.objects.all())
    assert (roles(english)["drats"], roles(english)["zebra"]) == ("never-suggested", "guess")


def test_a_full_table_drops_its_rarest_word(db, monkeypatch):
    monkeypatch.setattr(unknown_words, "MOST_PER_LANGUAGE", 2)
    refuse("zebra", "zebra", "aaaaa", "bbbbb")
    assert set(RefusedWord.objects.values_list("text", flat=True)) == {"zebra", "bbbbb"}
