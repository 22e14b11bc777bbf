"""A host's list on the forms: corrected, refused, uploaded, saved and used again."""

import io
import json
import re
from html.parser import HTMLParser
from itertools import product
from urllib.parse import urlencode

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from accounts.removal import delete_account
from games.groups import limits
from games.limits import Limit
from games.models import Group, Round, SavedList
from tests.groups.people import PASSWORD, Person

NEW = "/groups/new/"


class Form(HTMLParser):
    """A round's form, with what a browser would send of it."""

    def __init__(self, response):
        super().__init__()
        self.page, self.url = response.text, response.request["PATH_INFO"]
        self.fields, self.taken, self.rows, self._name = {}, [], [], None
        self.feed(self.page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "tr" and "id" in attrs:
            self.rows.append([])
        if "data-taken" in attrs:
            self.taken.append((attrs["data-word"], attrs["data-meaning"]))
        if name and name.startswith(("cell-", "drop-", "back-")) and attrs.get("type") != "hidden":
            self.rows[-1].append(name)
        if tag in ("textarea", "select"):
            self._name, self.fields[name] = (name, tag), ""
        elif tag == "option" and "selected" in attrs:
            self.fields[self._name[0]] = attrs["value"]
        elif tag == "input" and (attrs.get("type") not in SWITCHES or "checked" in attrs):
            self.fields[name] = attrs.get("value", "on" if "checked" in attrs else "")

    def handle_data(self, data):
        if self._name and self._name[1] == "textarea":
            self.fields[self._name[0]] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._name = None

    def edit(self, row, *, word=None, meaning=None, switch=None):
        changes = zip(self.rows[row], (word, meaning, switch), strict=True)
        self.fields |= {name: value for name, value in changes if value is not None}

    def send(self, person, **changes):
        return person.post(self.url, self.fields | changes)


SWITCHES = ("checkbox", "radio", "file")


def preview(host, words, **fields):
    fields |= {"name": "Owls", "nickname": "Al", "words": words, "preview": ""}
    return Form(host.post(NEW, fields))


def played():
    round = Round.objects.latest("pk")
    return [(round.word(at).marked, round.word(at).meaning) for at in range(1, round.size + 1)]


def test_what_is_left_out_is_named_with_its_reason(english):
    text = "Café\nx\nantidisestablishmentarian\nice cream\ncafe\npshaw\nshit\nwanker\nслово"
    page = Person().post("/groups/words/", {"words": text}).text
    assert re.findall(r'data-word="(.*?)"', page) == ["cafe", "ice cream"]
    assert re.findall(r"<b>(.*?)</b>", page) == [
        *["Not 2 to 16 letters long"] * 2,
        "Already in the list",
        *["It may offend"] * 3,
        "Not only letters of this language",
    ]
    assert (page.count("Change it here"), page.count('name="back-')) == (4, 3)
    assert "Left out: x (Not 2 to 16 letters long)" in Person().make(text).page


def test_corrections_outlast_a_refusal_a_swap_and_a_new_line(english):
    host = Person()
    form = preview(host, "thorn;Dorn\nprick;Stich\nle4f;Blatt\nroot;Wurzel")
    assert form.taken == [("thorn", "Dorn"), ("root", "Wurzel")]
    form.edit(0, meaning="<b>Stachel")
    form.edit(1, switch="on")
    form.edit(2, word="leaf")
    form.edit(3, switch="on")
    refused = form.send(host, name="", words=f"bud;Knospe\n{form.fields['words']}")
    assert (refused.status_code, "<b>Stachel" in refused.text) == (422, False)
    form = Form(refused)
    wanted = [("bud", "Knospe"), ("thorn", "<b>Stachel"), ("prick", "Stich"), ("leaf", "Blatt")]
    assert form.taken == wanted
    assert ("blatt", "leaf") in Form(form.send(host, word_column="1")).taken
    made = form.send(host, name="Owls")
    assert played() == wanted
    assert "Left out" not in host.get(made.url).text


def test_a_word_that_is_edited_to_offend_is_left_out(english):
    form = preview(host := Person(), "ship\nboat")
    form.edit(0, word="shit")
    assert Form(form.send(host, preview="")).taken == [("boat", "")]


def test_a_long_meaning_is_cut_in_plain_sight(english):
    form = preview(Person(), f"cat - {'a' * 201}")
    assert form.taken == [("cat", "a" * 199 + "…")]
    assert "cut at 200 characters" in form.page


MANY = ["".join(letters) for letters in product("bd", "aeiou", "bjlmnrv", "z")]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("x, 12", "no word that can be played"),
        (" ".join(MANY[:61]), "at most 60 words, and this list has 61"),
        ("cat, " * 201, "at most 200 rows"),
        ("c" * 20_001, "20000 characters"),
    ],
    ids=["none", "many", "rows", "long"],
)
def test_a_list_that_makes_no_round_is_explained_and_kept(english, words, message):
    response = Person().post(NEW, {"name": "Owls", "nickname": "Al", "words": words})
    assert (response.status_code, message in response.text) == (422, True)
    assert Form(response).fields["words"] == words
    assert not Group.objects.exists()


def test_dropping_a_row_brings_a_list_within_the_limit(english):
    form = preview(host := Person(), "\n".join(MANY[:61]))
    form.edit(0, switch="on")
    form.send(host)
    assert [word for word, _meaning in played()] == MANY[1:61]


def test_the_largest_list_fits_in_a_request(english):
    form = preview(host := Person(), "\n".join(f"{word} - {'語' * 200}" for word in MANY[:60]))
    sent = {"data": urlencode(form.fields), "content_type": "application/x-www-form-urlencoded"}
    assert host.post(NEW, **sent).status_code == 302
    assert played() == [(word, "語" * 200) for word in MANY[:60]]
    assert "The limit is 512 KB" in host.post(NEW, {"words": "a" * 600_000}).text


def test_too_many_previews_lose_no_text(english, monkeypatch):
    monkeypatch.setattr(limits, "PREVIEWS_BY_ADDRESS", Limit("none", 0, 60))
    response = Person().post(NEW, {"name": "Owls", "nickname": "Al", "words": "cat"})
    assert (response.status_code, Form(response).fields["words"]) == (429, "cat")


def test_a_round_can_go_straight_to_the_wall(english):
    fields = {"name": "Owls", "nickname": "Al", "words": "cat - it purrs"}
    assert Person().post(f"{NEW}?wall", fields).url.endswith("/wall/")
    assert not Round.objects.get().has_started


def workbook(*sheets, far=False):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number + 1, 1, row)
        if far:
            sheet.write(900_000, 3, "far")
    return data.getvalue()


def upload(name, data, **more):
    fields = {"name": "Owls", "nickname": "Al", "language": "de", **more}
    return Person().post("/groups/new/", fields | {"file": SimpleUploadedFile(name, data)})


FILES = {
    "a.txt": "Bär - bear\r\nTür - door".encode("utf-16"),
    "a.csv": "Wort;Englisch\r\nBär;bear\r\nTür;door".encode("cp1252"),
    "a.json": '[{"word": "Bär", "meaning": "bear"}, {"word": "Tür", "meaning": "door"}]'.encode(),
    "b.csv": "Bär,bear\nTür,door".encode("utf-8-sig"),
    "a.xlsx": workbook([["Read me first"]], [[1, "Bär", "bear"], [2, "Tür", "door"]]),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_is_previewed_and_then_sent_as_text(english, german, name):
    form = Form(upload(name, FILES[name]))
    assert (len(form.taken), Group.objects.count()) == (2, 0)
    assert ("Only the sheet “Sheet2” was read" in form.page) == name.endswith("xlsx")
    form.send(Person())
    assert played() == [("baer", "bear"), ("tuer", "door")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.4", "cannot be read"),
        (workbook([["cat"]])[:900], "cannot be read"),
        (workbook([["cat"]], far=True), "too long"),
        (b"cat\n" * 13_000, "The limit is 50 KB"),
        (b"", "no word that can be played"),
    ],
    ids=["pdf", "damaged", "vast", "large", "empty"],
)
def test_a_bad_file_is_explained(english, data, message):
    response = upload("list.xlsx", data)
    assert response.status_code == 422
    assert re.search(f"data-message>[^<]*{message}", response.text)


def test_a_file_is_added_to_what_was_typed_in_another_shape(english, german):
    form = Form(upload("a.csv", b"Wort;Englisch\nHund;dog\nArschloch;no", words="Kuh - cow"))
    assert form.taken == [("kuh", "cow"), ("hund", "dog")]
    assert Form(upload("a.pdf", b"%PDF-1.4", words="Kuh - cow")).taken == [("kuh", "cow")]


def test_a_list_is_saved_as_corrected_and_used_again_anywhere(english, german):
    host = Person()
    form = preview(host, "Woche 3\nder Bär - bear\nArschloch - rude", language="de")
    form.edit(2, switch="on")
    host.link = form.send(host).url
    saved, first = SavedList.objects.get(), played()
    assert (saved.name, len(first)) == ("Woche 3", 2)
    page = host.get(saved.get_absolute_url()).text
    links = re.findall(r'href="([^"]*\?list=\d+)"', page)
    assert links == [f"{host.link}rounds/new/?list={saved.pk}", f"{NEW}?list={saved.pk}"]
    for link in links:
        assert Form(host.get(link)).send(host, name="Larks").status_code == 302
        assert played() == first
    assert (Round.objects.count(), SavedList.objects.get().name) == (3, "Woche 3")
    chosen = Form(host.post(f"{host.link}rounds/new/", {"list": saved.pk}))
    assert (chosen.taken, Round.objects.count()) == (first, 3)


def test_only_its_owner_sees_renames_or_deletes_a_list(english):
    host, other = Person().make("xylem"), Person().make()
    saved = SavedList.objects.get()
    url = saved.get_absolute_url()
    assert saved.name == "Owls · Round 1"
    assert other.get(url).status_code == other.post(url, {"do": "delete"}).status_code == 404
    assert "xylem" not in other.get(f"{NEW}?list={saved.pk}").text
    assert "no longer saved" in other.post(NEW, {"list": saved.pk}).text
    assert host.post(url, {"name": " "}).status_code == 422
    host.post(url, {"name": "<i>Plants"})
    assert "&lt;i&gt;Plants" in host.get("/groups/lists/").text
    host.post(url, {"do": "delete"})
    assert (SavedList.objects.count(), Round.objects.count()) == (0, 2)


def test_with_no_room_for_the_list_the_round_is_still_made(english, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LISTS", 1)
    host = Person().make("cat")
    host.new_round("dog")
    assert "This list was not saved" in host.page
    assert (played(), SavedList.objects.get().entries) == ([("dog", "")], [["cat", ""]])


def test_lists_are_merged_downloaded_and_deleted_with_the_account(english):
    user = User.objects.create_user(email="ada@example.org", password=PASSWORD)
    Person().sign_in(user).make("cat - it purrs")
    guest = Person().make("cat: it purrs").make("dog").sign_in(user)
    lists = json.loads(guest.get("/accounts/download/").getvalue())["lists"]
    assert [each["words"] for each in lists] == [
        [{"word": "dog", "meaning": ""}],
        [{"word": "cat", "meaning": "it purrs"}],
    ]
    delete_account(user=user)
    assert not SavedList.objects.exists()


def test_the_hardest_words_make_the_next_list(english):
    host = Person().make("plant - grows\nfloat - swims\ngiant - huge\npolar - cold")
    link = f"{host.link}rounds/new/?hardest=1"
    assert "Nobody has finished yet." in host.get(link).text
    Person().join(host, "Ann").solve(1, 4, 0)
    assert Form(host.get(link)).taken == [("giant", "huge")]
    Person().join(host, "Bo").solve(1, 0, 0)
    assert Form(host.get(link)).taken == [("giant", "huge"), ("float", "swims")]

    Group.objects.update(anyone_starts=True)
    newcomer = Person().join(host, "Cy")
    newcomer.solve(1, 0)
    assert Form(newcomer.get(link)).taken == [("float", "swims")]
