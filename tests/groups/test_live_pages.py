"""What a live page is sent. tests/site/test_news.py has how it travels."""

import random

import pytest
from django.test import RequestFactory

from games import news
from games.groups import standings
from games.groups.views import live
from games.models import Member, Notice
from tests.groups.people import Person, Screen
from tests.playing import statements


@pytest.mark.parametrize(("page", "row"), [("", "Word 1, row 2"), ("host/", "On row 2")])
def test_a_guess_sends_one_row(teacher, ann, bob, page, row):
    game = ann.next_game()
    screen = Screen(teacher.get(teacher.link + page).text)
    assert teacher.catch_up(screen) == {}
    ann.guess(game, "stare")
    [sent] = teacher.catch_up(screen).values()
    assert (row in sent, "Ann" in sent, "Bob" in sent) == (True, True, False)
    assert teacher.catch_up(screen) == {}


class Open:
    """A page that stays connected, and is drawn from what the worker's pages share."""

    def __init__(self, person, kind, query):
        self.person = person
        self.path = person.link + ("host/" if kind is live.HostPage else "") + query
        member = Member.objects.select_related("group").get(nickname=person.nickname)
        self.draw = kind(RequestFactory().get(self.path), member)._draw

    def check(self, shared):
        versions = {id: part.version for id, part in self.draw(shared).items()}
        assert versions == Screen(self.person.get(self.path).text).versions


@pytest.mark.parametrize(("seed", "large"), [(1, 20_000), (2, 0)])
def test_each_change_is_announced_and_open_pages_stay_equal_to_new_ones(
    teacher, ann, bob, seed, large, monkeypatch
):
    monkeypatch.setattr(standings, "LARGE", large)
    chance, shared = random.Random(seed), news.Shared()
    cy = Person().join(teacher, "Cy")
    pages = [Open(each, live.GroupPage, "") for each in (teacher, ann, bob)]
    pages += [Open(teacher, live.HostPage, ""), Open(ann, live.GroupPage, "?round=1")]

    def begin_and_guess(person):
        game = person.next_game(round=chance.randint(1, 2))
        yield
        person.guess(game, "crank")
        yield

    def story():
        teacher.new_round(size=4)
        yield
        for person in chance.sample([teacher, ann, bob, cy] * 2, 8):
            if chance.random() < 0.5:
                yield from begin_and_guess(person)
                person.give_up(person.next_game())
            else:
                person.solve(1, round=chance.randint(1, 2))
            yield
        for change in (
            lambda: teacher.do("rename", cy, nickname="Dee"),
            lambda: teacher.do("rename", ann, nickname="Annie"),
            lambda: teacher.do("configure", name="Owls", hides_ranking="on"),
            lambda: cy.post(f"{cy.link}leave/"),
            lambda: teacher.do("configure", name="Larks", anyone_starts="on", members_invite="on"),
            lambda: teacher.do("close-round", which=2),
            lambda: teacher.do("delete-round", which=2),
        ):
            change()
            yield

    notices = Notice.objects.count()
    for _ in story():
        assert notices < (notices := Notice.objects.count())
        shared = news.Shared(shared)
        for page in pages:
            page.check(shared)


def test_a_guess_is_read_once_for_a_whole_class(teacher, ann, bob):
    game, shared = ann.next_game(), news.Shared()
    pages = [Open(each, live.GroupPage, "") for each in (teacher, ann, bob)]
    pages.append(Open(teacher, live.HostPage, ""))
    for page in pages:
        page.draw(shared)
    ann.guess(game, "stare")
    shared = news.Shared(shared)
    assert len(statements(lambda: [page.draw(shared) for page in pages])) == 3


@pytest.mark.parametrize("change", ["remove", "hand-over", "replace-link", "restore"])
def test_an_open_page_gets_nothing_once_its_right_has_changed(teacher, ann, change):
    is_hosts = change == "hand-over"
    page = Open(teacher, live.HostPage, "") if is_hosts else Open(ann, live.GroupPage, "")
    shared = news.Shared()
    assert page.draw(shared)
    if change == "restore":
        link = teacher.restore_link(ann)
        assert page.draw(shared := news.Shared(shared))
        Person().post(link)
    else:
        teacher.do(change, None if change == "replace-link" else ann)
    assert page.draw(news.Shared(shared)) is None


def test_an_ordinary_game_makes_no_news(player):
    player.play(["stare", "plant"])
    assert not Notice.objects.exists()


def test_only_the_latest_notices_are_kept(db, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(news, "NOTICES_KEPT", 20)
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(50):
            news.announce("anything")
    assert Notice.objects.count() in {20, 21}
