import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import reverse

from accounts.models import User
from games.dictionaries import unknown_words
from games.models import Dictionary, RefusedWord, Word
from games.models.dictionaries import ReportedSecret
from tests.dictionaries.editing import DICTIONARIES, REFUSED, WORDS, Staff, contents


@pytest.fixture
def viewer(db):
    user = User.objects.create_user("viewer@example.com", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    return Staff(user)


def test_migrating_makes_the_editors_group(db):
    theirs = Permission.objects.filter(group__name="Dictionary editors")
    assert sorted(theirs.values_list("codename", flat=True)) == [
        "add_dictionary",
        "add_word",
        "change_dictionary",
        "change_refusedword",
        "change_word",
        "view_dictionary",
        "view_refusedword",
        "view_word",
    ]


def test_an_editor_reaches_dictionaries_and_nothing_else(editor):
    ours = {Dictionary, Word, RefusedWord, ReportedSecret}
    for model in admin.site._registry:
        meta = model._meta
        response = editor.get(reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist"))
        assert response.status_code == (200 if model in ours else 403)
    assert {model for model in admin.site._registry if model._meta.app_label == "games"} == ours


def test_not_even_a_superuser_deletes_a_dictionary_or_a_word(english):
    root = Staff(User.objects.create_superuser("root@example.com"))
    for address in (f"{DICTIONARIES}{english.pk}", f"{WORDS}{english.words.first().pk}"):
        assert root.post(f"{address}/delete/", {"post": "yes"}).status_code == 403


def test_view_only_staff_can_look_and_export(viewer, english):
    unknown_words.count(language="en", word="zebra")
    word, dictionary = f"{WORDS}{english.words.first().pk}/", f"{DICTIONARIES}{english.pk}/"
    pages = [DICTIONARIES, WORDS, REFUSED, f"{word}change/", f"{dictionary}change/"]
    for address in [*pages, f"{dictionary}history/", f"{dictionary}export/"]:
        response = viewer.get(address)
        assert response.status_code == 200
        assert "/import/" not in response.text
        assert 'name="accept"' not in response.text


def test_view_only_staff_cannot_write(viewer, editor, english):
    unknown_words.count(language="en", word="zebra")
    row, word, before = RefusedWord.objects.get(), english.words.first(), contents(english)
    refusals = [
        viewer.upload(english, "zebra"),
        viewer.confirm(editor.upload(english, "zebra")),
        viewer.configure(english, is_active=False),
        viewer.post(f"{DICTIONARIES}{english.pk}/alphabet/", {"previewed": ""}),
        viewer.post(f"{WORDS}{word.pk}/change/", {"spelling": word.text, "role": "removed"}),
        viewer.post(f"{WORDS}add/", {"dictionary": english.pk, "spelling": "zebra"}),
        viewer.post(REFUSED, {"accept": row.pk}),
        viewer.post(REFUSED, {"dismiss": row.pk}),
    ]
    assert {response.status_code for response in refusals} == {403}
    viewer.set_role("make_removed", "plant")
    viewer.act(DICTIONARIES, "switch_off", [english])
    viewer.act(REFUSED, "accept", [row])
    viewer.act(REFUSED, "dismiss", [row])
    assert contents(english) == before
    assert Dictionary.objects.get().is_active
    assert not RefusedWord.objects.get().dismissed


def test_an_export_needs_the_right_to_see_words(player, english):
    address = f"{DICTIONARIES}{english.pk}/export/?as=answers"
    assert player.get(address).status_code == 302
    staff = Staff(User.objects.create_user("staff@example.com", is_staff=True))
    assert staff.get(address).status_code == 403
