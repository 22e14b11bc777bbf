"""Who is shown what on a group's page and on its host's."""

import re

import pytest

from games.models import Group
from tests.groups.people import Person, Screen


@pytest.fixture
def teacher(english):
    return Person().make("plant - it grows\nzorro - a fox", nickname="Teacher")


def ways_out(page):
    return re.findall(r'data-action="(leave[\w-]*)"', page)


def test_a_round_with_meanings_is_ranked_in_points(teacher, ann, bob):
    ann.solve(1, 0)
    bob.solve(3, 4)
    assert ann.standings() == [("Bob", 1, "7"), ("Ann", 2, "6")]
    assert ("one for each guess left" in ann.page, "Fewest guesses" in ann.page) == (True, False)
    grid = teacher.get(f"{teacher.link}host/").text
    assert re.findall(r'<td (?:class="total"|data-state="won")>(\d+)', grid) == [*"66743"]


def test_the_hosts_page_is_sent_no_word_until_it_asks(teacher, ann):
    ann.solve(2, 0)

    def words(query):
        page = teacher.get(f"{teacher.link}host/{query}").text
        news = teacher.post(f"{teacher.link}host/news/{query}").getvalue().decode()
        return [text.upper().count("ZORRO") for text in (page, news)]

    assert words("") == [0, 0]
    assert words("?round=1&words=shown") == [2, 2]  # In the grid, and among the hardest.
    teacher.new_round("zorro")
    teacher.do("delete-round", which=1)
    assert words("?round=1&words=shown") == words("?words=shown") == [0, 0]


def test_a_hidden_ranking_is_not_sent_to_pupils(teacher, ann, bob):
    bob.solve(1, 0)
    ann.solve(2)
    teacher.new_round()
    screen = Screen(ann.page)
    teacher.do("configure", name="Owls", hides_ranking="on")
    assert "<table" not in ann.catch_up(screen)["standings"]
    first = ann.get(f"{ann.link}?round=1").text
    for sent in (ann.page, first, ann.all_news(), ann.get(f"{ann.link}rounds/1/1/").text):
        assert not re.search("Bob|data-rank", sent)
    assert re.findall(r"<dd>(\d+)", first) == ["3", "2", "11"]  # Played, solved and points.
    assert teacher.standings(query="?round=1") == [("Bob", 1, "6"), ("Ann", 2, "5")]


def test_a_pupil_has_their_words_no_invitation_and_one_way_out(teacher, ann, user):
    ann.solve(2)
    page = ann.page
    assert ("PLANT" in page, "it grows" in page, "a fox" in page) == (True, True, False)
    assert ("Invite people" in page, ways_out(page)) == (False, ["leave-computer"])
    assert ways_out(ann.sign_in(user).page) == ["leave"]
    screen = Screen(ann.page)
    teacher.do("configure", name="Owls", members_invite="on")
    assert "Invite people" in ann.catch_up(screen)["invite"]
    assert ann.get(f"{ann.link}code/").status_code == 200


def test_a_family_invites_and_leaves_as_it_likes(english):
    page = Person().join(Person().make(), "Gran").page
    assert ("Invite people" in page, "Fewest guesses" in page) == (True, True)
    assert ways_out(page) == ["leave", "leave-computer"]


def test_a_pupils_page_gives_way_to_the_lobby(teacher, ann):
    screen = Screen(ann.page)
    teacher.post(f"{teacher.link}wall/", {"do": "put-up"})
    assert ann.post(screen.url).url == ann.get(ann.link).url == f"{ann.link}lobby/"
    teacher.do("replace-link")
    assert Group.objects.get().code is None


def test_open_pages_pick_up_changed_names(teacher, ann):
    own, hosts = Screen(ann.page), Screen(teacher.get(f"{teacher.link}host/").text)
    teacher.do("configure", name="Larks")
    teacher.do("rename", ann, nickname="Annie")
    sent = ann.catch_up(own)
    assert ("Larks" in sent["name"], "Annie" in sent["me"]) == (True, True)
    sent = teacher.catch_up(hosts)
    assert ("Larks" in sent["name"], str(sent).count("Annie")) == (True, 2)
