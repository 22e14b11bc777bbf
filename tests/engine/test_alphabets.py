import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.alphabets import A_TO_Z, Alphabet, AlphabetError, known, languages, named
from games.engine.rules import WORD_CODE, Counts

EVERY = [known(code) for code in languages.codes()]


@pytest.mark.parametrize(
    ("language", "spelling", "folded", "shown"),
    [
        ("sv", "HÄLLA", "hälla", "HÄLLA"),
        ("sv", "ha\N{COMBINING RING ABOVE}lla", "hålla", "HÅLLA"),
        ("sv", "idéer", "ideer", "IDEER"),
        ("es", "Sueño", "sueño", "SUEÑO"),
        ("es", "árbol", "arbol", "ARBOL"),
        ("de", "Käse", "kaese", "KAESE"),
        ("de", "GROẞ", "gross", "GROSS"),
        ("nl", "krĳg", "krijg", "KRIJG"),
        ("fr", "cœur", "coeur", "COEUR"),
        ("tr", "BALIK", "balık", "BALIK"),
        ("tr", "KİTAP", "kitap", "KİTAP"),
        ("tr", "kâğıt", "kağıt", "KAĞIT"),
        ("en", "INDIA", "india", "INDIA"),
        ("en", "İndıa", "india", "INDIA"),
        ("ru", "Актёр", "актер", "АКТЕР"),
        ("ru", "чайка", "чайка", "ЧАЙКА"),
        ("el", "λόγος", "λογοσ", "ΛΟΓΟΣ"),
        ("el", "ΛΟΓΟΣ", "λογοσ", "ΛΟΓΟΣ"),
        ("he", "שׁוּלְחָן", "שולחנ", "שולחן"),
        ("he", "ממממם", "מממממ", "ממממם"),
    ],
)
def test_a_spelling_folds_to_its_letters_and_is_shown_as_the_language_writes_it(
    language, spelling, folded, shown
):
    alphabet = known(language)
    assert (alphabet.fold(spelling), alphabet.show(folded)) == (folded, shown)
    assert alphabet.is_word(folded)


def test_two_letters_score_apart_and_two_forms_of_one_score_alike():
    def clue(language, secret, guess):
        return WORD_CODE.clue(*map(known(language).fold, (secret, guess)))

    assert clue("sv", "hälla", "hålla") == Counts(4, 0, 1)
    assert clue("es", "señal", "senal") == Counts(4, 0, 1)
    assert clue("el", "λόγος", "σκυπα") == Counts(0, 1, 4)
    assert clue("he", "ילדים", "מחברת") == Counts(0, 1, 4)


@pytest.mark.parametrize(
    ("language", "spelling", "capitals"),
    [("el", "λόγος", "ΛΟΓΟΣ"), ("de", "groß", "GROẞ"), ("fr", "école", "ÉCOLE")],
)
def test_a_true_spelling_keeps_what_its_language_keeps_in_capitals(language, spelling, capitals):
    assert known(language).upper(spelling) == capitals


def test_words_sort_in_the_alphabets_order():
    words = ["örnen", "åskan", "ägare", "zebra"]
    assert known("sv").in_order(words) == ["zebra", "åskan", "ägare", "örnen"]


@given(st.sampled_from(EVERY), st.data())
def test_a_word_reads_the_same_however_it_is_shown_or_composed(alphabet, data):
    word = data.draw(st.text(alphabet.letters, min_size=3, max_size=8))
    shown = alphabet.show(word)
    assert len(shown) == len(word)
    for text in (word, shown, alphabet.lower(shown), unicodedata.normalize("NFD", shown)):
        assert alphabet.fold(text) == word
    assert Alphabet(**alphabet.as_data()) == alphabet


@pytest.mark.parametrize("folding", ["plain", "german"])
def test_the_named_rules_fold_every_character_as_release_1_0_0_did(folding):
    table = {"æ": "ae", "œ": "oe", "ß": "ss", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
    table |= {"ä": "ae", "ö": "oe", "ü": "ue"} if folding == "german" else {}
    compared = 0
    for char in map(chr, range(0x2200)):
        spelled_out = unicodedata.normalize("NFKC", char).lower().translate(str.maketrans(table))
        parts = unicodedata.normalize("NFD", spelled_out)
        then = "".join(part for part in parts if not unicodedata.combining(part))
        if A_TO_Z.has(then):
            assert named(folding).fold(char) == then
            compared += 1
    assert compared > 500


def test_the_shipped_a_to_z_languages_keep_the_alphabets_that_their_editions_name():
    assert [known(code) for code in ("en", "pt-br", "fr", "de")] == [
        *(A_TO_Z, A_TO_Z),
        *(named("plain", "azerty"), named("german", "qwertz")),
    ]
    assert known("xx") is None


@pytest.mark.parametrize(
    ("part", "value", "said"),
    [
        ("letters", "a", "2 to 48 letters"),
        ("letters", "abC", "“C” is not one letter"),
        ("letters", "ab<", "“<” is not one letter"),
        ("letters", "abĳ", "“ĳ” is not one letter"),
        ("letters", "abca", "twice: a"),
        ("direction", "up", "ltr or rtl"),
        ("folds", "ä", "such as ä=ae"),
        ("folds", "a=b", "a is a letter"),
        ("folds", "ä=z", "which is no letter"),
        ("capitals", "a=B", "needs a capital of its own"),
        ("finals", "a=b", "the second not"),
        ("keys", "ab", "Without one: c"),
        ("keys", "abcd", "are none: d"),
        ("keys", "abc a", "twice: a"),
        ("desktop", "abz", "z is no letter"),
    ],
)
def test_a_wrong_part_is_refused_by_name(part, value, said):
    with pytest.raises(AlphabetError, match=said) as refusal:
        replace(Alphabet("abc", "a bc"), **{part: value})
    assert refusal.value.part == part


@pytest.mark.parametrize("keys", ["qwertyuiopasdf ghjklz xcvbnm", "qwert yuiop asdfg hjklz xcvbnm"])
def test_a_keyboard_too_large_for_a_phone_is_refused(keys):
    with pytest.raises(AlphabetError, match="A phone has room"):
        replace(A_TO_Z, keys=keys)
