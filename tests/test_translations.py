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

from scripts import catalogues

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
        return [(entry.msgid, entry.msgstr_plural[0]), (entry.msgid_plural, entry.msgstr_plural[1])]
    return [(entry.msgid, entry.msgstr)]


def test_every_catalogue_belongs_to_a_language_of_the_site():
    assert list(catalogues.paths()) == sorted(LANGUAGES)


def test_every_string_in_the_source_is_translated(source, catalogue):
    translated = {key(entry) for entry in catalogue.translated_entries()}
    assert [entry.msgid for entry in source if key(entry) not in translated] == [], REMEDY


def test_no_string_outlives_its_source(source, catalogue):
    wanted = {key(entry) for entry in source}
    assert [entry.msgid for entry in catalogue if key(entry) not in wanted] == [], REMEDY


def test_placeholders_and_markup_are_those_of_the_english(catalogue):
    changed = [
        text
        for entry in catalogue.translated_entries()
        for english, text in forms(entry)
        if sorted(MARKUP.findall(english)) != sorted(MARKUP.findall(text))
    ]
    assert changed == []


def test_the_compiled_catalogue_matches_its_source(catalogue):
    compiled = polib.mofile(str(Path(catalogue.fpath).with_suffix(".mo")))
    expected = {key(entry): forms(entry) for entry in catalogue.translated_entries()}
    assert {key(entry): forms(entry) for entry in compiled} == expected, REMEDY
    assert compiled.metadata["Plural-Forms"] == catalogue.metadata["Plural-Forms"]


def test_our_translations_take_priority_over_the_libraries(catalogue):
    with translation.override(catalogue.metadata["Language"]):
        for entry in catalogue.translated_entries():
            if entry.msgid_plural:
                said = [translation.ngettext(entry.msgid, entry.msgid_plural, n) for n in (1, 2)]
            elif entry.msgctxt:
                said = [translation.pgettext(entry.msgctxt, entry.msgid)]
            else:
                said = [translation.gettext(entry.msgid)]
            assert said == [text for _, text in forms(entry)]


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
