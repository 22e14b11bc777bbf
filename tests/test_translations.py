"""The catalogues in locale/ against the source, their compiled forms and the libraries."""

import ast
import os
import re
from pathlib import Path

import allauth
import django
import polib
import pytest
from django.conf import settings
from django.utils import translation
from django.utils.translation.template import templatize

from games.coach import facts
from games.puzzles import board_text
from scripts import catalogues, colour_names

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
LIBRARY_STRINGS = "accounts/library_strings.py"
REMEDY = "Run scripts/translate, translate what it lists, and run it again."

# Straight quotes count as markup: a translation is not escaped, and may stand in an attribute.
MARKUP = re.compile(r'%\(\w+\)[sd]|%.?|<[^>]*>|["<>&]')


@pytest.fixture(scope="module", params=LANGUAGES)
def catalogue(request):
    return polib.pofile(str(catalogues.paths()[request.param]))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    if not catalogues.has_gettext():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(catalogues.NEEDS_GETTEXT)
    return polib.pofile(str(catalogues.extract(tmp_path_factory.mktemp("source"))))


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    """Each English form of an entry, with its translation."""
    if entry.msgid_plural:
        first, *others = (text for _, text in sorted(entry.msgstr_plural.items()))
        return [(entry.msgid, first), *((entry.msgid_plural, text) for text in others)]
    return [(entry.msgid, entry.msgstr)]


def markup(text):
    return sorted(MARKUP.findall(text))


def test_every_catalogue_belongs_to_a_language_of_the_site():
    assert list(catalogues.paths()) == sorted(LANGUAGES)


def test_every_string_in_the_source_is_translated(source, catalogue):
    translated = {key(entry) for entry in catalogue.translated_entries()}
    assert [entry.msgid for entry in source if key(entry) not in translated] == [], REMEDY


def test_no_string_is_hidden_from_the_catalogues(source):
    """xgettext does not look inside an f-string, so a sentence there would stay in English."""
    listed = {entry.msgid for entry in source}
    modules = (p for name in catalogues.SOURCES for p in (catalogues.ROOT / name).rglob("*.py"))
    said = {
        node.args[0].value
        for path in modules
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("_", "gettext", "gettext_lazy", "ngettext")
        and isinstance(node.args[0], ast.Constant)
    }
    assert "Would the counts still work out?" in said
    assert said - listed == set()


def test_no_string_outlives_its_source(source, catalogue):
    wanted = {key(entry) for entry in source}
    assert [entry.msgid for entry in catalogue if key(entry) not in wanted] == [], REMEDY


def test_placeholders_and_markup_are_those_of_the_english(catalogue):
    changed = [
        text
        for entry in catalogue.translated_entries()
        for english, text in forms(entry)
        # Where the first form also serves 21 and 31, it needs the number that "one" lacks.
        if markup(text) not in (markup(english), markup(entry.msgid_plural or english))
    ]
    assert changed == []


def test_the_compiled_catalogue_matches_its_source(catalogue):
    compiled = polib.mofile(str(Path(catalogue.fpath).with_suffix(".mo")))
    expected = {key(entry): forms(entry) for entry in catalogue.translated_entries()}
    assert {key(entry): forms(entry) for entry in compiled} == expected, REMEDY
    assert compiled.metadata["Plural-Forms"] == catalogue.metadata["Plural-Forms"]


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_the_colour_blind_catalogue_is_whole_and_up_to_date(source, language):
    if language == "en":
        usual = colour_names.in_english(source.fpath)
    else:
        usual = polib.mofile(str(catalogues.paths()[language].with_suffix(".mo")))
    expected, missed = colour_names.derive(usual, colour_names.by_language()[language])
    assert missed == set(), REMEDY
    compiled = polib.mofile(str(colour_names.path(language)))
    assert {key(e): forms(e) for e in compiled} == {key(e): forms(e) for e in expected}, REMEDY


def test_our_translations_take_priority_over_the_libraries(catalogue):
    with translation.override(catalogue.metadata["Language"]):
        for entry in catalogue.translated_entries():
            if entry.msgid_plural:
                counts = (1, 2, 5)[: len(entry.msgstr_plural)]
                said = [translation.ngettext(entry.msgid, entry.msgid_plural, n) for n in counts]
            elif entry.msgctxt:
                said = [translation.pgettext(entry.msgctxt, entry.msgid)]
            else:
                said = [translation.gettext(entry.msgid)]
            assert said == [text for _, text in forms(entry)]


@pytest.mark.parametrize(
    ("language", "alike"),
    [
        ("ru", [{1, 21, 101}, {2, 4, 22}, {0, 5, 11, 12}]),
        ("uk", [{1, 21, 101}, {2, 4, 22}, {0, 5, 11, 12}]),
        ("pl", [{1}, {2, 4, 22}, {0, 5, 12, 21}]),
        ("cs", [{1}, {2, 4}, {0, 5, 22}]),
    ],
)
def test_plurals_follow_the_language(language, alike):
    entry = polib.pofile(str(catalogues.paths()[language])).find("%(words)s word")
    with translation.override(language):
        for form, numbers in enumerate(alike):
            said = {translation.ngettext(entry.msgid, entry.msgid_plural, n) for n in numbers}
            assert said == {entry.msgstr_plural[form]}
    assert len(set(entry.msgstr_plural.values())) == len(alike)


@pytest.mark.parametrize(
    ("language", "letters", "said"),
    [
        ("es", "AI", "A e I"),
        ("es", "IAY", "I, A y Y"),
        ("it", "AE", "A ed E"),
        ("it", "EI", "E e I"),
    ],
)
def test_and_follows_the_sound_of_the_last_letter(language, letters, said):
    with translation.override(language):
        assert facts.listed(letters) == said


def test_no_other_spanish_sentence_can_say_y_before_i():
    before_letters = re.compile(r"\b[yo] %\((letters?|old|new|one|other|added|dropped|word)\)")
    entries = polib.pofile(str(catalogues.paths()["es"]))
    assert [text for e in entries for _, text in forms(e) if before_letters.search(text)] == []


def test_a_string_that_a_catalogue_lacks_is_shown_in_english(settings, tmp_path):
    partial = polib.POFile()
    partial.metadata = polib.pofile(str(catalogues.paths()["pl"])).metadata | {"Language": "sk"}
    partial.append(polib.POEntry(msgid="Play", msgstr="Hrať"))
    (tmp_path / "sk" / "LC_MESSAGES").mkdir(parents=True)
    partial.save_as_mofile(str(tmp_path / "sk" / "LC_MESSAGES" / "django.mo"))
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]
    with translation.override("sk"):
        assert translation.gettext("Play") == "Hrať"
        assert translation.gettext("Puzzle solved") == "Puzzle solved"
        assert [board_text.tries(n) for n in (1, 5)] == ["1 try left.", "5 tries left."]


def test_the_enter_key_has_six_letters_at_most(catalogue):
    assert len(catalogue.find("ENTER").msgstr) <= 6


def literals(path):
    """What a module passes to functions, among it all that it has translated."""
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    arguments = (each for node in nodes if isinstance(node, ast.Call) for each in node.args)
    return {each.value for each in arguments if isinstance(each, ast.Constant)}


def test_the_libraries_still_say_each_string_that_we_translate_for_them():
    """An upgrade that rewords one would otherwise bring back English, unnoticed."""
    in_allauth, in_django = Path(allauth.__file__).parent, Path(django.__file__).parent
    modules = [
        *(p for name in ("adapter", "fields", "forms") for p in in_allauth.glob(f"*/{name}.py")),
        *in_allauth.glob("mfa/*/forms.py"),
        *(in_django / "forms" / name for name in ("fields.py", "models.py")),
        in_django / "core" / "validators.py",
        in_django / "contrib" / "auth" / "password_validation.py",
    ]
    in_code = set().union(*map(literals, modules))
    in_templates = "".join(
        templatize(path.read_text(encoding="utf-8"))
        for path in (in_allauth / "templates").rglob("*.*")
    )
    ours = literals(catalogues.ROOT / LIBRARY_STRINGS)
    gone = [text for text in ours - in_code if repr(text) not in in_templates]
    assert gone == [], f"Find the new wording, and put it in {LIBRARY_STRINGS}."
