"""What one editor does is not lost through another's open page, or with their account."""

import html
import re

import pytest

from accounts import removal
from accounts.models import User
from games.models import Dictionary
from tests.dictionaries.editing import (
    DICTIONARIES,
    WORDS,
    Staff,
    contents,
    fields_of,
    make_editor,
    roles,
    told,
)

USERS = "/admin/accounts/user/"


@pytest.fixture
def other(db):
    return Staff(make_editor("other@example.com"))


def test_an_open_word_form_changes_only_what_was_typed_in_it(editor, other, german):
    address = f"{WORDS}{german.words.get(text='gross').pk}/change/"
    form = fields_of(editor.get(address), "word_form")
    other.set_role("make_removed", "gross")
    assert editor.post(address, form | {"spelling": "Groß"}).status_code == 302
    word = german.words.get(text="gross")
    assert (word.role, word.spelling) == ("removed", "Groß")


def test_a_field_that_both_changed_is_refused_once(editor, other, german):
    address = f"{WORDS}{german.words.get(text='gross').pk}/change/"
    form = fields_of(editor.get(address), "word_form")
    other.set_role("make_removed", "gross")
    refusal = editor.post(address, form | {"role": "guess"})
    assert "Somebody changed this to “Removed”" in refusal.text
    assert roles(german)["gross"] == "removed"
    editor.post(address, fields_of(refusal, "word_form"))
    assert roles(german)["gross"] == "guess"


@pytest.mark.parametrize("was_on", [True, False])
def test_an_open_dictionary_form_does_not_switch_it_back(editor, other, english, german, was_on):
    Dictionary.objects.filter(pk=german.pk).update(is_active=was_on)
    address = f"{DICTIONARIES}{german.pk}/change/"
    form = fields_of(editor.get(address), "dictionary_form")
    other.configure(german, is_active=not was_on, language="de-at")
    editor.post(address, form | {"name": "German"})
    german.refresh_from_db()
    assert (german.name, german.language, german.is_active) == ("German", "de-at", not was_on)


def test_an_open_user_form_does_not_give_rights_back(editor):
    root = Staff(User.objects.create_superuser("root@example.com"))
    address = f"{USERS}{editor.user.pk}/change/"
    form = fields_of(root.get(address), "user_form")
    root.post(address, form | {"groups": [], "is_staff": []})
    assert root.post(address, form | {"is_active": []}).status_code == 302
    user = User.objects.get(pk=editor.user.pk)
    assert (user.is_active, user.is_staff, user.groups.count()) == (False, False, 0)


def test_an_open_list_does_not_bring_a_removed_word_back(editor, other, german):
    zebra = german.words.filter(text="zebra")
    shown = fields_of(editor.get(WORDS), "changelist-form")["shown"]
    other.set_role("make_removed", "zebra")
    assert "Somebody changed ZEBRA" in told(editor.act(WORDS, "make_answer", zebra, shown=shown))
    assert roles(german)["zebra"] == "removed"
    shown = fields_of(editor.get(WORDS), "changelist-form")["shown"]
    editor.act(WORDS, "make_answer", zebra, shown=shown)
    assert roles(german)["zebra"] == "answer"


def test_a_confirmation_for_all_words_holds_for_the_numbers_it_showed(editor, other, german):
    def act(page=None):
        agreed = page and html.unescape(re.search('"confirmed" value="(.*?)"', page.text)[1])
        fields = {"confirmed": agreed} if page else {}
        return editor.act(WORDS, "make_answer", german.words.all(), select_across=1, **fields)

    question = act()
    other.set_role("make_removed", "zebra")
    again = act(question)
    assert roles(german)["zebra"] == "removed"
    act(again)
    assert roles(german)["zebra"] == "answer"


def test_the_last_dictionary_stays_switched_on(editor, english, german, player):
    both = editor.act(DICTIONARIES, "switch_off", [english, german])
    assert "nobody could play" in told(both)
    assert Dictionary.objects.filter(is_active=True).count() == 2
    editor.act(DICTIONARIES, "switch_off", [german])
    assert "nobody could play" in editor.configure(english, is_active=False).text
    assert (english.is_active, player.get("/").status_code) == (True, 200)


def test_histories_keep_a_deleted_editors_lines_without_the_address(editor, other, german):
    root = Staff(User.objects.create_superuser("root@example.com"))
    editor.set_role("make_removed", "zebra")
    other.set_role("make_guess", "gross")
    before = contents(german)
    for leaving in (editor, other):
        removal.delete_account(user=leaving.user)
    removal.prune()

    word = root.get(f"{WORDS}{german.words.get(text='zebra').pk}/history/").text
    for page, lines in [(root.history(german), 2), (word, 1)]:
        assert page.count("a deleted account") == lines
        assert "to “Removed”" in page
        assert "editor@" not in page
    assert contents(german) == before
    assert list(root.get(USERS).context["cl"].result_list) == [root.user]
    stand_in = User.objects.get(email=removal.DELETED_EDITOR)
    assert (stand_in.is_active, stand_in.has_usable_password()) == (False, False)
