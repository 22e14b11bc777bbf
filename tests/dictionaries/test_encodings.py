import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.dictionaries import shipped
from games.dictionaries.reading import Choices, WordFileError, read, read_proposing
from games.dictionaries.reading.files import code_page
from games.dictionaries.reading.tables import decode
from games.engine.alphabets import known
from games.models import Dictionary
from tests.dictionaries.editing import command, roles
from tests.playing import FOREIGN_WORDS, make_dictionary

WORDS = FOREIGN_WORDS | {
    "cs": "kočka večer dveře čtyři město žízeň škola",
    "pl": "łąkom źrebi ślady żółty gęsty",
    "nb": "bjørn værer håret",
    "uk": "Ліжко Ціпок їжака ґанок вікно",
    "lt": "ąžuol šuolį ūkana čiulp",
}
USUAL = [
    *[("tr", "cp1254"), ("cs", "cp1250"), ("pl", "cp1250"), ("ru", "cp1251"), ("uk", "cp1251")],
    *[("el", "cp1253"), ("he", "cp1255"), ("nb", "latin-1"), ("sv", "cp1252"), ("lt", "cp1257")],
    *[("ru", "utf-8"), ("he", "utf-16"), ("cs", "utf-8-sig")],
]
OTHERS = [("pl", "iso8859-2"), ("ru", "koi8-r"), ("ru", "cp866"), ("he", "utf-16-be")]


def saved(words, encoding):
    return words.replace(" ", "\r\n").encode(encoding)


def spellings(reading):
    return " ".join(entry.spelling for entry in reading.entries)


@pytest.mark.parametrize(("language", "encoding"), USUAL)
def test_unicode_and_the_languages_code_page_need_no_choice(language, encoding):
    alphabet, words = known(language), WORDS[language]
    reading = read(saved(words, encoding), name="a.txt", folding=alphabet)
    assert (spellings(reading), reading.notices) == (alphabet.lower(words), [])
    capitals = read(saved(alphabet.upper(words), encoding), name="a.txt", folding=alphabet)
    assert [entry.word for entry in capitals.entries] == alphabet.fold(words).split()


@pytest.mark.parametrize(("language", "encoding"), OTHERS)
def test_any_other_encoding_can_be_chosen(language, encoding):
    data, choices = saved(WORDS[language], encoding), Choices(encoding=encoding)
    reading = read_proposing(data, name="a.txt", language="xx", choices=choices)
    assert spellings(reading) == known(language).lower(WORDS[language])


def test_a_new_language_with_no_known_code_page_is_asked_for_one(editor):
    unknown = Dictionary.objects.create(language="xx", name="Unknown")
    question = editor.upload(unknown, saved(WORDS["ru"], "cp1251"), "add-answers")
    assert "Choose its encoding" in question.text
    editor.confirm(editor.choose(question, encoding="windows-1251"))
    assert "книга" in roles(unknown)


def test_the_code_settles_it_for_a_dictionary_of_a_to_z():
    reading = read(saved(WORDS["tr"], "cp1254"), name="a.txt", folding="plain", language="tr")
    assert reading.entries[0][:2] == ("balik", "balık")


def test_a_letter_that_the_language_never_writes_is_named(db, file):
    spanish = make_dictionary("es", "Español", answers=["playa"])
    path = file(saved("épico playa perro queso", "mac-roman"))
    report = command("import_words", "es", path, "--dry-run")
    assert "a letter that the language does not write: žpico." in report
    assert "does not write" not in command("import_words", "es", path, "--encoding", "mac-roman")
    assert spanish.words.get(text="epico").spelling == "épico"


@pytest.mark.parametrize("words", shipped.lists(), ids=lambda words: words.language)
def test_no_shipped_word_has_a_letter_that_its_language_never_writes(words):
    accented = [word for word in words.read("guesses.txt").split() if not words.alphabet.has(word)]
    data = "\n".join([*accented, words.alphabet.letters[:5]]).encode()
    assert read(data, name="a.txt", folding=words.alphabet, language=words.language).odd == []


@given(
    st.sampled_from(sorted(WORDS)), st.sampled_from(["{}", "1. {}", "{};12", "{}/AB"]), st.data()
)
@settings(derandomize=True, database=None, deadline=None)
def test_a_list_need_not_look_like_prose_to_be_decoded(language, shape, data):
    alphabet, page = known(language), code_page(language, known(language))
    words = data.draw(st.lists(st.sampled_from(WORDS[language].split()), min_size=3))
    text = "\n".join(shape.format(alphabet.upper(word)) for word in words)
    assert (
        decode(text.encode(data.draw(st.sampled_from(["utf-8", page]))), code_page=page)[0] == text
    )


def test_western_accents_raise_no_doubt():
    reading = read(saved("crème fêtes cafés", "cp1252"), name="a.txt", folding="plain")
    assert (spellings(reading), reading.notices) == ("crème fêtes cafés", [])


def test_the_preview_offers_another_encoding(editor, english):
    preview = editor.upload(english, saved(WORDS["cs"], "cp1250"))
    editor.confirm(editor.choose(preview, encoding="windows-1250"))
    assert english.words.get(text="kocka").spelling == "kočka"


@pytest.mark.parametrize(
    ("data", "encoding", "code"),
    [
        ("чайка".encode("cp1251"), "utf-8", "broken-encoding"),
        ("чайка".encode("cp1251"), "rot13", "no-such-encoding"),
        ("чайка".encode("cp1251"), "\0", "no-such-encoding"),
    ],
)
def test_a_wrong_or_misnamed_encoding_is_refused(data, encoding, code):
    with pytest.raises(WordFileError) as refusal:
        read(data, name="a.txt", folding=known("ru"), choices=Choices(encoding=encoding))
    assert refusal.value.code == code


def test_a_hunspell_file_in_iso_8859_imports_its_true_words(db, file):
    polish = make_dictionary("pl", "Polski", answers=["dobry"], own_alphabet=known("pl").as_data())
    path = file("3\nślady/Nq\nżółty/XY\nłąka/M".encode("iso8859-2"), "a.dic")
    command("import_words", "pl", path, "--encoding", "iso-8859-2")
    assert set(roles(polish)) == {"dobry", "ślady", "żółty"}


def test_turkish_capitals_are_read_as_turkish_even_decomposed():
    data = unicodedata.normalize("NFD", "BALIK\nKİTAP\n").encode()
    assert spellings(read(data, name="a.txt", folding=known("tr"))) == "balık kitap"


def test_a_header_in_the_lists_language_is_a_header():
    data = "Слово;Перевод\nкнига;книжка\nгород;место\n".encode()
    assert spellings(read(data, name="a.csv", folding=known("ru"))) == "книга город"
