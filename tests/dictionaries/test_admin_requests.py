import pytest

from accounts.models import User
from games.dictionaries import unknown_words
from tests.dictionaries.editing import DICTIONARIES, REFUSED, WORDS, Staff, contents

LISTS = {
    DICTIONARIES: "switch_on",
    WORDS: "make_removed",
    REFUSED: "accept",
    "/admin/accounts/user/": "",
    "/admin/auth/group/": "delete_selected",
}
ODD = ["x", "", "\0", "9" * 30, "-" + "9" * 30, "9" * 5000, "²", "(", "1,x"]
PARAMETERS = [
    *("q", "o", "p", "all", "e", "_to_field", "_facets", "language", "state", "dictionary"),
    *("role__exact", "edited__exact", "dictionary__id__exact", "groups__id__exact"),
    *("groups__isnull", "id__in", "text__regex", "name__regex", "date_joined__gte"),
]


@pytest.fixture
def root(editor, english):
    unknown_words.count(language="en", word="zebra")
    return Staff(User.objects.create_superuser("root@example.com"))


@pytest.mark.parametrize("address", LISTS)
def test_no_parameter_of_a_list_breaks_it(root, address):
    taken = [name for name in PARAMETERS if root.get(address, {name: "1"}).status_code != 400]
    assert ("q" in taken, "text__regex" in taken) == (True, False)
    for value in ODD:
        for name in taken:
            assert root.get(address, {name: value}).status_code in (200, 302, 400), (name, value)
        for page in ("change", "history"):
            assert root.get(f"{address}{value[:40]}/{page}/").status_code < 500


@pytest.mark.parametrize(("address", "action"), LISTS.items())
def test_a_selection_that_is_no_id_is_refused(root, english, address, action):
    before = contents(english)
    for value in ODD:
        fields = {"action": action, "index": 0, "_selected_action": [1, value]}
        assert root.post(address, fields).status_code == 400, value
    assert contents(english) == before
    for value in ODD:
        for name in ("index", "select_across", "shown", "accept"):
            fields = {"action": action, "_selected_action": 10**17, name: value}
            assert root.post(address, fields).status_code < 500, (name, value)


def test_no_value_in_a_form_breaks_it(root, editor):
    for value in ODD:
        for address, name in [
            (f"{WORDS}add/", "dictionary"),
            ("/admin/auth/group/add/", "permissions"),
            (f"/admin/accounts/user/{editor.user.pk}/change/", "groups"),
            (f"/admin/accounts/user/{editor.user.pk}/change/", "initial-groups"),
        ]:
            assert root.post(address, {name: value}).status_code < 500, (name, value)
            assert root.get(address, {name: value}).status_code < 500, (name, value)


@pytest.mark.parametrize("address", LISTS)
def test_a_lists_own_filters_work(root, german, address):
    listing = root.get(address).context["cl"]
    for each in listing.filter_specs:
        for choice in each.choices(listing):
            assert root.get(address + choice["query_string"]).status_code == 200


def test_the_admin_is_all_in_english_and_the_game_is_not(editor, english):
    User.objects.update(language="de")
    page = editor.get(WORDS, headers={"Accept-Language": "de"})
    assert "Add word" in page.text
    assert ('<html lang="en"' in page.text, page["Content-Language"]) == (True, "en")
    assert '<html lang="de"' in editor.get("/").text
