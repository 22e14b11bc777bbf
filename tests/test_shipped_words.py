"""The word lists in fixtures/words, as scripts/build-dictionaries leaves them."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

from games.engine.alphabets import known, of_list
from games.engine.rules import count, score

ROOT = Path(__file__).resolve().parents[1]
WORDS = ROOT / "fixtures" / "words"
OTHER_LANGUAGES = "it es fr de pt nl sv da nb pl cs tr ru uk el".split()  # noqa: SIM905
every_language = pytest.mark.parametrize("language", ["en", *OTHER_LANGUAGES])


@cache
def about(language):
    return tomllib.loads((WORDS / language / "about.toml").read_text(encoding="utf-8"))


@cache
def alphabet(language):
    return of_list(language, about(language))


def spellings(language, name):
    return (WORDS / language / f"{name}.txt").read_text(encoding="utf-8").splitlines()


@cache
def folded(language, name):
    return [alphabet(language).fold(word) for word in spellings(language, name)]


def missing(words, language, name):
    return set(words.split()) - set(folded(language, name))


def test_every_shipped_list_is_tested_here():
    assert {path.parent.name for path in WORDS.glob("*/about.toml")} == {"en", *OTHER_LANGUAGES}


def test_english_has_about_2900_answers_and_9400_accepted_words():
    assert 2800 <= len(spellings("en", "answers")) <= 3000
    assert 9200 <= len(spellings("en", "guesses")) <= 9700


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_other_languages_have_enough_words(language):
    assert len(spellings(language, "answers")) >= 900
    assert 4000 <= len(spellings(language, "guesses")) <= 20_000


@every_language
@pytest.mark.parametrize("name", ["answers", "guesses", "offensive"])
def test_words_fold_to_five_letters_and_are_sorted_without_duplicates(language, name):
    words = folded(language, name)
    assert [word for word in words if not alphabet(language).is_word(word)] == []
    assert words == alphabet(language).in_order(set(words))


@every_language
def test_every_answer_is_accepted_under_the_same_spelling(language):
    assert set(spellings(language, "answers")) <= set(spellings(language, "guesses"))


@every_language
def test_only_german_nouns_have_a_capital(language):
    start = 1 if language == "de" else 0
    assert [word for word in spellings(language, "guesses") if not word[start:].islower()] == []


@every_language
def test_no_offensive_word_is_an_answer(language):
    offensive = set(folded(language, "offensive"))
    assert offensive & set(folded(language, "guesses"))
    assert offensive & set(folded(language, "answers")) == set()


@every_language
def test_lists_were_rebuilt_after_the_last_curation(language):
    answers = set(folded(language, "answers"))
    assert set(folded(language, "add-answers")) <= answers
    assert set(folded(language, "add-guesses")) <= set(folded(language, "guesses"))
    assert set(folded(language, "not-answers")) & answers == set()


def test_spanish_tells_enye_from_n():
    assert missing("sueño señor dueño otoño soñar sonar cañon canon", "es", "answers") == set()
    assert missing("sueno cañas canas caños canos", "es", "guesses") == set()
    assert {"coños", "conos"} & set(folded("es", "offensive")) == {"coños"}


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "house water chair donut pesto"),
        ("it", "libro mondo pizza caffè città"),
        ("es", "árbol libro perro lápiz queso"),
        ("fr", "école cœur table fleur forêt"),
        ("de", "Tisch Katze Käse groß Angst"),
        ("pt", "livro avião praça noite órfão"),
        ("nl", "fiets tafel ijzer prijs trein"),
        ("sv", "björn äpple fågel kaffe entré"),
        ("da", "bjørn værdi kaffe måned cykel"),
        ("nb", "bjørn kjøtt poeng lærer måned"),
        ("pl", "chleb łóżko dzień żółty gałąź"),
        ("cs", "kniha město dveře chyba důvod"),
        ("tr", "kitap balık çiçek soğuk insan"),
        ("ru", "книга актёр берег время чайка"),
        ("uk", "книга місто поїзд ґанок заєць"),
        ("el", "λόγος σπίτι ήλιος καφές καΐκι"),
    ],
)
def test_everyday_words_are_answers_in_their_true_spelling(language, words):
    assert set(words.split()) - set(spellings(language, "answers")) == set()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("sv", "huset bilar köpte gröna"),
        ("da", "huset biler købte børns"),
        ("nb", "huset biler broen kjøpt"),
        ("pl", "stołu wojsk domów robię"),
        ("cs", "hradu knihy dělám malou"),
        ("tr", "evler geldi olduk adamı"),
        ("ru", "ножом книги знаем белая"),
        ("uk", "книги міста знаєш білим"),
        ("el", "έκανα λόγου χέρια μέρες"),
    ],
)
def test_inflected_forms_are_accepted_but_are_not_answers(language, words):
    assert set(words.split()) - set(spellings(language, "guesses")) == set()
    assert set(words.split()) & set(spellings(language, "answers")) == set()


def test_greek_words_keep_their_final_sigma():
    assert [word for word in spellings("el", "guesses") if word.endswith("σ")] == []


@pytest.mark.parametrize(("language", "numeral"), [("it", "xviii"), ("fr", "xviie")])
def test_roman_numerals_are_not_words(language, numeral):
    assert numeral not in folded(language, "guesses")


def test_english_accepts_the_words_of_the_examples_and_both_spellings():
    played = "taste beats seats geese balsa stare store horde fumes plain trace crack slink snaky"
    assert missing(f"{played} admin salet soare fiber fibre odour", "en", "guesses") == set()


def test_the_secrets_and_candidates_of_the_examples_are_english_answers():
    secrets = "plant feast those float favor"
    candidates = "await giant plait cramp crank crash crawl crazy franc polar molar solar"
    assert missing(f"{secrets} {candidates}", "en", "answers") == set()


def test_four_rows_of_the_plant_game_leave_the_four_words_on_the_rules_page():
    rows = ["stare", "store", "horde", "fumes"]
    candidates = [
        answer
        for answer in folded("en", "answers")
        if all(count(score(answer, guess)) == count(score("plant", guess)) for guess in rows)
    ]
    assert candidates == ["await", "giant", "plait", "plant"]


@every_language
def test_a_list_has_a_name_and_its_languages_alphabet(language):
    assert about(language)["name"]
    assert alphabet(language) == known(language)


@every_language
def test_every_source_is_credited_with_its_notice(language):
    sources = about(language)["sources"]
    assert "wordfreq" in [source["name"] for source in sources]
    for source in sources:
        assert all(source[key] for key in ("name", "authors", "url"))
        assert isinstance(source["licences"], list)  # If it is empty, the notice is the licence.
        notice = (WORDS / language / source["notice"]).read_text(encoding="utf-8")
        assert notice.strip()
        for licence in re.findall(r"\b(?:L?GPL|MPL|Apache)-[\d.]+txt", notice):
            assert (WORDS / "licences" / licence).is_file()


def test_the_cryptics_dictionary_is_marked_for_prominent_display():
    [source] = [source for source in about("en")["sources"] if source.get("prominent")]
    notice = (WORDS / "en" / source["notice"]).read_text(encoding="utf-8")
    assert "Copyright (c) J Ross Beresford" in notice


@every_language
def test_the_manual_gives_the_current_counts(language):
    answers, guesses = (len(spellings(language, name)) for name in ("answers", "guesses"))
    manual = (ROOT / "docs" / "dictionaries.md").read_text(encoding="utf-8")
    assert f"| `{language}` | {answers:,} | {guesses:,} |" in manual
