import pytest
from django.contrib.admin.models import LogEntry

from games.dictionaries import editions
from games.engine.alphabets import known
from games.models import Dictionary, Word
from tests.dictionaries.editing import AZERTY, DICTIONARIES, WORDS, contents, roles, told
from tests.playing import ANSWERS, GUESSES, statements

SWEDISH = {"name": "Svenska", "language": "sv"}


def test_dictionaries_are_listed_with_their_counts(editor, english, german):
    page = editor.get(DICTIONARIES).text
    assert f'={english.pk}&amp;role__exact=answer">{len(ANSWERS)}<' in page
    assert f'={english.pk}&amp;role__exact=guess">{len(GUESSES)}<' in page
    assert f'={german.pk}&amp;role__exact=answer">3<' in page


def test_a_new_language_is_played_once_it_has_answers_and_is_switched_on(editor, player):
    created = editor.post(f"{DICTIONARIES}add/", SWEDISH | {"is_active": True})
    swedish = Dictionary.objects.get(language="sv")
    assert created.url.startswith(f"{DICTIONARIES}{swedish.pk}/import/")
    assert "has no answers" in editor.configure(swedish, is_active=True).text
    assert "has no answers" in told(editor.act(DICTIONARIES, "switch_on", [swedish]))
    assert not Dictionary.objects.get(language="sv").is_active

    editor.import_(swedish, "kärna\n", "add-answers")
    editor.act(DICTIONARIES, "switch_on", [swedish])
    player.cookies["django_language"] = "sv"
    game = player.start(secret=None)
    assert (game.secret, game.edition.alphabet) == ("kärna", known("sv"))
    assert all(event in editor.history(swedish) for event in ("Created", "KÄRNA", "Switched on"))


def test_a_new_keyboard_reaches_the_next_edition(editor, english):
    editions.current("en")
    editor.change_alphabet(english, keys=AZERTY)
    assert editions.current("en").alphabet.keys == AZERTY
    assert f"Changed the alphabet: keys “{AZERTY}”" in editor.history(english)


def test_a_code_can_change_until_a_game_depends_on_it(editor, german):
    editor.configure(german, language="de-at")
    assert german.language == "de-at"
    editions.current("de-at")
    editor.configure(german, language="de-ch")
    assert german.language == "de-at"


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("PLANT", ["plant"]),
        ("olar", ["molar", "polar", "solar"]),
        ("pla?t", ["plait", "plant"]),
        ("Käse, giant", ["giant", "kaese"]),
        ("%", []),
        ("(?", []),
    ],
)
def test_search(editor, english, german, search, found):
    assert editor.listed(WORDS, q=search) == found


def test_filters(editor, english, german):
    assert editor.listed(WORDS, dictionary__id__exact=german.pk, role__exact="guess") == ["zebra"]


def test_the_list_asks_no_more_of_the_database_for_more_rows(editor, english):
    editor.get(WORDS)
    one = statements(lambda: editor.get(WORDS, {"q": "plant"}))
    assert len(statements(lambda: editor.get(WORDS))) == len(one)


def add(editor, dictionary, spelling):
    fields = {"dictionary": dictionary.pk, "spelling": spelling, "role": "answer"}
    return editor.post(f"{WORDS}add/", fields)


def test_an_added_word_is_folded_and_keeps_its_spelling(editor, german):
    add(editor, german, "Ba\u0308rs")
    add(editor, german, "TISCH")
    assert {("baers", "answer", "Bärs"), ("tisch", "answer", "tisch")} <= set(contents(german))
    word = Word.objects.get(text="tisch")
    assert "Added TISCH" in editor.get(f"{WORDS}{word.pk}/history/").text


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [("Bären", "This gives “baeren”"), ("=1+11", "five letters"), ("käse", "already has KAESE")],
)
def test_a_word_that_cannot_be_added_says_why(editor, german, spelling, cause):
    before = contents(german)
    assert cause in add(editor, german, spelling).text
    assert contents(german) == before


def test_adding_a_removed_word_brings_it_back(editor, german):
    editor.set_role("make_removed", "zebra")
    add(editor, german, "Zebra")
    assert roles(german)["zebra"] == "answer"


def test_a_word_can_be_respelt_but_not_turned_into_another(editor, german):
    address = f"{WORDS}{Word.objects.get(text='gross').pk}/change/"
    assert "not a spelling" in editor.post(address, {"spelling": "klein", "role": "guess"}).text
    editor.post(address, {"spelling": "gross", "role": "guess"})
    assert ("gross", "guess", "gross") in contents(german)
    assert "Set GROSS to “Guess only” and the spelling “gross”" in editor.history(german)


@pytest.mark.parametrize("role", ["answer", "guess", "never-suggested", "removed"])
def test_a_bulk_action_spans_dictionaries(editor, english, german, role):
    editor.set_role(f"make_{role.replace('-', '_')}", "plant", "fumes", "kaese", "zebra")
    now = roles(english) | roles(german)
    assert {now[word] for word in ("plant", "fumes", "kaese", "zebra")} == {role}
    assert (now["giant"], now["balsa"]) == ("answer", "guess")


def test_the_last_answer_stays_and_the_whole_action_is_undone(editor, english, german):
    before = contents(english), contents(german)
    response = editor.set_role("make_removed", "plant", "kaese", "gross", "apfel")
    assert "Deutsch switched on with no answers" in told(response)
    assert (contents(english), contents(german)) == before
    assert not LogEntry.objects.exists()

    editor.set_role("make_guess", "kaese", "gross")
    address = f"{WORDS}{Word.objects.get(text='apfel').pk}/change/"
    assert "no answers" in editor.post(address, {"spelling": "Apfel", "role": "guess"}).text


def test_selecting_all_asks_first_keeps_to_the_filter_and_logs_one_line(editor, english, german):
    editor.configure(english, is_active=False)
    LogEntry.objects.all().delete()
    address = f"{WORDS}?dictionary__id__exact={english.pk}&role__exact=answer"
    row = english.words.filter(text="plant")
    question = editor.act(address, "make_guess", row, select_across=1)
    assert question.context["groups"] == [("English", "Answer", len(ANSWERS))]
    assert roles(english)["plant"] == "answer"

    editor.act(address, "make_guess", row, select_across=1, confirmed="")
    assert "answer" not in roles(english).values()
    assert roles(german)["kaese"] == "answer"
    assert f"and {len(ANSWERS) - 20} more to “Guess only”" in LogEntry.objects.get().change_message
