import random
from string import ascii_lowercase

import pytest

from games.engine.alphabets import Alphabet, AlphabetError, from_letters, keyboards, known, propose
from games.engine.alphabets.languages import codes
from tests.playing import FOREIGN_WORDS

ARMENIAN = "".join(map(chr, range(0x561, 0x587)))


def words_of(letters, count):
    rng = random.Random(1)
    return ["".join(rng.choices(letters, k=5)) for _ in range(count)]


@pytest.mark.parametrize("language", FOREIGN_WORDS)
def test_a_known_language_gets_its_whole_alphabet_from_a_short_list(language):
    assert propose(FOREIGN_WORDS[language].split(), f"{language}-xx") == known(language)


@pytest.mark.parametrize("language", ["sv", "tr", "ru", "el", "he", "pl", "cs", "es"])
def test_a_full_list_gives_its_alphabet_without_the_code_and_despite_strays(language):
    usual = known(language)
    words = [usual.show(word) for word in words_of(usual.letters, 1500)]
    derived = propose([*words, "þorna", "crêpe", "ԱԲԳԴԵ", "plaнt"])
    for part in ("letters", "keys", "capitals", "finals", "direction"):
        assert getattr(derived, part) == getattr(usual, part)


def test_a_rare_letter_gets_a_key_only_if_it_tells_words_apart():
    words = [*words_of(ascii_lowercase, 200), "hälla", "hålla", "halla", "cafés"]
    alphabet = propose(words)
    assert set(alphabet.letters) - set(ascii_lowercase) == set("åä")
    assert alphabet.keys.startswith("qwertyuiop")


def test_a_known_language_keeps_its_custom_though_words_merge():
    assert propose(["péché", "pêche"], "fr") == known("fr")


def test_a_list_in_another_script_than_its_codes_is_believed():
    assert propose(["škola", "kuća", "čamac"], "sr").is_latin


def test_a_script_with_no_known_keyboard_gets_its_letters_in_order():
    alphabet = propose(words_of(ARMENIAN, 1500))
    assert alphabet.letters == "".join(alphabet.key_rows) == ARMENIAN
    assert propose(words_of("ܐܒܓܕܗܘܙܚ", 50)).direction == "rtl"


def test_too_many_letters_are_refused():
    with pytest.raises(AlphabetError, match="No 48 letters"):
        propose(words_of([chr(0x4E00 + n) for n in range(500)], 1000))


@pytest.mark.parametrize("language", codes())
def test_a_languages_own_letters_give_its_alphabet(language):
    usual = known(language)
    given = from_letters(", ".join(usual.upper(usual.letters)), language)
    assert given == usual


def test_given_letters_take_what_fits_of_the_language():
    german = from_letters(ascii_lowercase + "ä", "de")
    assert (german.fold("Käse"), german.fold("Öl"), german.keys[:6]) == ("käse", "oel", "qwertz")
    assert from_letters("אבגדהוזחטיכךלמםנןסעפףצץקרשת") == known("he")


def test_any_letters_fit_a_phone_on_any_keyboard():
    rng = random.Random(1)
    pool = ascii_lowercase + "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ"
    for size in [*range(2, 49)] * 5:
        letters = "".join(rng.sample(pool, size))
        for keys in ("", known("en").keys, known("cs").keys):
            laid_out = Alphabet(letters, keyboards.adapted(keys, letters))
            assert sorted("".join(laid_out.key_rows)) == sorted(letters)
