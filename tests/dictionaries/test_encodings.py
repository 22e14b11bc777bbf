import unicodedata

import pytest

from games.dictionaries.reading import Choices, WordFileError, read, read_proposing
from games.engine.alphabets import known
from tests.dictionaries.editing import command, roles
from tests.playing import FOREIGN_WORDS, make_dictionary

pytestmark = pytest.mark.any_database

WORDS = FOREIGN_WORDS | {
    "cs": "kočka večer dveře čtyři město žízeň škola",
    "pl": "łąkom źrebi ślady żółty gęsty",
    "nb": "bjørn værer håret",
    "uk": "Ліжко Ціпок їжака ґанок вікно",
    "lt": "ąžuol šuolį ūkana čiulp",
}
FILES = [
    *[("tr", "cp1254"), ("tr", "iso8859-9"), ("cs", "cp1250"), ("cs", "iso8859-2")],
    *[("pl", "cp1250"), ("pl", "iso8859-2"), ("ru", "cp1251"), ("ru", "koi8-r")],
    *[("ru", "cp866"), ("ru", "utf-16-le"), ("uk", "cp1251"), ("el", "iso8859-7")],
    *[("he", "cp1255"), ("he", "utf-16-be"), ("nb", "latin-1"), ("sv", "cp1252")],
    ("lt", "cp1257"),
]


def saved(words, encoding):
    return words.replace(" ", "\r\n").encode(encoding)


def spellings(reading):
    return " ".join(entry.spelling for entry in reading.entries)


@pytest.mark.parametrize(("language", "encoding"), FILES)
def test_the_alphabet_settles_the_encoding(language, encoding):
    alphabet, words = known(language), WORDS[language]
    reading = read(saved(words, encoding), name="a.txt", folding=alphabet)
    assert (spellings(reading), reading.notices) == (alphabet.lower(words), [])
    capitals = read(saved(alphabet.upper(words), encoding), name="a.txt", folding=alphabet)
    assert [entry.word for entry in capitals.entries] == alphabet.fold(words).split()


@pytest.mark.parametrize(("language", "encoding"), FILES)
def test_without_an_alphabet_or_a_known_code_the_best_proposal_settles_it(language, encoding):
    data = saved(WORDS[language], encoding)
    reading = read_proposing(data, name="a.txt", language="xx", choices=Choices())
    assert spellings(reading) == known(language).lower(WORDS[language])


def test_the_code_settles_it_for_a_dictionary_of_a_to_z():
    reading = read(saved(WORDS["tr"], "cp1254"), name="a.txt", folding="plain", language="tr")
    assert reading.entries[0][:2] == ("balik", "balık")


def test_a_code_page_that_nothing_settles_is_pointed_out_and_can_be_chosen(english, file):
    path = file(saved(WORDS["tr"], "cp1254"))
    assert "it may be windows-1254" in command("import_words", "en", path, "--dry-run")
    command("import_words", "en", path, "--encoding", "cp1254")
    assert "balik" in roles(english)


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
        ("книга\nгород\n".encode() + "чайка".encode("cp1251"), "", "broken-encoding"),
        ("чайка".encode("cp1251"), "utf-8", "broken-encoding"),
        ("чайка".encode("cp1251"), "rot13", "no-such-encoding"),
        ("чайка".encode("cp1251"), "\0", "no-such-encoding"),
    ],
)
def test_a_mixed_or_misnamed_encoding_is_refused(data, encoding, code):
    with pytest.raises(WordFileError) as refusal:
        read(data, name="a.txt", folding=known("ru"), choices=Choices(encoding=encoding))
    assert refusal.value.code == code


def test_a_hunspell_file_in_iso_8859_imports_its_true_words(db, file):
    polish = make_dictionary("pl", "Polski", answers=["dobry"], own_alphabet=known("pl").as_data())
    command(
        "import_words", "pl", file("3\nślady/Nq\nżółty/XY\nłąka/M".encode("iso8859-2"), "a.dic")
    )
    assert set(roles(polish)) == {"dobry", "ślady", "żółty"}


def test_turkish_capitals_are_read_as_turkish_even_decomposed():
    data = unicodedata.normalize("NFD", "BALIK\nKİTAP\n").encode()
    assert spellings(read(data, name="a.txt", folding=known("tr"))) == "balık kitap"


def test_a_header_in_the_lists_language_is_a_header():
    data = "Слово;Перевод\nкнига;книжка\nгород;место\n".encode()
    assert spellings(read(data, name="a.csv", folding=known("ru"))) == "книга город"
